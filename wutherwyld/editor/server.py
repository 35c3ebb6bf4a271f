"""Hosts the editor on the author's own machine.

The server only reads and saves files, so nothing that a story does can hold up a save. Each of the
page's sockets gets an engine in a process of its own, which ends when the socket closes.

The address is the same each time for one story. So a tab that was left open finds the server again,
and so do the drafts and earlier versions that the browser keeps.
"""

import asyncio
import errno
import hmac
import mimetypes
import os
import secrets
import socket
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.editor.folder import Changed, Folder, Outside
from wutherwyld.editor.shelf import Shelf
from wutherwyld.loading import cache

HOST = "127.0.0.1"
_PORTS = range(20_000, 30_000)  # below those that systems hand out
_MOST_BYTES = 100_000_000  # in a file, or in a message to or from an engine
_STATUSES = {Outside: 403, Changed: 412}
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "frame-ancestors 'self'",
}


def listen(shelf: Shelf, port: int | None) -> socket.socket:
    """Raises Error."""
    port = _PORTS[crc32(os.fsencode(shelf.place)) % len(_PORTS)] if port is None else port
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise Error(f"Port {port} cannot be used: {os.strerror(error.errno or 0)}.") from None
        raise Error(
            f"Port {port} is in use. If this story is open already, go to "
            f"{address(shelf, port)}\nOtherwise give another port, as in --port {port + 1}."
        ) from None


def address(shelf: Shelf, port: int) -> str:
    return f"http://{HOST}:{port}/{_token(shelf)}/"


def _token(shelf: Shelf) -> str:
    """Made from a secret that only this user can read, so each story has its own."""
    file = cache.folder() / "editor" / "secret"
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    if not file.exists() or len(file.read_bytes()) < 32:
        file.touch(mode=0o600)
        file.write_bytes(secrets.token_bytes(32))
    return hmac.new(file.read_bytes(), os.fsencode(shelf.place), "sha256").hexdigest()[:32]


def serve(
    shelf: Shelf, assets: Mapping[str, bytes], listener: socket.socket, ready: Callable[[], None]
) -> None:
    """Until Ctrl-C."""
    server = _Server(shelf, assets, listener.getsockname()[1])
    web.run_app(server.app, sock=listener, print=lambda _: ready(), shutdown_timeout=0.2)


class _Server:
    def __init__(self, shelf: Shelf, assets: Mapping[str, bytes], port: int) -> None:
        self._shelf, self._assets = shelf, assets
        self._host, self._token = f"{HOST}:{port}", _token(shelf)

        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            return await self._guarded(request, handler)

        self.app = web.Application(middlewares=[guard], client_max_size=_MOST_BYTES)
        story = "/{token}/stories/{story}"
        self.app.add_routes(
            [
                web.get("/{token}/stories", self._stories),
                web.put(story, self._make),
                web.get(f"{story}/files", self._versions),
                web.get(f"{story}/file", self._read),
                web.put(f"{story}/file", self._write),
                web.delete(f"{story}/file", self._remove),
                web.get(f"{story}/engine", self._engine),
                web.get("/{token}/{name:.*}", self._asset),
            ]
        )

    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Any page that the author visits can send requests here, and so can other users."""
        token, origin = request.raw_path.split("/")[1:2], f"http://{self._host}"
        if not (
            hmac.compare_digest("".join(token).encode(errors="replace"), self._token.encode())
            and request.headers.get("Host") == self._host
            and request.headers.get("Origin", origin) == origin
        ):
            told = "Use the whole address that `wutherwyld write` printed."
            return web.Response(status=403, text=told)
        try:
            response = await handler(request)
        except Error as error:
            response = web.Response(status=_STATUSES.get(type(error), 409), text=str(error))
        except (KeyError, TypeError, ValueError):
            response = web.Response(status=400, text="This request is not one of the editor's.")
        if not response.prepared:
            response.headers.update(_HEADERS)
        return response

    async def _asset(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"] or "index.html") not in self._assets:
            raise web.HTTPNotFound
        # Not the system's table, where Windows may have scripts down as plain text.
        sort = mimetypes.MimeTypes().guess_type(name)[0] or "application/octet-stream"
        return web.Response(body=self._assets[name], content_type=sort, charset="utf-8")

    async def _stories(self, _: web.Request) -> web.Response:
        home, place = self._shelf.home, self._shelf.place
        return web.json_response(
            {"stories": [*self._shelf.stories()], "only": home and home.name, "place": str(place)}
        )

    async def _make(self, request: web.Request) -> web.Response:
        texts = {str(name): str(text) for name, text in dict(await request.json()).items()}
        self._shelf.make(request.match_info["story"], texts)
        return web.Response()

    def _folder(self, request: web.Request) -> Folder:
        return self._shelf.folder(request.match_info["story"])

    async def _versions(self, request: web.Request) -> web.Response:
        return web.json_response(self._folder(request).versions())

    async def _read(self, request: web.Request) -> web.Response:
        content, version = self._folder(request).read(request.query["name"])
        return web.Response(body=content, headers={"ETag": version})

    async def _write(self, request: web.Request) -> web.Response:
        name, replacing = request.query["name"], request.query["version"]
        version = self._folder(request).write(name, await request.read(), replacing)
        return web.Response(headers={"ETag": version})

    async def _remove(self, request: web.Request) -> web.Response:
        self._folder(request).remove(request.query["name"], request.query["version"])
        return web.Response()

    async def _engine(self, request: web.Request) -> web.WebSocketResponse:
        path = self._folder(request).home.path
        await (page := web.WebSocketResponse(max_msg_size=_MOST_BYTES)).prepare(request)
        engine = await _started_engine(path)
        assert engine.stdin
        answering = asyncio.create_task(_pass_on(engine, page))
        try:
            with suppress(ConnectionError):
                async for message in page:
                    if message.type == WSMsgType.TEXT:
                        engine.stdin.write(message.data.encode() + b"\n")
        finally:
            answering.cancel()
            with suppress(ProcessLookupError):
                engine.kill()
            await engine.wait()
        return page


async def _started_engine(story: Path) -> asyncio.subprocess.Process:
    # It starts in the story, so that messages name files briefly. With -P it imports none there.
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", f"{__package__}.engine", story),
        cwd=story if story.is_dir() else story.parent,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        limit=_MOST_BYTES,
    )


async def _pass_on(engine: asyncio.subprocess.Process, page: web.WebSocketResponse) -> None:
    assert engine.stdout
    with suppress(ConnectionError):
        async for line in engine.stdout:
            await page.send_str(line.decode())
    await page.close()
