"""Gets a `Story` from a name or a path: from the cache if it can, else from its source."""

import functools
import os
from pathlib import Path

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.loading import cache
from wutherwyld.loading.builds import Build
from wutherwyld.project.files import Home, locate, shown
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.game import Story, is_path
from wutherwyld.runtime.linked_story import LinkedStory, SnippetCompiler
from wutherwyld.runtime.linking import link


def load(story: str | os.PathLike[str], *, language: str | None = None) -> Story:
    """Read and check a story, given a bundled name or a path. Raises `StoryError`.

    With a `language`, such as "fr", its text comes from that translation.
    """
    if not is_path(story):
        raise ChoiceError(f"A story is given by its name or its path, not {story!r}.")
    return load_home(locate(story), language)


def load_home(home: Home, language: str | None = None) -> Story:
    return story_of(build_of(home, language))


def language_code(language: object) -> str:
    """A language's code in its standard spelling. Raises ChoiceError."""
    from wutherwyld.text.languages import is_code, standard_code

    if not (isinstance(language, str) and is_code(language)):
        raise ChoiceError(f"{language!r} is not a language's code, such as fr or pt-BR.")
    return standard_code(language)


def build_of(home: Home, language: str | None = None) -> Build:
    """Raises StoryError."""
    code = "" if language is None else language_code(language)
    if (build := cache.fetch(home, code)) is None:
        from wutherwyld.loading.from_source import build_story

        cache.store(home, build := build_story(home, code), code)
    return build


def story_of(build: Build) -> Story:
    sources = [
        Source(shown(Path(path)) if path else file["name"], file["text"])
        for file, path in zip(build["story"]["files"], build["paths"], strict=True)
    ]
    linked = link(build["story"], sources, build["media_paths"])
    warnings = [
        Diagnostic(Code(code), SourceRange(sources[file], start, end), message, hint, "warning")
        for code, (file, start, end), message, hint in build["warnings"]
    ]
    compiler = functools.cache(functools.partial(_snippet_compiler, build, linked))
    homes = [Home(Path(path)) for path in build["homes"]]
    return Story(linked, lambda text, sort: compiler()(text, sort), homes, warnings)


def _snippet_compiler(build: Build, linked: LinkedStory) -> SnippetCompiler:
    from wutherwyld.loading.from_source import program_of, snippet_compiler

    return snippet_compiler(program_of(build, linked.sources), linked)
