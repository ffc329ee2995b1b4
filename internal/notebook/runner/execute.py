"""Runs the notebook on standard input; prints it, and what failed, as JSON.

Arguments: the kernel's name, the folder to run in, a cell's time limit in seconds,
and the name of a variable that the kernel gets a temporary folder in, or "".
Cells run in order up to the first that fails. Each start is reported on a line
of its own before the result. The notebook takes one line, and the run ends early
if the input closes after it.
"""

import asyncio
import itertools
import json
import math
import os
import sys
import tempfile
from typing import Any

import nbformat
from jupyter_core.utils import ensure_async
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError


async def execute_while_wanted(client: NotebookClient) -> None:
    loop = asyncio.get_running_loop()
    run = asyncio.create_task(client.async_execute())

    def abandon() -> None:
        loop.remove_reader(sys.stdin)
        run.cancel()

    loop.add_reader(sys.stdin, abandon)
    try:
        await run
    finally:
        # nbclient leaves a kernel that was still starting.
        if client.km and client.km.has_kernel:
            await ensure_async(client.km.shutdown_kernel(now=True))


def will_run(cell: Any) -> bool:
    skipped = "skip-execution" in cell.metadata.get("tags", [])
    return cell.cell_type == "code" and cell.source.strip() != "" and not skipped


def main() -> None:
    kernel, folder, limit, scratch_variable = sys.argv[1:]
    notebook = nbformat.reads(sys.stdin.buffer.readline().decode(), as_version=4)
    current = 0

    def report_start(cell_index: int, **_: Any) -> None:
        nonlocal current
        current = cell_index
        print(json.dumps({"cell": current}), flush=True)
        # nqlab's kernel builds these while the present cell runs.
        coming = (cell.source for cell in notebook.cells[current + 1 :] if will_run(cell))
        assert client.kc
        client.kc.session.metadata = {"nqlab_next": list(itertools.islice(coming, 4))}

    client = NotebookClient(
        notebook,
        kernel_name=kernel,
        timeout=math.ceil(float(limit)) or None,
        startup_timeout=180,
        iopub_timeout=60,
        record_timing=False,
        store_widget_state=False,
        resources={"metadata": {"path": folder}},
        on_cell_execute=report_start,
    )
    failure = ""
    try:
        # The path of a socket can have about 100 bytes.
        with tempfile.TemporaryDirectory(
            prefix="nqlab", dir="/tmp" if len(tempfile.gettempdir()) > 70 else None
        ) as scratch:
            if scratch_variable:
                os.environ[scratch_variable] = tempfile.mkdtemp(dir=scratch)
            # Over TCP, any account on the machine could read the cells and their output.
            client.config.KernelManager.update(transport="ipc", ip=os.path.join(scratch, "kernel"))
            asyncio.run(execute_while_wanted(client))
    except CellExecutionError:
        failure = "error"
    except CellTimeoutError:
        failure = "timeout"
    except DeadKernelError:
        failure = "died"
    stored = json.loads(nbformat.writes(notebook))
    result = {"cell": current, "failure": failure, "notebook": stored}
    # Unescaped, as JupyterLab saves it: a run must not respell what it saved.
    sys.stdout.buffer.write(json.dumps(result, ensure_ascii=False).encode())


main()
