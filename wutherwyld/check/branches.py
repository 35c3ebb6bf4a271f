"""Checks the branches of a match: their types, and that none is missing or repeated."""

from wutherwyld.check import hints
from wutherwyld.check.expressions import ExpressionChecker
from wutherwyld.check.report import listed
from wutherwyld.check.symbols import Enum, EnumMember, Thing
from wutherwyld.check.types import BOOL, ListType, Type, common, described, is_unknown
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes


def check_arms(checker: ExpressionChecker, match: nodes.Match, subject: Type) -> None:
    covered: dict[object, nodes.Node] = {}
    otherwise: nodes.Arm | None = None
    sound = not is_unknown(subject) and bool(match.arms)
    for arm in match.arms:
        if otherwise:
            message = f"The `else` on line {otherwise.span.line} has taken everything already."
            checker.error(Code.REPEATED_BRANCH, arm, message, "Put `else` last.")
        elif not arm.values:
            otherwise = arm
        for value in arm.values:
            sound &= _check_value(checker, value, subject)
            for item in value.items if isinstance(value, nodes.ListOf) else [value]:
                key = _constant(checker, item)
                if key is not None and (earlier := covered.setdefault(key, item)) is not item:
                    message = f"`{item.span.text}` already has a branch, on line"
                    checker.error(
                        Code.REPEATED_BRANCH, item, f"{message} {earlier.span.line}.", "Remove one."
                    )
                    sound = False
    cases = subject.members if isinstance(subject, Enum) else (True, False)
    lacking = [str(case) for case in cases if case not in covered]
    if otherwise or not sound or isinstance(subject, Enum) or (subject is BOOL and not lacking):
        checker.program.exhaustive.add(match)
    if sound and lacking and not otherwise and isinstance(subject, Enum):
        hint = f"Add `{lacking[0]}:` with what happens then, list it with another, or add `else:`."
        message = f"There is no branch for {listed(lacking, 'or')}."
        checker.error(Code.MISSING_BRANCH, match, message, hint)


def _check_value(checker: ExpressionChecker, value: nodes.Expression, subject: Type) -> bool:
    if isinstance(subject, Enum) and isinstance(value, nodes.Name):
        if not (checker.local(value.name) or checker.package.find(value.name)):
            names = [member.name for member in subject.members]
            message = f"`{value.name}` is not {described(subject)}."
            hint = f"The branches are {listed(names)}."
            checker.report.unknown(Code.UNKNOWN_NAME, value, message, names, hint)
            return False
    if isinstance(value, nodes.Logic) and subject is not BOOL:
        hint = f"Write `{', '.join(operand.span.text for operand in value.operands)}:`."
        checker.error(Code.SYNTAX, value, "A branch's values are joined by commas.", hint)
        return False
    given = checker.purely("a branch's value", checker.check, value)
    if given is subject:
        return not is_unknown(given)
    if common(subject, given) is None:
        if isinstance(given, ListType) and common(subject, given.item) is not None:
            return True
        message = f"This is {described(given)}, but the branches are for {described(subject)}."
        hint = hints.for_type(given, subject, value, checker.package)
        checker.error(
            Code.WRONG_TYPE, value, message, "For a condition, use `if`." if given is BOOL else hint
        )
        return False
    return not is_unknown(given)


def _constant(checker: ExpressionChecker, value: nodes.Expression) -> object:
    """What a branch's value is, if that is plain to see."""
    if isinstance(value, nodes.Constant):
        return value.value
    if isinstance(value, nodes.Name):
        symbol = checker.program.meaning.get(value)
        return symbol if isinstance(symbol, (EnumMember, Thing)) else None
    return value.span.text if isinstance(value, (nodes.Text, nodes.Range)) else None
