"""Reads the faces of real dice, as they are printed and as people type them."""

import re

from wutherwyld import Roll
from wutherwyld.session.matching import number_in, visible

_PIPS = {ord(face): f" {n} " for n, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)}
_BETWEEN = re.compile(r"[\s,;/&+，、]+|(?<=\d)[-–](?=\d)|\band\b", re.IGNORECASE)
_FUDGE = {"-": -1, "-1": -1, "0": 0, "+": 1, "+1": 1, "1": 1}
_ZERO_IS_HIGHEST = (10, 100)


def faces_in(line: str, roll: Roll) -> tuple[int, ...]:
    """The faces on a line, or none unless it is plainly one possible roll."""
    line = visible(line).strip()
    if roll.sides == 0:
        fudged = _fudge_faces(line)
        return fudged if len(fudged) == roll.dice else ()
    # Many dice print a stop after 6 and 9.
    words = [word.removesuffix(".") for word in _BETWEEN.split(line.translate(_PIPS).strip("()[]"))]
    words = [word for word in words if word]
    if not all(number_in(word) is not None for word in words):
        return ()
    if len(words) == 1 and len(words[0]) == roll.dice and roll.sides <= 10:
        # "35" is a 3 and a 5, but "11" may be the total.
        if not roll.dice <= int(words[0]) <= roll.dice * roll.sides:
            words = list(words[0])
    faces = [int(word) for word in words]
    if roll == (1, 100) and [len(word) for word in words] == [2, 1] and faces[0] % 10 == 0:
        faces = [sum(faces)]  # a tens die and a units die
    if roll.sides in _ZERO_IS_HIGHEST:
        faces = [face or roll.sides for face in faces]
    possible = len(faces) == roll.dice and all(1 <= face <= roll.sides for face in faces)
    return tuple(faces) if possible else ()


def _fudge_faces(line: str) -> tuple[int, ...]:
    """Their signs, or their values."""
    marks = re.findall(r"[-+]?1|[^\s,]", re.sub("[−–]", "-", line))
    return tuple(_FUDGE[mark] for mark in marks) if set(marks) <= _FUDGE.keys() else ()
