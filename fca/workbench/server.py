"""Running the workbench on the loopback address."""

from __future__ import annotations

import os
import secrets
import socket

import uvicorn

from fca.errors import InputError
from fca.workbench.document import Document
from fca.workbench.guard import Guard
from fca.workbench.routes import application

_HOST = "127.0.0.1"


class Server(uvicorn.Server):
    """Its `address` can be called from the moment that it is made, and is answered once it runs."""

    def __init__(self, document: Document, port: int = 0) -> None:
        try:
            self._listener = socket.create_server((_HOST, port))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
            raise InputError(f"cannot use port {port}: {cause}; leave out --port") from None
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, secret = self._listener.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{_HOST}:{port}/{secret}/"
        config = uvicorn.Config(
            Guard(application(document, secret), secret, port),
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)

    def run_until_stopped(self) -> None:
        with self._listener:
            self.run([self._listener])
