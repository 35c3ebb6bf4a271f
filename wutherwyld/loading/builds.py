"""A compiled story, with all that it depended on, so that one can tell if it is still good."""

from pathlib import Path
from typing import TypedDict

from wutherwyld.compiled.story import CompiledStory, SourcePlace
from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.project import files, uses
from wutherwyld.project.files import Home
from wutherwyld.project.inputs import Input, digest
from wutherwyld.project.media import MediaFile, first_bytes, locate_media


class Build(TypedDict):
    story: CompiledStory
    paths: list[str]  # of the story's files; "" for the built-in one
    media_paths: list[str]
    homes: list[str]  # of its packages, after the built-in one
    warnings: list[tuple[str, SourcePlace, str, str]]  # a code, a place, a message and a hint
    inputs: list[Input]


def is_current(build: Build) -> bool:
    try:
        return all(map(_holds, build["inputs"]))
    except StoryError:
        return False


def _holds(read: Input) -> bool:
    match read:
        case ("files", home, paths):
            story = Home(Path(home))
            return {str(p) for p in files.story_files(story) if not story.is_for_tests(p)} == {
                *paths
            }
        case ("content", path, content):
            return digest(files.read_bytes(Path(path))) == content
        case ("use", target, is_path, beside, home):
            return uses.resolve(target, is_path, Path(beside)) == Home(Path(home))
        case ("media", sort, written, beside, home, path):
            media = locate_media(sort, written, Path(beside), Home(Path(home)))
            return isinstance(media, MediaFile) and media.path == Path(path)
        case ("first bytes", path, content):
            return digest(first_bytes(Path(path))) == content
        case ("translation", home, language, path):
            from wutherwyld.translation.finding import translation_files

            return str(translation_files(Home(Path(home))).get(language, "")) == path
    return False
