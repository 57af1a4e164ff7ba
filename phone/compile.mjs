// Runs compile.py under Pyodide, as only the Python that runs bytecode can make it.
// Arguments: the folder of Pyodide, and the folder to work in.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodideFolder, work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`));
// Without the columns for tracebacks, the bytecode is much smaller.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/build", work);
pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
