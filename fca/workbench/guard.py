"""Who may talk to the server: only its own page, which knows the secret."""

from __future__ import annotations

from dataclasses import dataclass
from hmac import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST_BYTES = 16 * 1024**2

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@dataclass(frozen=True)
class Guard:
    """Lets a request through if its path starts with the secret and it comes from our own host.

    `Host` is checked against sites that point their own name at this computer, and `Origin` against
    the pages of other sites and of other local servers.
    """

    app: ASGIApp
    secret: str
    port: int

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._refusal(scope) or self.app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        headers, reads = Headers(scope=scope), scope["method"] in ("GET", "HEAD")
        host, given = headers.get("host"), scope["path"].removeprefix("/").partition("/")[0]
        ending = "" if self.port == 80 else f":{self.port}"
        if host not in (f"127.0.0.1{ending}", f"localhost{ending}"):
            return refusal("the request is for another host", 403)
        if headers.get("origin") not in (f"http://{host}", *[None] * reads):
            return refusal("the request comes from another page", 403)
        if not compare_digest(given.encode(errors="replace"), self.secret.encode()):
            return refusal("open the whole address that fca open printed", 403)
        if "transfer-encoding" in headers:
            return refusal("a request must state its length", 411)
        if int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            return refusal(f"a request holds at most {MAX_REQUEST_BYTES:,} bytes", 413)
        return None


def refusal(message: str, status: int, **more: str) -> Response:
    return JSONResponse({"error": message.encode(errors="replace").decode(), **more}, status)
