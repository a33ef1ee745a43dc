// Run the chapters in Pyodide, from the top folder: node tests/runtimes/pyodide.cjs
const { loadPyodide } = require("pyodide");

loadPyodide().then((pyodide) => {
  pyodide.FS.mkdir("/checkout");
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: process.cwd() }, "/checkout");
  pyodide.FS.chdir("/checkout");
  pyodide.runPython(`
import runpy, sys
sys.dont_write_bytecode = True
runpy.run_path("tests/runtimes/chapters.py")["run"]("/checkout")
`);
});
