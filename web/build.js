// Bundles `src` into `dist`, which is committed so that users need no Node.js.
// With --check, it fails if `dist` is stale.

import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import process from "node:process";
import { buildSync } from "esbuild";

/** @type {(path: string) => string} */
const read = (path) => readFileSync(path, "utf8");

/** @type {(entry: string, options?: import("esbuild").BuildOptions) => { text: string, inputs: string[] }} */
function bundle(entry, options = {}) {
  const common = {
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    legalComments: "none",
  };
  const { outputFiles, metafile } = buildSync({ entryPoints: [entry], ...common, ...options });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  const used = inputs.filter(([, input]) => input.bytesInOutput > 0);
  return { text: outputFiles[0].text, inputs: used.map(([path]) => path) };
}

/**
 * The licence texts of the npm packages that the files `inputs` belong to.
 * @type {(inputs: string[]) => string}
 */
function licences(inputs) {
  const folders = inputs.flatMap(
    (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const notice = (folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split("node_modules/").at(-1)}\n\n${read(`${folder}/${file}`).trim()}`;
  };
  return [...new Set(folders)].sort().map(notice).join("\n\n\n").replaceAll("--", "");
}

/**
 * The page in `folder` as one HTML file, with its script, style and licences inlined.
 * @type {(folder: string, style?: string) => string}
 */
function page(folder, style = "src/report/style.css") {
  const script = bundle(`${folder}/main.ts`);
  const parts = {
    HEAD: read("src/head.html").trim().replaceAll("\n", "\n    "),
    STYLE: `<style>${bundle(style).text}</style>`,
    SCRIPT: `<script>${script.text}</script>`,
    LICENCES: `<!--\n${licences(script.inputs)}\n-->`,
  };
  return read(`${folder}/page.html`).replace(/<!-- ([A-Z]+) -->/g, (_, part) => parts[part]);
}

const external = ["react", "react/jsx-runtime", "@leanprover/infoview"];
const outputs = {
  "dist/report.html": page("src/report"),
  "dist/calibration.html": page("src/calibration"),
  "dist/discovery.html": page("src/discovery", "src/discovery/style.css"),
  "dist/hardness.html": page("src/hardness", "src/hardness/style.css"),
  "dist/widget.js": bundle("src/widget/panel.tsx", { format: "esm", external }).text,
  "dist/suggestions.js": bundle("src/suggestions/main.tsx", { format: "esm", external }).text,
};

mkdirSync("dist", { recursive: true });
for (const [path, text] of Object.entries(outputs)) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (read(path) !== text) throw new Error(`web/${path} is stale. Run \`make web\`.`);
}
