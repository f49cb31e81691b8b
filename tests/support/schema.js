import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";

// Formats such as `uint32` only describe.
const ajv = new Ajv({ validateFormats: false, allowUnionTypes: true });
for (const name of ["log", "study-log"]) ajv.addSchema(JSON.parse(readFileSync(`docs/${name}.schema.json`, "utf8")), name);

/** Checks a log against the published schema of that name. */
export function assertFits(name, log) {
  assert.ok(ajv.validate(name, log), ajv.errorsText());
}
