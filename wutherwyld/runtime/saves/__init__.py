"""Saves: a document that names everything, so that it outlives edits to its story.

docs/saves.md describes it. Every later version must open every format that was ever released.
"""

import os

from wutherwyld.runtime.errors import SaveError
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.saves.disk import read_text, write_whole
from wutherwyld.runtime.saves.reading import loads
from wutherwyld.runtime.saves.writing import dumps
from wutherwyld.runtime.state import Roller

__all__ = ["dumps", "loads", "restore", "write_whole"]


def restore(
    story: LinkedStory, path: str | os.PathLike[str], roller: Roller | None = None
) -> Machine:
    try:
        return loads(story, read_text(path), roller)
    except SaveError as error:
        raise SaveError(f"{os.fspath(path)}: {error}") from None
