"""JupyterHub for a class on one machine. See docs/classroom.md.

install.sh --hub puts this file in $NQLAB_HOME and replaces it at each upgrade.
Settings of your own go in site_config.py, in the folder where the hub runs.
"""

import grp
import json
import os
import pwd
import resource
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlparse

from jupyterhub.auth import PAMAuthenticator
from jupyterhub.spawner import LocalProcessSpawner
from tornado.web import HTTPError
from traitlets.config import Config

# JupyterHub provides these two.
c: Config = globals()["c"]
load_subconfig: Callable[[str, str], None] = globals()["load_subconfig"]

NQLAB_HOME = Path(__file__).resolve().parent
STUDENTS, TEACHERS = "nqlab", "nqlab-teachers"
MOST_PROCESSES, MOST_THREADS = 256, 4096  # for each user


def group_of(name: str) -> str | None:
    """Returns an account's part in the class, if it has one. Root never has."""
    try:
        account = pwd.getpwnam(name)
        groups = os.getgrouplist(name, account.pw_gid)
        parts = [group for group in (TEACHERS, STUDENTS) if grp.getgrnam(group).gr_gid in groups]
    except KeyError:
        return None
    return parts[0] if parts and account.pw_uid != 0 else None


class ClassAuthenticator(PAMAuthenticator):
    """Lets in the members of the two groups, and tells the hub which group each is in."""

    async def authenticate(self, handler: Any, data: Any) -> dict[str, Any] | None:
        name = await super().authenticate(handler, data)
        group = name and group_of(self.normalize_username(name))
        # An admin can start any user's server, and act as them. No teacher needs that.
        return {"name": name, "groups": [group], "admin": name in self.admin_users} if group else None


class ClassSpawner(LocalProcessSpawner):
    """Starts a server as its user, under a warden that stays root, so that no student can end it."""

    async def start(self) -> Any:
        if not group_of(self.user.name):
            raise HTTPError(403, f"{self.user.name} is not a member of {STUDENTS} or {TEACHERS}")
        account = pwd.getpwnam(self.user.name)
        self.cmd = [
            *(str(NQLAB_HOME / "bin/nqlab"), "warden", str(self.mem_limit), str(MOST_PROCESSES), str(NQLAB_HOME)),
            *("setpriv", f"--reuid={account.pw_uid}", f"--regid={account.pw_gid}", "--init-groups", "--pdeathsig=KILL"),
            *(sys.executable, "-I", str(NQLAB_HOME / "bin/start-singleuser.py")),
        ]
        return await super().start()

    def get_env(self) -> dict[str, str]:
        env: dict[str, str] = super().get_env()
        if group_of(self.user.name) == STUDENTS:  # a server cannot tell by itself that a teacher's API token covers it
            env["JUPYTERHUB_OAUTH_ACCESS_SCOPES"] = json.dumps(
                [*self.oauth_access_scopes, f"access:servers!group={STUDENTS}"]
            )
        return env

    def make_preexec_fn(self, name: str) -> Callable[[], None]:
        # The system itself stops a flood of processes that is too quick for the warden.
        return lambda: resource.setrlimit(resource.RLIMIT_NPROC, (MOST_THREADS, MOST_THREADS))


# Passwords cross this connection, so it stays on loopback until it has TLS.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.ConfigurableHTTPProxy.command = [str(NQLAB_HOME / "proxy/node_modules/.bin/configurable-http-proxy")]

# The machine's own accounts and passwords.
c.JupyterHub.authenticator_class = ClassAuthenticator
c.Authenticator.allowed_groups = {STUDENTS, TEACHERS}
c.Authenticator.manage_groups = True

# Each server runs as its student, so the system keeps their files apart.
c.JupyterHub.spawner_class = ClassSpawner
c.Spawner.mem_limit = "2G"
c.Spawner.disable_user_config = True
c.Spawner.notebook_dir = "~/nqlab-course"
c.Spawner.environment = {
    "PATH": f"{NQLAB_HOME}/bin:/usr/local/bin:/usr/bin:/bin",
    "NQLAB_EXCHANGE": "/srv/nqlab-exchange",  # the folder that homework goes through
    "NQLAB_WARDEN": "1",  # the server need not start one
}

# A whole class logs in within a minute.
c.Spawner.start_timeout = 300
c.Spawner.http_timeout = 300

# A server that has been idle for an hour gives its memory back. Its files stay.
c.JupyterHub.services = [
    {"name": "idle-culler", "command": [sys.executable, "-m", "jupyterhub_idle_culler", "--timeout=3600"]},
]
c.JupyterHub.load_roles = [
    {
        "name": "idle-culler",
        "services": ["idle-culler"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    },
    {
        "name": "teacher",
        "groups": [TEACHERS],
        "scopes": [
            "admin-ui",
            *(f"{scope}!group={STUDENTS}" for scope in ("list:users", "read:users", "servers", "access:servers")),
        ],
    },
]

# No page on a student's subdomain can set a cookie for the hub, or for another server.
c.JupyterHub.cookie_host_prefix_enabled = True
c.JupyterHub.tornado_settings = {"cookie_options": {"secure": True}}  # which that needs, also on localhost

load_subconfig("site_config.py", os.getcwd())

# A student controls every page of their server, so each server needs a web origin of its own.
if not c.JupyterHub.get("subdomain_host"):
    bound = urlparse(c.JupyterHub.bind_url)
    if bound.hostname not in ("127.0.0.1", "localhost"):
        sys.exit(
            "site_config.py must give each server a domain of its own, or a student's scripts could act as a teacher.\n"
            'Point *.nqlab.example.edu at this machine, and set c.JupyterHub.subdomain_host = "https://nqlab.example.edu"'
        )
    # Browsers take every name under localhost for this machine.
    c.JupyterHub.subdomain_host = f"{bound.scheme}://nqlab.localhost:{bound.port}"
