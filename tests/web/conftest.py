import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "touch: play the page on a phone, with a finger")


@pytest.fixture(scope="session")
def node(needs):
    needs(shutil.which("node"), "Node.js")


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def framed(tmp_path, write):
    """Gives the address of a long page on one site, with `page.html` from another in a frame."""
    handler = partial(_QuietHandler, directory=tmp_path)
    host, game = servers = [ThreadingHTTPServer(("127.0.0.1", 0), handler) for _ in range(2)]
    for server in servers:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

    def framed(scrolling):
        source = f"http://localhost:{game.server_port}/page.html"
        frame = f'<iframe src="{source}" scrolling={scrolling} width=340 height=480></iframe>'
        body = f'<body style="margin: 100px 0 2000px">{frame}'
        write(f'<!DOCTYPE html><link rel="icon" href="data:,">{body}', "host.html")
        return f"http://127.0.0.1:{host.server_port}/host.html"

    yield framed
    for server in servers:
        server.shutdown()
        server.server_close()
