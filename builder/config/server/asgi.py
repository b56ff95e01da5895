"""Receives a whole request, runs the site on a thread, and then sends the whole reply.

So a thread never waits for a client. The usual adapters, and Django's own ASGI handler, either
stream from the thread or start one for each request, which the connection pool could not serve.
"""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from typing import Any

from a2wsgi.wsgi import build_environ
from django.conf import settings

from builder.config import wsgi
from builder.config.server.spools import Spool
from builder.core import bodies

PIECE = 64 * 1024

Environ = dict[str, Any]
Headers = list[tuple[str, str]]

_threads = ThreadPoolExecutor(settings.THREADS, "request")


async def application(scope: Any, receive: Any, send: Any) -> None:
    environ = _environ(scope)
    with Spool() as body:
        if not await _receive(environ, receive, body):
            return
        status, headers, reply = await asyncio.wrap_future(_threads.submit(_answer, environ))
    with reply:
        if environ[bodies.FAILURE]:
            headers.append(("Connection", "close"))
        encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
        await send({"type": "http.response.start", "status": status, "headers": encoded})
        reply.seek(0)
        while reply.tell() + PIECE < reply.size:
            await send({"type": "http.response.body", "body": reply.read(PIECE), "more_body": True})
        await send({"type": "http.response.body", "body": reply.read()})


def _environ(scope: Any) -> Environ:
    # In WSGI, X_Forwarded_For would pass for the proxy's X-Forwarded-For.
    scope["headers"] = [(name, value) for name, value in scope["headers"] if b"_" not in name]
    nothing: Any = io.BytesIO()
    return {**build_environ(scope, nothing), bodies.FAILURE: None}


async def _receive(environ: Environ, receive: Any, body: Spool) -> bool:
    """Gives the request its body, or a failure for the site to report. False if the client left."""
    more = True
    try:
        bodies.admit(environ)
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return False
            more = message["more_body"]
            body.add(message["body"])
    except (bodies.TransferError, OSError) as failure:
        environ[bodies.FAILURE] = failure.with_traceback(None)
        # A client that asked whether to go on has sent nothing yet.
        if more and (body.size or "HTTP_EXPECT" not in environ):
            await _discard(receive)
    else:
        body.seek(0)
        environ["wsgi.input"] = body
    return True


async def _discard(receive: Any) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(bodies.DISCARD_SECONDS):
            while (await receive()).get("more_body"):
                pass


def _answer(environ: Environ) -> tuple[int, Headers, Spool]:
    try:
        return _run_site(environ)
    except (bodies.TransferError, OSError) as failure:
        # There was no room for the reply. This time the site only reports that.
        path = environ["PATH_INFO"].replace(settings.STATIC_URL, "/")  # Or it is served again.
        return _run_site({**environ, "PATH_INFO": path, bodies.FAILURE: failure})


def _run_site(environ: Environ) -> tuple[int, Headers, Spool]:
    started: list[tuple[int, Headers]] = []

    def start_response(status: str, headers: Headers) -> None:
        started.append((int(status[:3]), headers))

    with ExitStack() as unless_done:
        # A reply that may report a change is never refused, since the change has been made.
        reply = unless_done.enter_context(Spool(refusable=environ["REQUEST_METHOD"] == "GET"))
        # Closing gives back the database connection, so it has to happen on this thread.
        with closing(wsgi.application(environ, start_response)) as response:
            for piece in response:
                reply.add(piece)
        unless_done.pop_all()
    return *started[0], reply
