"""The page on a loopback address, for the person at this machine alone."""

import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any

from ontoloc.concepts import Vocabulary
from ontoloc.errors import OntolocError, UsageError
from ontoloc.review.desk import Desk, MalformedRequestError
from ontoloc.review.overview import Overview

_ADDRESS = "127.0.0.1"
_REQUEST_BYTES = 1024**3  # accepting a million labels at once is one request
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@contextmanager
def serve(
    ledger: Path,
    vocabulary: Vocabulary,
    overview: Overview,
    *,
    glossary: Path,
    port: int = 0,
    reviewer: str = "",
) -> Iterator[str]:
    """Serve the page until the block ends, and yield its address, which holds the secret token.

    Decisions go into ``ledger`` under the name of ``reviewer``, and terms into ``glossary``.
    """
    desk = Desk(ledger, vocabulary, overview, glossary, reviewer)
    try:
        server = _Server(port, desk)
    except (OSError, OverflowError) as error:
        raise UsageError(f"cannot listen on port {port}: {error}") from error
    with server:
        Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://{_ADDRESS}:{server.port}/{server.token}/"
        finally:
            server.shutdown()
            with desk.lock:  # let a save that is under way finish
                pass


class _Server(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there, it would let another program share the port

    def __init__(self, port: int, desk: Desk) -> None:
        super().__init__((_ADDRESS, port), _Handler)
        self.desk = desk
        self.port = self.server_address[1]
        self.token = secrets.token_urlsafe(24)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a tab was closed
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 60

    def do_GET(self) -> None:
        if self._admits("", origin_needed=False):
            self._respond("text/html", self.server.desk.page)

    def do_POST(self) -> None:
        if self._admits("ledger", origin_needed=True):
            self._respond("application/json", lambda: self.server.desk.answer(self._body()))

    def log_message(self, format: str, *args: Any) -> None:
        """Silent: the library does not print, and the address holds the token."""

    def _admits(self, resource: str, origin_needed: bool) -> bool:
        """Host stops DNS rebinding, Origin other sites, and the token this machine's other users."""
        host = self.headers.get("Host")
        origins = (f"http://{host}",) if origin_needed else (f"http://{host}", None)
        admitted = (
            host in (f"{_ADDRESS}:{self.server.port}", f"localhost:{self.server.port}")
            and self.headers.get("Origin") in origins
            and secrets.compare_digest(self.path.encode(), f"/{self.server.token}/{resource}".encode())
        )
        if not admitted:
            self._fail(HTTPStatus.FORBIDDEN, "Open the address that the running ontoloc review has printed.")
        return admitted

    def _body(self) -> bytes:
        try:
            length = int(self.headers.get("Content-Length", ""))
        except ValueError as error:
            raise MalformedRequestError from error
        if not 0 <= length <= _REQUEST_BYTES:
            raise MalformedRequestError
        return self.rfile.read(length)

    def _respond(self, kind: str, make: Callable[[], bytes]) -> None:
        try:
            self._send(HTTPStatus.OK, kind, make())
        except MalformedRequestError:
            self._fail(HTTPStatus.BAD_REQUEST, "The request is malformed.")
        except OntolocError as error:
            self._fail(HTTPStatus.SERVICE_UNAVAILABLE, f"{error}.")

    def _fail(self, status: HTTPStatus, message: str) -> None:
        self._send(status, "text/plain", message.encode(errors="replace"))

    def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        for name, value in _HEADERS.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
