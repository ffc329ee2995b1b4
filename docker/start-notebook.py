#!/usr/bin/env python3
"""Gives the user the course and starts JupyterLab on it, alone or as a hub's single-user server.

The name, the arguments and $NOTEBOOK_ARGS are those of the Jupyter Docker Stacks.
install.sh puts this file in $NQLAB_HOME/bin.
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path

NQLAB_HOME = Path(__file__).resolve().parent.parent
CURRENT = NQLAB_HOME / "current"
NQLAB = str(CURRENT / "bin" / "nqlab")
MOST_PROCESSES = 256


def why_not_writable(folder: Path) -> str:
    """Says why this user cannot save in the mounted folder, and what to do."""
    owner, user = folder.stat().st_uid, os.getuid()
    if owner == user:
        return (
            f"{folder} belongs to user {user}, who still cannot save notebooks there.\n"
            "Make the folder writable, and mount it for writing, under SELinux with the option z."
        )
    advice = (
        f"{folder} belongs to user {owner}, and user {user} cannot save notebooks there.\n"
        f"Run as its owner: NB_UID={owner} docker compose up"
    )
    if owner == 0:
        advice += "\nUnder rootless Docker, user 0 is you. Otherwise it is root: mount a folder of your own instead."
    return advice


def alone(folder: Path) -> list[str]:
    """Prepares a container's own server, and returns its command."""
    if not os.access(folder, os.W_OK):
        sys.exit(why_not_writable(folder))
    # A published port reaches a container from outside its loopback.
    return [NQLAB, "lab", "--dir", str(folder), "--no-browser", "--", "--ServerApp.ip=0.0.0.0"]


def under_hub(folder: Path) -> list[str]:
    """Prepares a student's server, and returns its command."""
    # If this fails, it has said why, and the student still gets to their own notebooks.
    subprocess.run([NQLAB, "course", str(folder)], check=False)
    os.environ.update(
        JUPYTERHUB_ROOT_DIR=str(folder),
        JUPYTER_PATH=str(CURRENT / "jupyter"),
        JUPYTER_CONFIG_PATH=str(CURRENT / "jupyter"),
    )
    os.chdir(Path.home())
    server = [str(CURRENT / "python" / "bin" / "python"), "-I", "-m", "jupyterhub.singleuser"]
    if "NQLAB_WARDEN" in os.environ or "MEM_LIMIT" not in os.environ:
        return server
    # At a pod's own limit, Kubernetes would end the server with the cell.
    memory = int(os.environ["MEM_LIMIT"]) // 10 * 9
    return [NQLAB, "warden", str(memory), str(MOST_PROCESSES), str(NQLAB_HOME), *server]


def main() -> None:
    os.environ["NQLAB_HOME"] = str(NQLAB_HOME)
    folder = Path(os.environ.get("JUPYTERHUB_ROOT_DIR") or "~/work").expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        sys.exit(f"Cannot make the folder for notebooks: {error}")
    command = under_hub(folder) if "JUPYTERHUB_API_TOKEN" in os.environ else alone(folder)
    os.execv(command[0], [*command, *shlex.split(os.environ.get("NOTEBOOK_ARGS", "")), *sys.argv[1:]])


if __name__ == "__main__":
    main()
