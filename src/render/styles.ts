// Pass is blue and fail is orange, which colour-blind eyes tell apart; shape or words always agree.
const LIGHT = `
--paper:#fff;--wash:#f5f6f8;--rule:#dfe2e7;--ink:#1b1f27;--muted:#59616e;--faint:#aab1bc;
--pass:#1f66c1;--fail:#c8500a;--review:#c9ced6;--good:#17663a;--warning:#7d5400;--bad:#ad2418;
--series-1:#1f66c1;--series-2:#c8500a;--series-3:#0b8467;--series-4:#a04c9c;`;

const DARK = `
--paper:#14171c;--wash:#1d2128;--rule:#323843;--ink:#e8eaee;--muted:#a3abb8;--faint:#626b79;
--pass:#72aefb;--fail:#f59a56;--review:#4a525f;--good:#74d39b;--warning:#e8be5c;--bad:#ff978c;
--series-1:#72aefb;--series-2:#f59a56;--series-3:#4fd0ad;--series-4:#dd97d9;`;

const COLOUR_CLASSES = [...LIGHT.matchAll(/--([\w-]+)/g)]
  .map(([variable, name]) => `.${name}{--tone:var(${variable})}`)
  .join("");

const TEXT = `
*{box-sizing:border-box}
body{margin:0;background:var(--paper);color:var(--ink);overflow-wrap:break-word;
font:15px/1.5 Inter,system-ui,-apple-system,"Segoe UI",Roboto,sans-serif;-webkit-text-size-adjust:100%}
main{max-width:1120px;margin:0 auto;padding:40px 32px 64px}
h1{margin:0;font-size:14px;font-weight:600;color:var(--muted)}
h2{margin:0;font-size:22px;line-height:1.25;letter-spacing:-.01em}
h3,h4{margin:28px 0 0;font-size:16px}
p,ul{margin:12px 0;max-width:50em}
ul{padding-left:20px}
li+li{margin-top:4px}
b,strong{font-weight:600}
a{color:inherit;text-decoration-color:var(--faint);text-underline-offset:3px}
a:hover{text-decoration-color:currentColor}
:focus-visible{outline:2px solid var(--pass);outline-offset:2px}
code{display:inline-block;max-width:100%;font:.9em ui-monospace,SFMono-Regular,Menlo,Consolas,monospace;background:var(--wash);padding:.15em .3em;border-radius:4px}
pre{padding:12px 14px;background:var(--wash);border-radius:6px;white-space:pre-wrap}
pre code{padding:0}
small{display:block;font-size:13px;font-weight:400;line-height:1.4;color:var(--muted);letter-spacing:0}
header{margin-bottom:24px}
.answer{margin:8px 0 10px;max-width:40em;font-size:25px;line-height:1.28;font-weight:600;letter-spacing:-.015em}
.next{margin:0;font-size:16px}
main>p.muted,main>.note{max-width:72em}
p.muted,.subtitle{color:var(--muted);font-size:13px}
.subtitle{margin:6px 0 16px;max-width:none;font-size:14px}
main>section{margin-top:56px;padding-top:24px;border-top:2px solid var(--ink)}
.neutral{--tone:var(--muted)}
.note{padding:2px 0 2px 12px;border-left:3px solid var(--tone);font-size:14px}
.badge{display:inline-block;width:max-content;max-width:100%;padding:1px 8px;border-radius:5px;font-size:13px;font-weight:600;
color:var(--tone);background:color-mix(in srgb,var(--tone) 10%,transparent)}
.badge::before{margin-right:5px}
.badge.good::before{content:"✓"}.badge.warning::before{content:"!"}.badge.bad::before{content:"✕"}
.figures{display:grid;grid-template-columns:repeat(auto-fill,minmax(150px,1fr));gap:16px 24px;margin:24px 0}
.figures>div{min-width:0}
.figures dt{font-size:13px;color:var(--muted)}
.figures dd{margin:0;font-size:24px;line-height:1.35;font-weight:600;letter-spacing:-.015em}
details{border-top:1px solid var(--rule)}
:not(details)+details{margin-top:24px}
details[open]{padding-bottom:12px}
summary{padding:10px 0;font-size:14px;font-weight:600;cursor:pointer}
summary::marker{color:var(--muted)}`;

const TABLES = `
table{width:100%;margin:16px 0;border-collapse:collapse;font-size:14px}
caption{padding:4px 0;text-align:left;font-weight:600}
th,td{padding:9px 16px 9px 0;text-align:left;vertical-align:baseline;border-bottom:1px solid var(--rule)}
tr>:last-child{padding-right:0}
thead th{font-size:12.5px;font-weight:500;color:var(--muted);vertical-align:bottom;border-color:var(--faint)}
tbody th{font-weight:600}
td,tbody th{overflow-wrap:anywhere;min-width:6em}
td small,th small{margin-top:2px}
.cards td small{max-width:20em}
details table{width:auto;min-width:min(100%,34em);margin-top:4px}
details th,details td{padding-block:5px}
details tbody th{font-weight:400}
.n{text-align:right;font-variant-numeric:tabular-nums}
td.n{overflow-wrap:normal;min-width:0}
td.n:has(small){min-width:7em}
@media (min-width:960px){td.n{white-space:nowrap}.n+:not(.n){padding-left:16px}}
.scrolls{overflow-x:auto}
.strip{display:block;width:110px;min-width:100%;height:8px;margin:0 0 6px;border-radius:2px;background:var(--review)}
.strip rect{fill:var(--tone)}
td:has(.strip){vertical-align:top;padding-top:17px;font-size:12.5px;color:var(--muted)}`;

