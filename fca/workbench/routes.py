"""The server's addresses: the page, its files, and one for each query and each command."""

from __future__ import annotations

import json
from collections.abc import Callable
from importlib.resources import files
from pathlib import PurePosixPath
from string import Template
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route

from fca.drawing.outputs.html import explorer_markup
from fca.errors import FcaError
from fca.runtime.envelope import expecting
from fca.workbench import jobs
from fca.workbench.document import Document, Stale
from fca.workbench.guard import refusal
from fca.workbench.home import Refusal
from fca.workbench.queries import QUERIES, Data
from patterns import PatternError

# The addresses mirror the package, so that the scripts' relative imports hold in both.
_FOLDERS = ("workbench/page", "drawing/explorer")
_TYPES = {".js": "text/javascript", ".css": "text/css"}

_COMMANDS: dict[str, Callable[[Document, Data], None]] = {
    "summary": lambda document, asked: None,
    "edit": lambda document, asked: document.edit(asked["revision"], asked["edit"]),
    "undo": lambda document, asked: document.undo(asked["revision"]),
    "redo": lambda document, asked: document.redo(asked["revision"]),
    "save": lambda document, asked: document.save(asked["revision"], asked.get("name")),
    "discard": lambda document, asked: document.discard(asked["revision"]),
}


def application(document: Document, secret: str) -> Starlette:
    template = (files("fca") / _FOLDERS[0] / "index.html").read_text(encoding="utf-8")
    page = Template(template).substitute(explorer=explorer_markup())
    assets = {
        f"{folder}/{file.name}": (file.read_bytes(), kind)
        for folder in _FOLDERS
        for file in (files("fca") / folder).iterdir()
        if (kind := _TYPES.get(PurePosixPath(file.name).suffix))
    }

    async def index(_: Request) -> Response:
        return HTMLResponse(page)

    async def asset(request: Request) -> Response:
        if (found := assets.get(request.path_params["name"])) is None:
            return refusal("there is no such file", 404)
        return Response(found[0], media_type=found[1])

    async def call(request: Request) -> Response:
        name = request.path_params["name"]
        try:
            body = await request.body()
            if name in _COMMANDS:
                return await run_in_threadpool(_answer, document, name, body)
            if name in QUERIES:
                return await jobs.run(lambda: _answer(document, name, body), request.receive())
        except (jobs.Abandoned, ClientDisconnect):
            return Response(status_code=204)
        return refusal("there is no such call", 404)

    routes = [
        Route("/", index),
        Route("/api/{name}", call, methods=["POST"]),
        Route("/{name:path}", asset),
    ]
    return Starlette(routes=[Mount(f"/{secret}", routes=routes)])


def _answer(document: Document, name: str, body: bytes) -> Response:
    result: Any
    try:
        with expecting("a request of the workbench"):
            asked = json.loads(body)
            if name in QUERIES:
                result = QUERIES[name](document.state, asked)
            else:
                _COMMANDS[name](document, asked)
                result = document.summary()
    except Stale as error:
        return refusal(str(error), 409)
    except Refusal as error:
        return refusal(str(error), 412, free=error.free)
    except (FcaError, PatternError) as error:
        return refusal(str(error), 400)
    except OSError as error:
        return refusal(f"{error.filename}: {error.strerror}", 400)
    if isinstance(result, bytes):
        return Response(result, media_type="application/octet-stream")
    return Response(json.dumps(result, separators=(",", ":")), media_type="application/json")
