// Bundles the client into the folder given. CMakeLists.txt lists the files that this writes.
import { cp } from "node:fs/promises";
import { build } from "esbuild";

const outdir = process.argv[2] ?? "dist";

await build({
  entryPoints: { app: "src/main.tsx", map: "src/map/board.ts" },
  // The map's canvas library is a bundle of its own, so that a table with no map never loads it.
  external: ["/map.js"],
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "safari16"],
  loader: { ".woff2": "file" },
  assetNames: "[name]",
  logLevel: "warning",
});
await cp("public", outdir, { recursive: true });
