// The static site's engine: the same Python, in Pyodide. It is given copies of the story's files.

const TOP = new URL("../../../", import.meta.url);

self.onmessage = async ({ data: { story } }) => {
  try {
    await start(`/stories/${story}`);
    postMessage({});
  } catch (error) {
    postMessage({ failure: String(error).split("\n").findLast(Boolean) });
  }
};

/** @param {string} folder */
async function start(folder) {
  const packages = fetch(new URL("python.tar.xz", TOP)).then((response) => response.arrayBuffer());
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(new URL("pyodide/pyodide.js", TOP).href);
  const { default: createPyodideModule } = await import(
    new URL("pyodide/pyodide.asm.js", TOP).href
  );
  const python = await loadPyodide({
    createPyodideModule,
    indexURL: new URL("pyodide/", TOP).href,
    env: { WUTHERWYLD_HOME: "/tmp", PYTHONPATH: "/packages" },
  });
  python.unpackArchive(await packages, "xztar", { extractDir: "/packages" });
  python.FS.mkdirTree(folder);
  python.FS.chdir(folder);
  python.runPython("import importlib; importlib.invalidate_caches()");
  const { Engine } = python.pyimport("wutherwyld.editor.engine.requests");
  const engine = Engine(folder, (/** @type {string} */ message) => postMessage(message));
  self.onmessage = ({ data: { message, name, content } }) => {
    const path = `${folder}/${name}`;
    if (message) return engine.receive(message);
    if (content === null) return python.FS.unlink(path);
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, content);
  };
}
