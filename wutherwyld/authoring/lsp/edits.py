"""What a rename gives: edits, or a refusal."""

from typing import NamedTuple

from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.diagnostics.source import Span


class Refusal(Error):
    """Why a rename cannot be made, for the editor to show."""


class Edit(NamedTuple):
    span: Span
    text: str
