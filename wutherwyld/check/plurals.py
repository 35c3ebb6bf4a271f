"""Checks that each `plural` gives as many forms as its language has."""

from wutherwyld.check.builtins import FUNCTIONS
from wutherwyld.check.report import Report
from wutherwyld.check.title_page import language_of
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes
from wutherwyld.text.languages import ENGLISH_PLURALS, PluralRule, plural_examples, usual_plurals


def check_plurals(report: Report) -> None:
    program = report.program
    while program.plural_calls:
        call, package = program.plural_calls.popitem()
        # A used story that names no language is in English, unless its forms show otherwise.
        assumed = "" if len(call.arguments) == 3 else program.title_page.language
        check_plural(call, usual_plurals(language_of(package, report) or assumed), report)


def check_plural(call: nodes.Call, rule: PluralRule, report: Report) -> None:
    report.program.plural_rules[call] = rule
    if len(call.arguments) != len(rule.forms) + 1:
        message = f"`plural` takes {len(rule.forms) + 1} arguments, not {len(call.arguments)}."
        report.error(Code.ARGUMENTS, call.span, message, f"Write `{plural_example(rule)}`.")


def plural_example(rule: PluralRule) -> str:
    if rule == ENGLISH_PLURALS:
        return FUNCTIONS["plural"].form
    forms = ", ".join(f'"FORM FOR {number}"' for number in plural_examples(rule.table))
    return f"plural(NUMBER, {forms})"
