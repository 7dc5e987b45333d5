// node serve.mjs PYODIDE LIBRARIES PROJECT
// Each line of input names a Python function and its arguments, and gets a line with the result.
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [runtime, libraries, project] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ stdout: console.error });
pyodide.mountNodeFS("/libraries", libraries);
pyodide.mountNodeFS("/project", project);

const call = pyodide.runPython(`
import importlib, json, os, sys, traceback

sys.path[:0] = ["/project", "/libraries"]
os.chdir("/project")

def call(line):
    module, function, arguments = json.loads(line)
    try:
        return json.dumps({"result": getattr(importlib.import_module(module), function)(*arguments)})
    except Exception:
        return json.dumps({"error": traceback.format_exc()})

call
`);
for await (const line of createInterface({ input: process.stdin })) console.log(call(line));
