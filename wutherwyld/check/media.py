"""Checks the path given to `picture`, `sound` or `cover`."""

from wutherwyld.check.program import Media
from wutherwyld.check.report import Report
from wutherwyld.check.symbols import Package
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.project.media import Refusal, locate_media
from wutherwyld.project.media_contents import damage
from wutherwyld.syntax import nodes


def find_media(
    sort: str, node: nodes.Expression, package: Package, report: Report, advice: str = ""
) -> Media | None:
    """The file that a string names, or else None, with an error whose hint ends in `advice`."""
    beside = package.paths.get(node.span.source)
    if beside is None or package.home is None:
        refusal = Refusal(f"Only a story's file can name a {sort}.", "Put this in a scene.")
    elif not isinstance(node, nodes.Text) or not all(isinstance(p, str) for p in node.pieces):
        hint = "Write the whole path in quotes. To choose between files, use `if`."
        refusal = Refusal(f"The path of a {sort} must be known before play.", hint)
    else:
        # Read as typed, so that a star is no emphasis and a backslash no escape.
        written = node.span.text.partition('"')[2].rpartition('"')[0]
        found = locate_media(sort, written, beside, package.home)
        if not isinstance(found, Refusal):
            # Not an error, since a terminal can play without it. Nor a lint, so `publish` says so.
            if fault := damage(sort, found.path):
                warning = Diagnostic(Code.BROKEN_MEDIA, node.span, *fault, "warning")
                report.program.diagnostics.append(warning)
            return Media(found.path, found.name, package, node.span, sort, written, beside)
        refusal = found
    report.error(Code.BAD_MEDIA, node.span, refusal.message, refusal.hint + advice)
    return None
