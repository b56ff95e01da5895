"""The server's processes. One that dies is replaced.

Uvicorn's own supervisor would load Django afresh in each, and does not watch a single worker.
"""

import multiprocessing
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import wait

import django
import uvicorn
from django.conf import settings

from builder.config.server.protocol import Protocol

#: Past this many connections, a process answers 503.
MOST_CONNECTIONS = 2000
STOP_SECONDS = 5


def listen(host: str, port: int, workers: int) -> list[socket.socket]:
    """A socket for each worker. Raises OSError if the port is taken."""
    family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
    family = socket.AF_INET if host == "localhost" else family
    both = host == "::" and socket.has_dualstack_ipv6()
    first = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    sockets = [first] * workers
    if sys.platform == "linux" and workers > 1:
        # Linux deals connections out evenly, but only among sockets of their own.
        address = first.getsockname()
        first.close()
        sockets = [
            socket.create_server(address, family=family, dualstack_ipv6=both, reuse_port=True)
            for _ in range(workers)
        ]
    for one in sockets:
        # With megabytes buffered by the system, a slow reader would look like a silent one.
        one.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 128 * 1024)
    return sockets


def run(sockets: list[socket.socket]) -> None:
    """Serves until Ctrl+C or SIGTERM."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _allow_open_files()
    running: list[multiprocessing.Process] = []
    try:
        running.extend(map(_start, sockets))
        while True:
            wait([worker.sentinel for worker in running])
            time.sleep(1)  # In case it dies at every start.
            for number, worker in enumerate(running):
                if not worker.is_alive():
                    print(f"A server process ended with {worker.exitcode}.", file=sys.stderr)
                    running[number] = _start(sockets[number])
    except KeyboardInterrupt:
        pass
    finally:
        _stop(running)


def _allow_open_files() -> None:
    """Each connection is one, and may need a spool. macOS allows only 256 unless asked."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_000)), hard))


def _start(listener: socket.socket) -> multiprocessing.Process:
    worker = multiprocessing.Process(target=_serve, args=(listener,))
    worker.start()
    return worker


def _stop(running: list[multiprocessing.Process]) -> None:
    for worker in running:
        worker.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    with suppress(KeyboardInterrupt):
        for worker in running:
            worker.join(max(deadline - time.monotonic(), 0))
    for worker in running:
        worker.kill()
        worker.join()


def _serve(listener: socket.socket) -> None:
    with suppress(KeyboardInterrupt):
        django.setup()  # Where processes are not forked, this one starts with nothing loaded.
        config = uvicorn.Config(
            "builder.config.server.asgi:application",
            http=Protocol,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=False,  # BATTLELINE_PROXIES says whom to trust.
            limit_concurrency=MOST_CONNECTIONS,
            timeout_keep_alive=settings.CLIENT_WAIT,
        )
        config.load()
        server = uvicorn.Server(config)
        threading.Thread(target=_leave_with_parent, args=(server,), daemon=True).start()
        server.run([listener])


def _leave_with_parent(server: uvicorn.Server) -> None:
    """If the command is killed, its workers must not keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        server.should_exit = True
