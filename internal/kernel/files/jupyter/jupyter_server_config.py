"""Starts every kernel on private sockets. Over TCP, any account on the machine could read its cells and output."""

import atexit
import itertools
import os
import shutil
import tempfile
from typing import Any

import jupytext.kernels
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets.config import Config

c: Config = globals()["c"]  # Jupyter provides it


class PrivateKernels(AsyncMappingKernelManager):
    """Names the sockets itself: beside the connection file, their paths can be longer than the system allows."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.sockets = tempfile.mkdtemp(prefix="nqlab", dir="/tmp" if len(tempfile.gettempdir()) > 70 else None)
        self.numbers = itertools.count()
        atexit.register(shutil.rmtree, self.sockets, ignore_errors=True)

    def pre_start_kernel(self, kernel_name: str | None, kwargs: Any) -> Any:
        manager, name, kernel_id = super().pre_start_kernel(kernel_name, kwargs)
        manager.transport, manager.ip = "ipc", os.path.join(self.sockets, str(next(self.numbers)))
        return manager, name, kernel_id


c.ServerApp.kernel_manager_class = PrivateKernels

# A lecture in Markdown that names no kernel gets the first one for Go that jupytext finds.
jupytext.kernels.find_kernel_specs = lambda: {"nqlab": ""}
