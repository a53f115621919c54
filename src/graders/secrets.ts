const SECRET_NAME = /(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASSWORD)$/i;
const HIDDEN = "[hidden]";
/** A shorter value, such as a local server's stand-in key `x`, would match ordinary text. */
const SHORTEST = 6;

/** A copy of a grader's reply or error with every key blanked. */
export type Hide = <Value>(value: Value) => Value;

/** Hides this key, and whatever the environment calls one: a grader's own program sees them all. */
export function hider(key: string | undefined): Hide {
  const named = Object.entries(process.env).filter(([name]) => SECRET_NAME.test(name));
  const spellings = [key, ...named.map(([, value]) => value?.trim())]
    .filter((secret) => secret !== undefined)
    .filter((secret) => secret.length >= SHORTEST)
    .flatMap(spellingsOf);
  const longestFirst = [...new Set(spellings)].sort((a, b) => b.length - a.length);
  const inText = (text: string) =>
    longestFirst.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);

  const hide = (value: unknown): unknown => {
    if (typeof value === "string") return inText(value);
    if (Array.isArray(value)) return value.map(hide);
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, at]) => [inText(name), hide(at)]));
  };
  return hide as Hide;
}

/** The ways in which a server may echo a key. */
function spellingsOf(secret: string): string[] {
  const escaped = JSON.stringify(secret).slice(1, -1);
  const base64 = Buffer.from(secret).toString("base64");
  return [secret, escaped, escaped.replaceAll("/", "\\/"), encodeURIComponent(secret), base64];
}
