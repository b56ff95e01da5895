"""What a phone meets at a stopped server's address, and what the phone has kept."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEPT = """async () => (await caches.keys()).map((name) => name.split(" ").slice(1, 3))"""
WORKERS = "async () => (await navigator.serviceWorker.getRegistrations()).length"


@contextmanager
def stand_in(server, status):
    """Answers everything with someone else's page. With no status, it never answers."""
    over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if not status:
                over.wait()
                return
            self.send_response(status)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<h1>Buy an hour of Wi-Fi</h1>")

        do_POST = do_GET

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", server.port), Handler) as other:
        threading.Thread(target=other.serve_forever, args=[0.02]).start()
        try:
            yield
        finally:
            over.set()
            other.shutdown()


def reopen(page, address):
    """Closes the tab, and opens a new one on the same phone."""
    context = page.context
    page.close()
    page = context.new_page()
    page.goto(address)
    return page


def kept(page):
    """The version of each thing that is kept, by its address."""
    return dict(page.evaluate(KEPT))


def eventually(page, condition):
    for _ in range(300):
        if condition():
            return
        page.wait_for_timeout(50)
    raise AssertionError("It never came true.")
