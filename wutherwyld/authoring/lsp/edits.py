"""What a rename gives: edits, or a refusal."""

from typing import NamedTuple

from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.diagnostics.source import SourceRange


class Refusal(Error):
    """Why a rename cannot be made, for the editor to show."""


class Edit(NamedTuple):
    span: SourceRange
    text: str
