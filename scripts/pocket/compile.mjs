/** node compile.mjs FOLDER LEVEL: put bytecode in place of each Python file in the folder. */

import { loadPyodide } from "pyodide";

const [folder, level] = process.argv.slice(2);
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/files", folder);
python.runPython(`
    from pathlib import Path
    from py_compile import PycInvalidationMode, compile

    for file in Path("/files").rglob("*.py"):
        name = str(file.relative_to("/files"))
        compile(file, f"{file}c", name, True, ${level}, PycInvalidationMode.UNCHECKED_HASH)
        file.unlink()`);
