import { createHash } from "node:crypto";
import { clientScript } from "../../render/client-script.js";
import { REVIEW_STYLES } from "./styles.js";

export interface Page {
  html: string;
  securityPolicy: string;
}

const BODY = `
<header>
<h1>Calibrant review</h1>
<progress id="progress" aria-labelledby="count" value="0"></progress>
<span id="count"></span>
</header>
<main>
<section id="card" aria-labelledby="question" hidden>
<div id="asking">
<p id="check" class="eyebrow"></p>
<h2 id="question" aria-live="polite"></h2>
</div>
<div id="reading">
<p id="item" class="eyebrow"></p>
<div id="content"></div>
</div>
</section>
<section id="end" aria-labelledby="ending" hidden>
<h2 id="ending" aria-live="polite"></h2>
<p id="after"></p>
<button id="unskip" type="button">Go back to the skipped ones</button>
</section>
<div id="controls">
<p id="error" class="note bad" role="alert" hidden></p>
<div id="choices" role="group" aria-labelledby="question"></div>
<div id="tools">
<label id="noting"><span>Note <kbd>N</kbd></span><input id="note" maxlength="2000" autocomplete="off" placeholder="Saved with your label"></label>
<button id="skip" type="button" aria-keyshortcuts="S">Skip <kbd>S</kbd></button>
<button id="undo" type="button" aria-keyshortcuts="U">Undo <kbd>U</kbd></button>
</div>
</div>
<div id="reveal" role="status"></div>
<noscript><p>This page needs script. To label in a spreadsheet, use <code>calibrant review --export</code>.</p></noscript>
</main>`;

/** The page holds no item. Its script asks for them one at a time, and sets them as text. */
export async function reviewPage(): Promise<Page> {
  const script = await clientScript("gate/review/page");
  const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  return {
    securityPolicy: `default-src 'none'; style-src ${hash(REVIEW_STYLES)}; script-src ${hash(script)}; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
    html: `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Calibrant review</title>
<link rel="icon" href="data:,">
<style>${REVIEW_STYLES}</style>
</head>
<body>${BODY}
<script>${script}</script>
</body>
</html>
`,
  };
}
