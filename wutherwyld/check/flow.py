"""Finds the blocks under a statement, and whether play can reach the end of a block."""

from collections.abc import Iterator

from wutherwyld.check.program import Program
from wutherwyld.syntax import nodes


def blocks_in(statement: nodes.Statement) -> list[nodes.Body]:
    """The blocks directly under a statement."""
    match statement:
        case nodes.If():
            return [branch.body for branch in statement.branches]
        case nodes.Match():
            return [arm.body for arm in statement.arms]
        case nodes.Menu():
            fallback = [statement.fallback.body] if statement.fallback else []
            return [option.body for option in statement.options] + fallback
        case nodes.While() | nodes.For() | nodes.Skipped() | nodes.Armless():
            return [statement.body]
    return []


def statements_in(body: nodes.Body) -> Iterator[nodes.Statement]:
    """A block's statements, at every depth."""
    for statement in body:
        yield statement
        for block in blocks_in(statement):
            yield from statements_in(block)


def breaks_of(body: nodes.Body) -> Iterator[nodes.Break]:
    """The `break`s that leave the loop whose block this is."""
    for statement in body:
        if isinstance(statement, nodes.Break):
            yield statement
        elif not isinstance(statement, nodes.While | nodes.For):
            for block in blocks_in(statement):
                yield from breaks_of(block)


def stops(statement: nodes.Statement, program: Program) -> bool:
    """Whether the line after this statement can never be reached from it."""
    match statement:
        case nodes.Return() | nodes.End() | nodes.Break() | nodes.Skipped() | nodes.Armless():
            return True
        case nodes.Move():
            return True
        case nodes.While(test=nodes.Constant(value=True)):
            return not any(breaks_of(statement.body))
    if not takes_a_branch(statement, program):
        return False
    return all(block_stops(block, program) for block in blocks_in(statement))


def takes_a_branch(statement: nodes.Statement, program: Program) -> bool:
    """Whether one of a statement's blocks is sure to run."""
    match statement:
        case nodes.If():
            last = statement.branches[-1].test
            return last is None or isinstance(last, nodes.Garbled)
        case nodes.Match():
            return statement in program.exhaustive
    return isinstance(statement, nodes.Menu)


def block_stops(body: nodes.Body, program: Program) -> bool:
    return any(stops(statement, program) for statement in body)
