"""Hands a journal or a recorded test to the player, never in place of a file of their own."""

import os
from itertools import chain, count
from pathlib import Path

from wutherwyld.player.glyphs import can_show
from wutherwyld.player.journal import journal
from wutherwyld.player.record import record
from wutherwyld.player.screen import Passage
from wutherwyld.player.session import Session
from wutherwyld.runtime.errors import SaveError
from wutherwyld.runtime.saves import write_whole


def write_transcript(session: Session, file: str) -> None:
    path = _named(session, file, ".md") if file else _unnamed(session)
    _write(session, path, journal(session.position))
    session.say(f"The journey so far is in {path}")


def write_record(session: Session, file: str) -> None:
    test = record(session.position)
    if file:
        path = _named(session, file, ".wyld")
        _write(session, path, test)
        session.say(f"The test is in {path}")
    elif can_show(test, session.screen.encoding):
        session.screen.show([Passage("verbatim", test.rstrip())])
    else:
        raise SaveError("This terminal lacks some of the test's characters. Use record FILE.")


def _named(session: Session, file: str, suffix: str) -> Path:
    if not file.isprintable():
        raise SaveError("A file cannot have that name.")
    path = Path(os.path.expanduser(file.strip("\"'")))
    if path.name and not path.suffix and not os.path.isdir(path):
        path = path.with_name(path.name + suffix)
    if not _free(session, path):
        raise SaveError(f"{path} is there already. Pick another name.")
    return path


def _unnamed(session: Session) -> Path:
    stem = f"{session.code.program.root.name}-{session.machine.seed}"
    paths = (Path(f"{stem}{mark}.md") for mark in chain([""], (f"-{n}" for n in count(2))))
    return next(path for path in paths if _free(session, path))


def _free(session: Session, path: Path) -> bool:
    return path in session.written or not os.path.lexists(path)


def _write(session: Session, path: Path, text: str) -> None:
    write_whole(path, text)
    session.written.add(path)
