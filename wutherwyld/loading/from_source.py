"""The part of loading that needs the parser. A start from the cache does not import it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from wutherwyld.check.checker import check, check_program, check_snippet
from wutherwyld.check.packages import built_in_package
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Package
from wutherwyld.compiler import routines
from wutherwyld.compiler.numbering import Numbering, media_in, sources_in
from wutherwyld.compiler.story import compile_story
from wutherwyld.diagnostics.diagnostic import span_of
from wutherwyld.diagnostics.source import Source
from wutherwyld.loading.builds import Build
from wutherwyld.project import files
from wutherwyld.project.encodings import decode
from wutherwyld.project.files import Home
from wutherwyld.project.gc_pause import gc_paused
from wutherwyld.project.inputs import Input, digest
from wutherwyld.project.media import first_bytes
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.linked_story import LinkedStory, SnippetCompiler, SnippetSort
from wutherwyld.runtime.linking import link
from wutherwyld.runtime.symbols import Routine
from wutherwyld.syntax import nodes
from wutherwyld.syntax.declarations import parse_file
from wutherwyld.translation.translating import translate


def link_program(program: Program) -> LinkedStory:
    """For tools that have checked a story themselves. It has its tests. Raises StoryError."""
    story = compile_story(program, tests=True, lazily=True)
    return link(story, sources_in(program), media_paths(program))


def media_paths(program: Program) -> list[str]:
    return [str(media.path) for media in media_in(program)]


@gc_paused()
def build_story(home: Home, language: str = "", texts: Mapping[Path, str] | None = None) -> Build:
    """With no language, it is in its own. `texts` stand in for files, by their real paths.

    Raises StoryError, or ChoiceError for the language.
    """
    inputs: list[Input] = []

    def read(path: Path, tests: bool) -> nodes.File:
        # The digest is of the very bytes that are parsed, in case the file is being saved.
        text = texts.get(files.real(path)) if texts else None
        data = files.read_bytes(path) if text is None else text.encode()
        inputs.append(("content", str(path), digest(data)))
        source, warnings = decode(data, files.shown(path))
        file = parse_file(source, tests=tests)
        file.diagnostics += warnings
        return file

    program = check(home, tests=False, read=read)
    if not program.errors:
        inputs += translate(program, language)
    story, sources = compile_story(program), sources_in(program)
    paths = {source: str(path) for p in program.packages for source, path in p.paths.items()}
    if program.translation:
        paths |= {source: str(path) for source, path in program.translation.paths.items()}
    return {
        "story": story,
        "paths": [paths.get(source, "") for source in sources],
        "media_paths": media_paths(program),
        "homes": [str(package.home.path) for package in program.packages if package.home],
        "warnings": [
            (
                found.code,
                (sources.index(span.source), span.start, span.end),
                found.message,
                found.hint,
            )
            for found in program.diagnostics
            for span in [span_of(found)]
        ],
        "inputs": [*inputs, *_other_inputs(program)],
    }


def _other_inputs(program: Program) -> Iterator[Input]:
    for package in program.packages:
        if home := package.home:
            yield "files", str(home.path), [*map(str, package.paths.values())]
        written = [node for node in package.declarations() if isinstance(node, nodes.Use)]
        for use, used in zip(written, package.uses, strict=True):
            assert used.home is not None
            beside = package.paths[use.span.source]
            yield "use", use.target, use.is_path, str(beside), str(used.home.path)
    for media in filter(None, [*program.media.values(), program.title_page.cover]):
        assert media.package.home is not None
        asked = media.sort, media.written, str(media.beside), str(media.package.home.path)
        yield "media", *asked, str(media.path)
        yield "first bytes", str(media.path), digest(first_bytes(media.path))


@gc_paused()
def program_of(build: Build, sources: Sequence[Source]) -> Program:
    """A build's story, checked again from the text that it holds, whatever its files now say."""
    packages = [built_in_package()]
    for declared, home in zip(build["story"]["packages"][1:], build["homes"], strict=True):
        package = Package(declared["name"], Home(Path(home)))
        package.uses = [packages[used] for used in declared["uses"]]
        for file in declared["files"]:
            package.files.append(tree := parse_file(sources[file], tests=False))
            package.paths[tree.source] = Path(build["paths"][file])
        packages.append(package)
    return check_program(Program(packages))


def snippet_compiler(program: Program, linked: LinkedStory) -> SnippetCompiler:
    return partial(compile_snippet, Numbering(program), linked)


def compile_snippet(
    numbering: Numbering, linked: LinkedStory, text: str, sort: SnippetSort
) -> Routine:
    routine = check_snippet(numbering.program, text, statement=sort != "expression")
    try:
        if sort == "assignment" and [*map(type, routine.body)] != [nodes.Assign]:
            raise ChoiceError(f"`{text}` is not an assignment, such as `gold = 2`.")
        declared = routines.declaration(numbering, routine, routine.name)
        return linked.add_snippet(declared, routines.body(numbering, routine), routine.span.source)
    finally:
        numbering.program.forget(routine.walk())  # or an editor would find its names