const CHARTS = `
.charts{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,300px),1fr));gap:0 32px;margin:24px 0 8px}
figure{display:grid;grid-row:span 4;grid-template-rows:subgrid;grid-template-columns:100%;margin:0 0 16px;max-width:440px}
figcaption{font-weight:600}
figure>p{grid-row:4;margin:8px 0 0}
.plot{grid-row:3}
.plot svg{display:block;width:100%;height:auto;overflow:visible}
.plot text{font-size:11.5px}
.legend{display:flex;flex-wrap:wrap;align-content:start;gap:0 12px;margin:4px 0;padding:0;list-style:none;font-size:12.5px;color:var(--muted)}
.legend li{margin:0;min-width:0}
.legend i{display:inline-block;width:9px;height:9px;margin-right:5px;background:var(--tone)}
.legend .circle{border-radius:50%}
.legend .diamond{transform:rotate(45deg) scale(.85)}
.legend .triangle{clip-path:polygon(50% 0,100% 100%,0 100%)}
.legend .area{width:14px;opacity:.3}
.legend .line,.legend .dashed{width:14px;height:0;vertical-align:middle;background:none;border-top:2px solid var(--tone)}
.legend .dashed{border-top-style:dashed}
details{display:flow-root}
@media (min-width:960px){details>.charts:has(figure:only-child){float:right;width:330px;margin:4px 0 0 40px}}`;

const HANDLES = `
.stage{position:relative;user-select:none;-webkit-user-select:none}
.handle{position:absolute;width:28px;margin-left:-14px;cursor:ew-resize;touch-action:none;pointer-events:none;outline:0}
.handle::before{content:"";position:absolute;inset:0 13px;pointer-events:none}
.handle.moved::before{border-left:2px dotted var(--tone)}
.handle::after{content:"↔";position:absolute;left:0;top:18px;width:28px;height:28px;box-sizing:border-box;pointer-events:auto;
border:4px solid transparent;border-radius:50%;background:var(--paper) padding-box;box-shadow:inset 0 0 0 1.5px var(--tone);
color:var(--tone);font-size:11px;font-weight:600;line-height:20px;text-align:center}
.handle.fail::after{top:auto;bottom:4px}
.handle:focus-visible::after{outline:2px solid var(--ink);outline-offset:-3px}

.trial{font-size:13px;margin-top:8px;padding:8px 10px;border-radius:6px;background:var(--wash)}
.trial p{margin:0 0 4px}
.trial button{margin:4px 0 0;padding:4px 10px;border:1px solid var(--faint);border-radius:5px;background:var(--paper);color:inherit;font:inherit;cursor:pointer}
.hint{margin:4px 0 0;font-size:13px;color:var(--muted)}
@media print{.handle,.trial,.hint{display:none}}`;

const PHONE = `
main{padding:24px 16px 40px}
.answer{font-size:20px}
.next{font-size:15px}
th,td{padding-right:12px}
td{min-width:4.5em}
tbody th{min-width:6.5em}
.figures{grid-template-columns:1fr 1fr;gap:16px}
.cards,.cards tbody,.cards caption{display:block}
.cards thead{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}
.cards tr{display:block;padding:12px 0;border-top:1px solid var(--rule)}
.cards th,.cards td{display:block;padding:2px 0;border:0;text-align:left}
.cards tbody th{padding-bottom:6px;font-size:15px;font-weight:600}
.cards td,.cards td:has(.strip){padding:2px 0 2px 120px;display:flow-root}
.cards td::before{content:attr(data-label);float:left;width:114px;margin-left:-120px;font-size:12.5px;line-height:21px;color:var(--muted)}
.cards td.n small{display:inline;margin-left:8px}
.cards td:empty{display:none}
.cards .strip{margin-top:7px}`;

const PRINT = `
body{font-size:12px;print-color-adjust:exact;-webkit-print-color-adjust:exact}
main{max-width:none;padding:0}
.answer{font-size:19px}
.next,table,.note{font-size:12px}
small,p.muted,.legend,.badge,thead th,td:has(.strip){font-size:10.5px}
.figures{grid-template-columns:repeat(auto-fill,minmax(110px,1fr))}
.figures dd{font-size:18px}
.charts{grid-template-columns:repeat(3,1fr);gap:0 16px}
main>section{margin-top:28px}
main>section:has(>.charts){break-before:page;margin-top:0}
figure,tr,.figures,.charts{break-inside:avoid}
h2,h3,summary,caption{break-after:avoid}
details::details-content{content-visibility:visible}
summary{list-style:none}
a{text-decoration:none}`;

/** The one style sheet of every page. Charts take their colours from its variables. */
export const STYLES = `
:root{color-scheme:light dark;${LIGHT}}
@media screen and (prefers-color-scheme:dark){:root{${DARK}}}
${COLOUR_CLASSES}${TEXT}${TABLES}${CHARTS}${HANDLES}
@media screen and (max-width:720px){${PHONE}}
@media print{${PRINT}}
`;
