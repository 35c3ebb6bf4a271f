"""Makes a new story's folder from a template.

A template's files end in `.wyld.in`, so that no tool takes them for a story. In them, `$title` and
`$ifid` are filled in.
"""

import os
import re
import shutil
import string
import uuid
from pathlib import Path
from typing import Literal

from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.diagnostics.printable import printable
from wutherwyld.project.bundled import bundled_stories
from wutherwyld.project.files import is_story_file

Template = Literal["addition", "journey", "journal", "blank"]

_TEMPLATES = Path(__file__).with_name("templates")


def create(name: str, template: Template) -> list[Path]:
    """Make the folder, whole or not at all, and return its files. Raises `Error`."""
    folder = Path(name)
    _check(name, folder)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        folder.mkdir()
    except OSError as error:
        raise _cannot(name, error) from None
    # The Treaty of Babel names each work of interactive fiction by a UUID in capitals.
    values = {"title": _title(folder.name), "ifid": str(uuid.uuid4()).upper()}
    written = []
    try:
        for model in sorted((_TEMPLATES / template).iterdir()):
            text = string.Template(model.read_text(encoding="utf-8")).substitute(values)
            written.append(folder / model.stem)
            written[-1].write_text(text, encoding="utf-8")
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise _cannot(name, error) from None
    return written


def _check(name: str, folder: Path) -> None:
    if not name.strip() or printable(name) != name or re.search("[\n\t]", name):
        raise Error(f"{name!r} cannot be a folder's name. Use letters, digits and spaces.")
    if os.path.lexists(folder):
        raise Error(f"`{name}` is there already, and has been left alone. Pick another name.")
    if is_story_file(folder):
        raise Error(f"A new story is a folder, so leave out the {folder.suffix}.")
    if str(folder) in bundled_stories():
        raise Error(f"`{folder}` is the name of a bundled story. Pick another name.")


def _cannot(name: str, error: OSError) -> Error:
    cause = "a file is in the way" if isinstance(error, FileExistsError) else error.strerror
    return Error(f"The folder `{name}` cannot be made: {str(cause).lower()}.")


def _title(name: str) -> str:
    """`salt_road` as the text of a string: Salt road."""
    words = " ".join(name.replace("_", " ").split()) or name
    return re.sub(r'["{}*\\]', r"\\\g<0>", words[0].upper() + words[1:])
