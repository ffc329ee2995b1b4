"""Runs cells on a kernel, one for each line of its input. It is inside the sandbox, and so is not trusted.

Arguments: the kernel's name, and a cell's time limit in seconds, or 0.
It prints a line when the kernel is ready. Then it reads each cell as a JSON string, and answers
with a line of JSON. It ends if the kernel dies.
"""

import json
import math
import os
import queue
import sys
import time
from collections.abc import Iterator
from typing import Any

from jupyter_client.manager import KernelManager

MOST_OUTPUT = 1 << 20  # characters for a cell

manager = KernelManager(kernel_name=sys.argv[1], transport="ipc", ip=os.path.join(os.environ["TMPDIR"], "kernel"))
manager.start_kernel(stdin=open(os.devnull), stdout=sys.stderr)  # noqa: SIM115
client = manager.client()
client.start_channels()
client.wait_for_ready(timeout=180)


def messages(code: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yields what a cell sends, and "late" if it had to be interrupted."""
    request = client.execute(code, allow_stdin=False, stop_on_error=False)
    deadline = time.monotonic() + (float(sys.argv[2]) or math.inf)
    while True:
        if time.monotonic() > deadline:
            deadline = math.inf
            manager.interrupt_kernel()
            yield "late", {}
        try:
            message = client.get_iopub_msg(timeout=0.2)
        except queue.Empty:
            if not manager.is_alive():
                sys.exit("the kernel has died")
            continue
        if message["parent_header"].get("msg_id") == request:
            if message["content"].get("execution_state") == "idle":
                return
            yield message["msg_type"], message["content"]


def output_of(kind: str, content: dict[str, Any]) -> dict[str, Any] | None:
    """Keeps only text and pictures: nothing that a student displays may be markup on a feedback page."""
    if kind in ("stream", "error"):
        return {"output_type": kind, **content}
    if kind in ("display_data", "execute_result") and "nqlab-progress" not in content["data"].get("text/html", ""):
        data = {
            mime: form for mime, form in content["data"].items() if mime == "text/plain" or mime.startswith("image/")
        }
        return {"output_type": "display_data", "data": data}
    return None


def run(code: str) -> dict[str, Any]:
    reply: dict[str, Any] = {"outputs": []}
    size = 0
    for kind, content in messages(code):
        if kind == "late":
            reply["late"] = True
        elif kind == "execute_input":
            reply["count"] = content["execution_count"]
        elif output := output_of(kind, content):
            size += len(json.dumps(output))
            if size <= MOST_OUTPUT or kind == "error":
                reply["outputs"].append(output)
            else:
                reply["cut"] = True
            if "GoNB has ended" in output.get("evalue", ""):  # otherwise the next cell would get the blame
                sys.exit("the kernel has died")
    return reply


print("{}", flush=True)
for line in sys.stdin:
    print(json.dumps(run(json.loads(line))), flush=True)
