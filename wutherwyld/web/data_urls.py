"""A picture, a sound or a font as a URL that holds the whole file."""

import base64
from pathlib import Path

from wutherwyld.project.media import MEDIA_TYPES


def data_url(path: Path) -> str:
    content = base64.b64encode(path.read_bytes()).decode()
    return f"data:{MEDIA_TYPES[path.suffix.lower()]};base64,{content}"
