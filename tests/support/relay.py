"""One phone's way to the server. Unlike the offline switch, a cut stops its service worker too."""

import select
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class Relay(BaseRequestHandler):
    def handle(self):
        phone, signal = self.request, self.server
        with suppress(OSError), socket.create_connection(("127.0.0.1", signal.port)) as site:
            while signal.on:
                for source in select.select([phone, site], [], [], 0.5)[0]:
                    if not (signal.on and (data := source.recv(65536))):
                        return
                    # Playwright's own requests ask for a tunnel, which this already is.
                    if source is phone and data.startswith(b"CONNECT "):
                        phone.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
                        continue
                    (site if source is phone else phone).sendall(data)


class Signal(ThreadingTCPServer):
    """A proxy that passes everything to the one server, for as long as it is `on`."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), Relay)
        self.port, self.on = server.port, True
        address = f"http://127.0.0.1:{self.server_address[1]}"
        #: Options for `browse`.
        self.phone = {"service_workers": "allow", "proxy": {"server": address}}
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.on = False
        self.shutdown()
        self.server_close()
