// Runs compile.py under Pyodide, as only the Python that runs bytecode can make it.
// Arguments: the folder of Pyodide, and the folder to work in.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodideFolder, work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", work);
pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
