// Usage: node shrink.js MODULE SMALLER
// Makes a linked module smaller with Binaryen. What it computes stays the same to the bit.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const FEATURES = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext"];
// These are numbered in one byte, and the stack pointer is the first.
const MOST_GLOBALS = 128;

function optimise(input, ...flags) {
  const features = FEATURES.map((name) => `--enable-${name}`);
  return execFileSync("wasm-opt", [...features, ...flags, "-", "-o", "-"], {
    input,
    maxBuffer: Infinity,
  });
}

/** A real or vector constant takes 5 to 18 bytes wherever it is used, and a global takes 2. Short
 * integers stay, since they are as small, and make better shifts and divisions. */
function poolConstants(text) {
  const long = /\((?:f32|f64|v128)\.const [^)]+\)|\(i64\.const -?\d{5,}\)/g;
  const uses = new Map();
  for (const [constant] of text.matchAll(long)) uses.set(constant, (uses.get(constant) ?? 0) + 1);
  const pool = [...uses.keys()]
    .filter((constant) => uses.get(constant) > 2)
    .sort((a, b) => uses.get(b) - uses.get(a))
    .slice(0, MOST_GLOBALS - 1);
  const name = (constant) => `$constant${pool.indexOf(constant)}`;
  const type = (constant) => constant.slice(1, constant.indexOf("."));
  const globals = pool.map(
    (constant) => `(global ${name(constant)} ${type(constant)} ${constant})`,
  );
  const code = text.indexOf("\n (func ");
  const pooled = text
    .slice(code)
    .replace(long, (constant) =>
      pool.includes(constant) ? `(global.get ${name(constant)})` : constant,
    );
  return text.slice(0, code) + globals.join("") + pooled;
}

function shrink(module) {
  const text = optimise(
    module,
    "--low-memory-unused", // the first kilobyte is the far end of the stack
    "--zero-filled-memory",
    ...["--flatten", "--rereloop", "-Oz", "-Oz"],
    "--emit-text",
  );
  // Any -O would put the constants back.
  const tidy = ["--generate-stack-ir", "--optimize-stack-ir", "--shrink-level=2"];
  return optimise(poolConstants(text.toString()), ...tidy);
}

writeFileSync(process.argv[3], shrink(readFileSync(process.argv[2])));
