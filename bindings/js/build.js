// Usage: node build.js DEFLATED_MODULE
// Bundles the package, with the engine's module inside, so that nothing has to find a file or wait.

import { copyFileSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const contents = readFileSync(process.argv[2]);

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
