"""Running the workbench on the loopback address."""

from __future__ import annotations

import os
import secrets
import socket
from collections.abc import Callable

import uvicorn

from fca.errors import InputError
from fca.workbench.document import Document
from fca.workbench.guard import Guard
from fca.workbench.routes import application

_HOST = "127.0.0.1"


def serve(document: Document, port: int, announce: Callable[[str], None]) -> None:
    """Serve until a signal comes. `announce` gets the address as soon as it can be called."""
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(
            f"cannot listen on port {port}: {cause}; leave out --port for a free one"
        ) from None
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, secret = listener.getsockname()[1], secrets.token_urlsafe(24)
        config = uvicorn.Config(
            Guard(application(document, secret), secret, port),
            log_level="critical",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        announce(f"http://{_HOST}:{port}/{secret}/")
        uvicorn.Server(config).run([listener])
