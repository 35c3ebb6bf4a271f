"""What is kept on disk for one story: its saves, and the endings that have been found."""

import json
import os
import re
import stat
import unicodedata
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from wutherwyld.player.journey import Move, Position, Roll, retraced
from wutherwyld.project.files import Home
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.errors import SaveError

AUTOSAVE = "autosave"
PREVIOUS = "previous"  # the unfinished journey that the autosave last made way for
_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[^-. ][^.]*")  # Windows keeps those six
_LONGEST_NAME = 40
_FORMAT = 1  # of endings.toml, and of a save's moves


class Folder:
    def __init__(self, home: Home) -> None:
        # Two stories may share a name, but not a path.
        mark = crc32(os.fsencode(home.path))
        name = home.name if home.bundled else f"{home.name[:_LONGEST_NAME]}-{mark:08x}"
        self.path = _data_folder() / name

    def slot(self, name: str) -> Path:
        """Where the save of this name is. No name can lead out of the folder."""
        name = " ".join(unicodedata.normalize("NFC", name.lower()).split())
        plain = all(c in " -_" or unicodedata.category(c)[0] in "LMN" for c in name)
        if not (plain and _NAME.fullmatch(name) and len(name) <= _LONGEST_NAME):
            raise SaveError(
                f"A save cannot have that name. Use up to {_LONGEST_NAME} letters, digits, "
                "spaces and hyphens."
            )
        return self.path / "saves" / f"{name}.toml"

    def has(self, name: str) -> bool:
        try:
            return os.path.lexists(self.slot(name))
        except SaveError:
            return False

    def made(self, name: str) -> float | None:
        """When a save was made, if there is one."""
        with suppress(OSError, SaveError):
            return self.slot(name).stat().st_mtime
        return None

    def saves(self) -> dict[str, float]:
        """When each save was made, the latest first."""
        names = []
        with suppress(OSError):
            names = [path.stem for path in (self.path / "saves").glob("*.toml")]
        found = {name: made for name in names if (made := self.made(name)) is not None}
        return dict(sorted(found.items(), key=lambda item: -item[1]))

    def save(self, name: str, position: Position) -> None:
        from wutherwyld.runtime.saves import dumps

        path = self.slot(name)
        _write(path, dumps(position.machine))
        # A save is whole without these; they only give `transcript` and `record` its past.
        with suppress(SaveError):
            _write(_moves_of(path), json.dumps({"format": _FORMAT, "moves": position.moves()}))

    def copy(self, name: str, to: str) -> None:
        source, target = self.slot(name), self.slot(to)
        _write(target, _read(source))
        with suppress(SaveError):
            _write(_moves_of(target), _read(_moves_of(source)))

    def endings(self) -> list[str]:
        """The names of the endings found, in the order of finding. Raises SaveError."""
        import tomllib

        path = self.path / "endings.toml"
        if not os.path.lexists(path):
            return []
        try:
            kept = tomllib.loads(_read(path))
        except (ValueError, RecursionError):
            kept = {}
        version, found = kept.get("format"), kept.get("found")
        if type(version) is int and version > _FORMAT:
            raise SaveError(f"{path} was written by a newer Wutherwyld.")
        if version != _FORMAT or not isinstance(found, list):
            raise SaveError(f"{path} is damaged. Mend it, or remove it to start a new list.")
        return [name for name in found if isinstance(name, str)]

    def keep_endings(self, found: list[str]) -> None:
        import tomli_w

        _write(self.path / "endings.toml", tomli_w.dumps({"format": _FORMAT, "found": found}))


def opened(code: Code, path: Path) -> Position:
    """The game in a save, with no past. Raises SaveError."""
    from wutherwyld.runtime.saves import restore

    return Position(restore(code, path))


def with_past(position: Position, path: Path) -> Position:
    """A restored game with the moves that were kept beside its save, if they still lead to it."""
    past = retraced(position.machine, _moves_in(_moves_of(path)))
    return past._replace(machine=position.machine) if past else position


def _moves_of(save: Path) -> Path:
    return save.with_suffix(".moves")


def _moves_in(path: Path) -> list[Move] | None:
    with suppress(SaveError, ValueError, TypeError, LookupError, OverflowError, RecursionError):
        kept = json.loads(_read(path))
        if kept["format"] == _FORMAT:
            return [
                Move(verb, str(what), tuple(Roll(tuple(map(int, f)), bool(t)) for f, t in rolls))
                for verb, what, rolls in kept["moves"]
            ]
    return None


def _data_folder() -> Path:
    if chosen := os.environ.get("WUTHERWYLD_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("wutherwyld", appauthor=False)


def _read(path: Path) -> str:
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # opening a pipe could wait for ever
            raise SaveError(f"{path} is not an ordinary file.")
        return path.read_text("utf-8-sig", "replace")
    except OSError as error:
        raise SaveError(f"{path} cannot be read: {str(error.strerror).lower()}.") from None


def _write(path: Path, text: str) -> None:
    from wutherwyld.runtime.saves import write_whole

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError(f"{path.parent} cannot be made: {str(error.strerror).lower()}.") from None
    write_whole(path, text)
