#!/usr/bin/env python3
"""Exits with status 0 if the container's Jupyter answers. It needs no token."""

import os
import sys
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException


def main() -> None:
    connection = HTTPConnection("127.0.0.1", int(os.environ["JUPYTER_PORT"]), timeout=5)
    try:
        connection.request("GET", os.environ.get("JUPYTERHUB_SERVICE_PREFIX", "/") + "api")
        status = connection.getresponse().status
    except (OSError, HTTPException) as error:
        sys.exit(f"Jupyter does not answer: {error}")
    # Under a base URL of the user's choice, "not found" is a sign of life too.
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        sys.exit(f"Jupyter answers with status {status}")


if __name__ == "__main__":
    main()
