"""Where the grammar, the bundled stories and the manual are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def _folder(name: str) -> Path:
    # A wheel carries these inside the package; a checkout keeps them beside it.
    packed = _PACKAGE / f"_{name}"
    return packed if packed.is_dir() else _PACKAGE.parent / name


GRAMMAR = _folder("grammar")
STORIES = _folder("stories")
DOCS = _folder("docs")


def bundled_stories() -> dict[str, Path]:
    return {main.parent.name: main.parent for main in sorted(STORIES.glob("*/main.wyld"))}
