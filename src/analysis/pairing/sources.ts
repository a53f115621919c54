import type { Input, Source } from "../../read/input.js";

export function sourcesOf(input: Input): readonly Source[] {
  const paths = Array.isArray(input) && typeof input[0] === "string";
  return paths ? (input as string[]) : [input as Source];
}
