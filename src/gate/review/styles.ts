import { STYLES } from "../../render/styles.js";

const FRAME = `
[hidden]{display:none!important}
header{display:flex;align-items:center;gap:16px;max-width:1240px;margin:0 auto;padding:18px 32px}
header h1{white-space:nowrap}
progress{flex:1;min-width:0;height:6px;border:0;border-radius:3px;appearance:none;overflow:hidden;background:var(--rule)}
progress::-webkit-progress-bar{background:var(--rule)}
progress::-webkit-progress-value{background:var(--pass)}
progress::-moz-progress-bar{background:var(--pass)}
#count{font-size:13px;color:var(--muted);font-variant-numeric:tabular-nums}
main{display:grid;grid-template:"asking asking" auto "reading controls" auto "reading reveal" 1fr/minmax(0,1fr) 320px;gap:20px 32px;max-width:1240px;padding:12px 32px 48px}
#card{display:contents}
#asking{grid-area:asking}
#reading{grid-area:reading}
#end{grid-area:reading;margin:0;padding:0;border:0}
#controls{grid-area:controls}
#reveal{grid-area:reveal;font-size:13px}
h2{max-width:44em;font-size:25px;font-weight:600;overflow-wrap:anywhere}
.eyebrow{margin:0 0 6px;font-size:13px;font-weight:600;color:var(--muted);overflow-wrap:anywhere}`;

// Added lines are blue and removed ones orange, as pass and fail are elsewhere; the sign agrees.
const TEXT = `
#content h3{margin:16px 0 6px;font-size:13px}
#content h3:first-child{margin-top:0}
#content pre{margin:0;padding:12px 0;border:1px solid var(--rule);font:inherit;overflow-wrap:anywhere;tab-size:2}
#content pre span{display:block;padding:0 16px}
#content .diff{font:13px/1.65 ui-monospace,SFMono-Regular,Menlo,Consolas,monospace}
.added{--tone:var(--pass)}
.removed{--tone:var(--fail)}
.added,.removed{background:color-mix(in srgb,var(--tone) 15%,transparent);box-shadow:inset 3px 0 var(--tone)}
.heading{color:var(--muted)}
#content .diff.heading{font-weight:600}
#content :not(.diff)+.diff{margin-top:10px}`;

const CONTROLS = `
button,input{min-height:40px;padding:8px 12px;border:1px solid var(--faint);border-radius:7px;background:var(--paper);color:inherit;font:inherit}
button{cursor:pointer}
button:hover:enabled{border-color:var(--ink);background:var(--wash)}
button:disabled{opacity:.45;cursor:default}
input::placeholder{color:var(--muted)}
kbd{padding:0 6px;border:1px solid var(--rule);border-radius:4px;background:var(--wash);color:var(--muted);font:12px/20px ui-monospace,Menlo,Consolas,monospace}
#choices{display:grid;gap:8px}
#choices button{display:grid;grid-template-columns:auto 1fr auto;align-items:baseline;gap:0 10px;padding:12px;text-align:left;overflow-wrap:anywhere}
#choices small{grid-column:2/-1}
#choices i{font-size:13px;font-style:normal;color:var(--tone)}
#tools{display:grid;grid-template-columns:1fr 1fr;gap:8px;margin-top:14px}
#noting{grid-column:1/-1;display:grid;gap:4px;font-size:13px;color:var(--muted)}
#note{min-width:0;font-size:16px;color:var(--ink)}
#error{margin:0 0 12px;color:var(--bad)}
#reveal:not(:empty){padding-top:14px;border-top:1px solid var(--rule)}
#reveal p{margin:0 0 8px;overflow-wrap:anywhere}
@media (min-width:821px){#controls{position:sticky;top:16px;align-self:start;background:var(--paper)}}`;

const PHONE = `
header{padding:14px 16px;gap:12px}
main{grid-template:"asking" "reading" "reveal" "controls"/minmax(0,1fr);gap:14px;padding:4px 16px 0}
h2{font-size:19px}
kbd{display:none}
#controls{position:sticky;bottom:0;max-height:55vh;overflow:auto;margin:0 -16px;padding:12px 16px;border-top:1px solid var(--rule);background:var(--paper)}
#choices button{grid-template-columns:1fr auto;padding:10px 12px}
#choices small{grid-column:1/-1}
#tools{grid-template-columns:1fr auto auto;align-items:end;margin-top:8px}
#noting{grid-column:auto}`;

export const REVIEW_STYLES = `${STYLES}${FRAME}${TEXT}${CONTROLS}@media (max-width:820px){${PHONE}}`;
