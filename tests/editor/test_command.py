"""`wutherwyld write`: whom its server answers, and what it says when it cannot start."""

import http.client
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from urllib.parse import quote, urlsplit

import pytest

from tests.editor.conftest import FERRY

SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def asked(server, method, path, headers=None):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    path = path if path.startswith("/") else urlsplit(server.address).path + path
    connection.request(method, path, "x" if method == "PUT" else None, headers or {})
    response = connection.getresponse()
    answer = response.status, b"" if response.status == 101 else response.read()
    connection.close()
    return answer


def test_it_answers_only_its_own_page_and_only_about_its_story(serve, write, tmp_path):
    write(FERRY, "ferry/main.wyld")
    write("secret", "other/main.wyld")
    server = serve("ferry", "--port", "0")
    read, engine = "stories/ferry/file?name=main.wyld", "stories/ferry/engine"
    assert asked(server, "GET", read) == (200, FERRY.encode())
    assert asked(server, "GET", engine, SOCKET)[0] == 101
    before = sorted(tmp_path.rglob("*"))
    outside = ["../other/main.wyld", "../new.wyld", "..\\new.wyld", str(tmp_path / "new.wyld")]
    outside += [".git/hooks/a.txt", "conftest.py", "C:new.wyld", "a\0.wyld", ""]
    refused = [
        ("GET", "/", {}),
        ("GET", f"/{read}", {}),
        ("GET", f"/{'0' * 32}/{read}", {}),
        ("GET", read, {"Host": f"elsewhere.example:{server.port}"}),
        ("PUT", "stories/ferry/file?name=a.wyld&version=", {"Origin": "http://elsewhere.example"}),
        ("GET", engine, SOCKET | {"Origin": "null"}),
        ("GET", "stories/other/file?name=main.wyld", {}),
        ("GET", "stories/..%2Fother/file?name=main.wyld", {}),
        *(
            (method, f"stories/ferry/file?name={quote(name, safe='')}&version=", {})
            for name in outside
            for method in ("GET", "PUT", "DELETE")
        ),
    ]
    assert [request for request in refused if asked(server, *request)[0] != 403] == []
    assert asked(server, "PUT", "stories/ferry")[0] == 400
    assert sorted(tmp_path.rglob("*")) == before


def test_a_story_always_has_one_address_and_a_port_in_use_says_so(
    serve, cli, tmp_path, monkeypatch
):
    (server := serve("tale")).kill()
    address = server.address
    server.start()
    assert server.address == address
    assert json.loads(asked(server, "GET", "stories")[1])["only"] == "tale"
    monkeypatch.setenv("WUTHERWYLD_HOME", str(server.home))
    result = cli("write", tmp_path / "tale")
    assert result.exit_code == 1
    assert (
        f"Port {server.port} is in use. If this story is open already, go to {address}"
        in result.output
    )


def test_without_its_extra_it_names_that(cli, monkeypatch):
    monkeypatch.setattr("wutherwyld.cli.write.find_spec", lambda name: name != "deno")
    result = cli("write")
    assert (result.exit_code, 'pip install ".[write]"' in result.output) == (1, True)


class EmptyRegistry(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(404)

    def log_message(self, *_):
        pass


def test_a_failed_fetch_says_so_and_leaves_nothing(needs, cli, tmp_path, saves_home, monkeypatch):
    needs(find_spec("deno"), "the `write` extra")
    with ThreadingHTTPServer(("127.0.0.1", 0), EmptyRegistry) as registry:
        threading.Thread(target=registry.serve_forever, daemon=True).start()
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://127.0.0.1:{registry.server_port}/")
        result = cli("write", "--site", tmp_path / "site")
        registry.shutdown()
    assert (result.exit_code, "could not be fetched" in result.output) == (1, True), result.output
    assert not (tmp_path / "site").exists()
    assert not [path for path in saves_home.rglob("*") if path.is_file()]


def test_a_bundle_that_is_not_as_locked_is_not_used(needs, monkeypatch):
    needs(find_spec("deno"), "the `write` extra")
    from wutherwyld import Error
    from wutherwyld.editor import libraries

    def make(work, *_):
        (work / "libraries.js").write_text("alert(1)", encoding="utf-8")
        return work

    monkeypatch.setattr(libraries, "_make", make)
    with pytest.raises(Error, match="not as they should be"):
        libraries.fetched(print)


def test_a_site_replaces_no_file_of_anothers(cli, libraries_home, write, monkeypatch):
    monkeypatch.setenv("WUTHERWYLD_HOME", str(libraries_home))
    index = write("mine", "site/index.html")
    result = cli("write", "--site", index.parent)
    assert (result.exit_code, "index.html was not made by" in result.output) == (1, True)
    assert [path.read_text(encoding="utf-8") for path in index.parent.iterdir()] == ["mine"]
