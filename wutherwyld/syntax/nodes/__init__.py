"""The tree of a story file.

Nodes compare by identity and never change once their file is parsed, so later layers keep
what they learn in tables keyed by node, and an unchanged file is never parsed twice.
A statement's or a declaration's span is its own line, without the block below it.
"""

# ruff: noqa: F403
from wutherwyld.syntax.nodes.base import *
from wutherwyld.syntax.nodes.declarations import *
from wutherwyld.syntax.nodes.expressions import *
from wutherwyld.syntax.nodes.statements import *
