"""A story on its way out, as a page, and on its way in, as a zip."""

import base64
import io
import zipfile
import zlib
from pathlib import PurePosixPath

from wutherwyld.diagnostics.diagnostic import Error, StoryError
from wutherwyld.editor.engine.manuscript import Json, Manuscript
from wutherwyld.editor.file_names import is_story_part, is_text
from wutherwyld.loading.from_source import build_story
from wutherwyld.project.encodings import decode, line_end
from wutherwyld.project.files import composed

MOST_MEGABYTES, MOST_FILES = 50, 2_000
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


def publish(manuscript: Manuscript) -> Json:
    from wutherwyld.web.publish import PAGE_FILE, page_of

    manuscript.refuse_errors()
    page = page_of(build_story(manuscript.home, texts=manuscript.texts))
    warnings = [str(warning).replace("warning: ", "") for warning in page.warnings]
    html = PAGE_FILE.sealed(page.html).decode()
    return {"name": f"{page.name}.html", "html": html, "warnings": warnings}


def unpack(_: Manuscript, name: str, data: str) -> Json:
    """The files of a zip, or a story that is one file. `data` and each file's bytes are base64."""
    given = base64.b64decode(data)
    files = {"main.wyld": given} if name.lower().endswith(".wyld") else _unzipped(name, given)
    kept = {file: content for file, content in files.items() if is_story_part(file)}
    return {
        "files": [_stored(file, content) for file, content in kept.items()],
        "leftOut": sorted(files.keys() - kept.keys()),
    }


def _unzipped(name: str, data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {_path(m): m for m in archive.infolist() if not m.is_dir()}
            members = {path: m for path, m in members.items() if not _is_litter(path)}
            _check(name, [*members.values()])
            top = _story_folder(name, [*members])
            return {
                (path.relative_to(top) if path.is_relative_to(top) else ".." / path).as_posix(): (
                    archive.read(member)
                )
                for path, member in members.items()
            }
    except _DAMAGED:
        raise Error(f"{name} is not a zip, or it is damaged or cut short.") from None


def _path(member: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath(composed(member.filename.replace("\\", "/")))


def _is_litter(path: PurePosixPath) -> bool:
    return any(part == "__MACOSX" or (part[0] == "." and part != "..") for part in path.parts)


def _check(name: str, members: list[zipfile.ZipInfo]) -> None:
    if sum(member.file_size for member in members) > MOST_MEGABYTES * 1_000_000:
        raise Error(f"{name} holds more than {MOST_MEGABYTES} MB, which is the most for a story.")
    if len(members) > MOST_FILES:
        raise Error(f"{name} holds more than {MOST_FILES:,} files, which is the most for a story.")
    if any(member.flag_bits & 1 for member in members):
        raise Error(f"{name} has a password. Zip the story again without one.")


def _story_folder(name: str, paths: list[PurePosixPath]) -> PurePosixPath:
    folders = [path.parent for path in paths if path.name.lower() == "main.wyld"]
    outermost = [each for each in folders if not any(other in each.parents for other in folders)]
    if len(outermost) != 1:
        what = "more than one story" if outermost else "no main.wyld"
        raise Error(f"{name} holds {what}. Zip one story's folder by itself.")
    return outermost[0]


def _stored(name: str, data: bytes) -> Json:
    """Its bytes are kept beside its text, so that a file that is not edited goes out as it came."""
    stored: Json = {"name": name, "bytes": base64.b64encode(data).decode()}
    if is_text(name):
        try:
            source, _ = decode(data, name)
        except StoryError as error:
            raise Error(f"{name}: {error.diagnostics[0].message}") from None
        stored |= {"text": source.text, "lineEnd": line_end(data, source)}
    return stored
