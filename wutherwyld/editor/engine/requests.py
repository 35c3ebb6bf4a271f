"""JSON-RPC: turns the page's requests into calls of the modules beside this one."""

import gc
import json
import traceback
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.editor.engine import writing
from wutherwyld.editor.engine.manuscript import Json, Manuscript
from wutherwyld.editor.engine.preview import Preview
from wutherwyld.editor.engine.views import view_of
from wutherwyld.project.files import Home

_REFUSED, _FAILED = -32803, -32603  # as the Language Server Protocol numbers them
# These are slow to import, so a request brings in the one that it needs.
_JOBS = {
    "test": "testing",
    "simulate": "balance",
    "card": "balance",
    "publish": "sharing",
    "unpack": "sharing",
    "media": "look",
    "style": "look",
    "arrival": "balance",
}


class Engine:
    def __init__(self, path: str, send: Callable[[str], object]) -> None:
        self._send, self._is_settled = send, False
        self._view: Json = {}
        self._manuscript = manuscript = Manuscript(Home(Path(path)), self._report_progress)
        self._preview = preview = Preview(manuscript)
        self._methods: dict[str, Callable[..., object]] = {
            "edit": manuscript.edit,
            "source": manuscript.source,
            "usedChanged": manuscript.used_changed,
            "play": self._play,
            "record": preview.recorded,
            **{name: partial(method, manuscript) for name, method in writing.METHODS.items()},
        }

    def receive(self, message: str) -> None:
        request = json.loads(message)
        answer: Json
        try:
            method = self._method(request["method"])
            answer = {"result": copy_context().run(method, **request["params"])}
        except Error as error:
            answer = {"error": {"code": _REFUSED, "message": str(error)}}
        except Exception as error:  # one request's fault must not end the sitting
            traceback.print_exc()
            told = f"Wutherwyld itself went wrong ({error!r}). Your text is not affected."
            answer = {"error": {"code": _FAILED, "message": told}}
        if "id" in request:
            self._say(answer | {"id": request["id"]})
        if request["method"] == "survey":
            self._settle()

    def _settle(self) -> None:
        """Once, in a pause. Or the collector would search the story's trees every few edits."""
        if not self._is_settled:
            self._is_settled = True
            gc.collect()
            gc.freeze()

    def _method(self, name: str) -> Callable[..., object]:
        if name in _JOBS:
            module = import_module(f"{__package__}.{_JOBS[name]}")
            return partial(getattr(module, name), self._manuscript)
        return self._methods[name]

    def _play(self, memo: Json | None, action: list[Any] | None, watches: list[str] | None) -> Json:
        """All that the page needs after a keystroke or a move. `memo` is an earlier engine's."""
        if memo:
            self._preview.resume(memo)
        self._preview.follow()
        if action:
            self._preview.do(*action)
        is_stale = bool(self._manuscript.draft.errors)
        if not (is_stale and self._view):
            self._view = view_of(self._preview, self._manuscript, watches)
        return {
            "problems": writing.problems(self._manuscript, with_warnings=False),
            "view": self._view | {"isStale": is_stale},
            "memo": self._preview.memo() if action else None,
        }

    def _report_progress(self, share: float) -> None:
        self._say({"method": "progress", "params": {"share": share}})

    def _say(self, message: Json) -> None:
        self._send(json.dumps({"jsonrpc": "2.0", **message}, separators=(",", ":")))
