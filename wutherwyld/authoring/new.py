"""Makes a new story's folder from a template.

A template's files end in `.wyld.in`, so that no tool takes them for a story. In them, `$title` and
`$ifid` are filled in.
"""

import os
import re
import shutil
import string
import uuid
from dataclasses import dataclass
from pathlib import Path

from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.diagnostics.printable import printable
from wutherwyld.project.bundled import bundled_stories
from wutherwyld.project.files import is_story_file


@dataclass(frozen=True)
class Template:
    """A story to start from. Its title and description are for a writer who does not program."""

    name: str
    title: str
    description: str


TEMPLATES = {
    template.name: template
    for template in (
        Template("simple", "A first story", "Only prose, choices and two endings. Start here."),
        Template("blank", "A story with dice", "One roll, and one number that runs down."),
        Template("gamebook", "A gamebook", "Numbered sections, with fights, a shop and a riddle."),
        Template(
            "cards", "A card game", "The cards say who comes, and the player writes for them."
        ),
        Template("journal", "A journal game", "The dice set the scene, and the player writes."),
        Template("journey", "A journey", "Days of exploring, on ready-made rules that you rename."),
        Template("addition", "More for Lyretta", "An encounter of your own in Lyretta's journey."),
    )
}


def template_files(template: str, name: str) -> dict[str, str]:
    """The text of each file of a new story, by file name. `name` becomes the story's title."""
    # The Treaty of Babel names each work of interactive fiction by a UUID in capitals.
    values = {"title": _title(name), "ifid": str(uuid.uuid4()).upper()}
    models = template_models(template)
    return {file: string.Template(model).substitute(values) for file, model in models.items()}


def template_models(template: str) -> dict[str, str]:
    """The same, with nothing filled in."""
    return {
        model.stem: model.read_text(encoding="utf-8")
        for model in sorted((Path(__file__).with_name("templates") / template).iterdir())
    }


def create(name: str, template: str) -> list[Path]:
    """Make the folder, whole or not at all, and return its files. Raises `Error`."""
    return make_story(name, template_files(template, Path(name).name))


def make_story(name: str, texts: dict[str, str]) -> list[Path]:
    """The same, from the text of each file."""
    folder = Path(name)
    _check(name, folder)
    files = {folder / file: text for file, text in texts.items()}
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        folder.mkdir()
    except OSError as error:
        raise _cannot(name, error) from None
    try:
        for path, text in files.items():
            path.write_text(text, encoding="utf-8")
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise _cannot(name, error) from None
    return list(files)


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
    words = " ".join(name.replace("_", " ").split()) or name or "Untitled"
    return re.sub(r'["{}*\\]', r"\\\g<0>", words[0].upper() + words[1:])
