// Times the editor's engine in Pyodide, from a static site's own files. See editor.py.

import { readFileSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [site, story] = process.argv.slice(2);
const imported = (name) => import(pathToFileURL(`${site}/pyodide/${name}`).href);
const { loadPyodide } = await imported("pyodide.js");
const python = await loadPyodide({
  indexURL: `${site}/pyodide/`,
  createPyodideModule: (await imported("pyodide.asm.js")).default,
  env: { WUTHERWYLD_HOME: "/tmp", PYTHONPATH: "/packages" },
});
const packages = new Uint8Array(readFileSync(`${site}/python.tar.xz`));
python.unpackArchive(packages, "xztar", { extractDir: "/packages" });
python.FS.mkdirTree("/story");
python.FS.writeFile("/story/main.wyld", readFileSync(`${story}/main.wyld`, "utf8"));
python.runPython("import importlib; importlib.invalidate_caches()");
let answer;
const engine = python.pyimport("wutherwyld.editor.engine.requests").Engine("/story", (said) => {
  answer = said;
});
for await (const request of createInterface({ input: process.stdin })) {
  const before = process.cpuUsage();
  engine.receive(request);
  const { user, system } = process.cpuUsage(before);
  console.log(JSON.stringify([(user + system) / 1000, answer]));
}
