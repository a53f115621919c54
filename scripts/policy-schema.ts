// Usage: npm run schema
import { writeFileSync } from "node:fs";
import { publishedSchema } from "../src/read/policy-schema.js";

writeFileSync("schemas/policy.schema.json", `${JSON.stringify(publishedSchema(), null, 2)}\n`);
