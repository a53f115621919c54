/** The first hex digits of the SHA-256 of a value's JSON. Stored files hold these: never change it. */
export function digestOf(value: unknown, digits: number): string {
  // Not imported, since most runs hash nothing and the module is slow to load.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, digits);
}
