// Run by deno when the static site is made, in a folder that `editor/site.py` has filled.

/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", import.meta.url).href);
const python = await loadPyodide({ env: { WUTHERWYLD_HOME: "/tmp", PYTHONPATH: "/packages" } });
python.mountNodeFS("/site", ".");
python.mountNodeFS("/packages", "packages");
python.runPython(`
import importlib, runpy
importlib.invalidate_caches()
runpy.run_path("/site/precompile.py", run_name="__main__")
`);

export {};
