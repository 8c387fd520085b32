// Usage: node attestation.mjs kryverify.wasm ATTESTATION

import { readFileSync } from "node:fs";

const KRY_VALID = 0x3ca5965a;
const PAGE_BYTES = 65536;

const [wasm, json] = process.argv.slice(2).map((path) => readFileSync(path));
// No second argument: the module imports nothing.
const { exports: kry } = (await WebAssembly.instantiate(wasm)).instance;

// The module has no allocator, so any page added to its memory is the caller's.
const reserve = (bytes) => kry.memory.grow(Math.ceil(bytes / PAGE_BYTES)) * PAGE_BYTES;

function text(pointer) {
  const bytes = new Uint8Array(kry.memory.buffer, pointer);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

const workLength = kry.kry_attestation_workspace_size(json.length);
const [work, report, input] = [workLength, PAGE_BYTES, json.length].map(reserve);
new Uint8Array(kry.memory.buffer, input).set(json);

const result = kry.kry_verify_attestation(work, workLength, report, 0, input, json.length, 0);
const [verdict, reason] = new Int32Array(kry.memory.buffer, report, 2);
console.log(`${text(kry.kry_verdict_name(verdict))}: ${text(kry.kry_reason_sentence(reason))}`);
process.exitCode = result === KRY_VALID ? 0 : 1;
