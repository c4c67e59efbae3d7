// Usage: node build.js CAROM.WASM
// Bundles the package, with the engine's module inside, so that nothing has to find a file or wait.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { shrink } from "./shrink.js";

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const [module, smaller] = [process.argv[2], `${process.argv[2]}.small`];
writeFileSync(smaller, shrink(readFileSync(module)));
const contents = execFileSync("zopfli", ["--deflate", "-c", smaller]);

const engine = {
  name: "engine",
  setup(bundler) {
    bundler.onResolve({ filter: /^carom:wasm$/ }, ({ path }) => ({ path, namespace: "engine" }));
    bundler.onLoad({ filter: /./, namespace: "engine" }, () => ({ contents, loader: "binary" }));
  },
};

const common = {
  entryPoints: [beside("src/index.ts")],
  bundle: true,
  target: "es2022",
  plugins: [engine],
  banner: { js: "/*! Carom, with fflate's inflate. Both are under the MIT licence. */" },
};
await build({ ...common, format: "esm", outfile: beside("dist/index.js") });
await build({
  ...common,
  format: "iife",
  globalName: "carom",
  minify: true,
  outfile: beside("dist/carom.js"),
});
copyFileSync(beside("../../node_modules/fflate/LICENSE"), beside("dist/fflate.LICENSE"));
