/** Set CALIBRANT_EFFORT=50 to try 50 times as many cases, and CALIBRANT_SEED to try others. */
const EFFORT = Number(process.env.CALIBRANT_EFFORT ?? 1);
const SEED = Number(process.env.CALIBRANT_SEED ?? 1);

export const TIME_LIMIT = { timeout: 120_000 * EFFORT };

/** For `fc.assert`. Cases are not shrunk, as each step would run a whole command. */
export function cases(count: number) {
  return { seed: SEED, numRuns: Math.ceil(count * EFFORT), endOnFailure: true };
}

/** What no result may hold, each with its path. */
export function faultsIn(part: unknown, path = ""): string[] {
  if (typeof part === "number") return Number.isFinite(part) ? [] : [`${path} is ${part}`];
  if (typeof part === "string") return faultsInText(part).map((fault) => `${path}: ${fault}`);
  if (typeof part !== "object" || part === null) return [];
  const inner = Object.entries(part).flatMap(([key, value]) => faultsIn(value, `${path}.${key}`));
  const { value, low, high } = part as Record<string, number>;
  const isInterval = typeof low === "number" && typeof high === "number";
  const held = typeof value === "number" ? value : low!;
  if (isInterval && !(low <= held && held <= high))
    inner.push(`${path} is ${value}, outside ${low} to ${high}`);
  return inner;
}

const SCRIPT = /<script>.*?<\/script>|<script type="module">.*?<\/script>/gs;
const LEAKED =
  /.{0,40}(\bNaN\b|Infinity|∞|\bundefined\b|\[object |\[native code\]|Invalid Date).{0,20}/;

/** A value that reached the reader without having been put into words. */
export function faultsInText(text: string): string[] {
  return LEAKED.exec(text.replace(SCRIPT, ""))?.slice(0, 1) ?? [];
}
