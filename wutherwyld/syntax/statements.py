"""Reads the lines of a body into statements."""

import re

from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Mistake
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.syntax import mistakes, nodes
from wutherwyld.syntax.bare_prose import bare_prose, is_sentence
from wutherwyld.syntax.branch_values import as_printed
from wutherwyld.syntax.expressions import Fragment, read_text
from wutherwyld.syntax.grammar import Context, Parsed
from wutherwyld.syntax.lines import Line
from wutherwyld.syntax.reader import NOT_A_BRANCH, Lines, Reader
from wutherwyld.syntax.scan import bracket_end

_SPACE = re.compile(r"\s*")
_ELSE = re.compile(r"el(se|if)\b")
_TAKES_A_BODY = re.compile(r"(while|for|on|procedure|test|panel|elif|else)\b")
_OPENS_A_BLOCK = re.compile(r"(if|elif|while|for|match)\b")
_ARM = re.compile(r"\w+(?:, *\w+)*:")
_LIST_METHODS = {"append": "+=", "add": "+=", "push": "+=", "remove": "-="}
_MEMBER_HINTS = {
    "setting": "Fields are set at the top of a thing's block. To assign, write `=`.",
    "part": "A part goes directly in a thing's or a kind's block, after the body.",
}


class StatementReader(Reader):
    def body(self, block: list[Line], context: Context) -> nodes.Body:
        lines = Lines(block)
        return [self.statement(line, lines, context) for line in lines]

    def statement(self, line: Line, rest: Lines, context: Context) -> nodes.Statement:
        """The statement that begins at `line`, taking from `rest` what else belongs to it."""
        if line.marker in ("?", "*"):
            return self._menu(line, rest, context)
        if line.marker:
            return self._show(line, rest)
        if self.source.text.startswith(("if ", "if("), line.start):
            return self._if(line, rest, context)
        try:
            return self._code(self.parse(line, context), line, rest, context)
        except Mistake as mistake:
            return self.skip(line, rest, mistake, context)

    def skip(self, line: Line, rest: Lines, mistake: Mistake, context: Context) -> nodes.Skipped:
        """Report a bad line, and read what can still be read of its block."""
        self.report(mistake)
        if mistake.code == Code.BARE_PROSE:
            self._skip_sentence(line, rest)
        if mistake.code != Code.BARE_PROSE or self.code(line)[0].islower():
            self.doubt(line.start, line.end)
        body = []
        if _TAKES_A_BODY.match(self.code(line)):
            body = self.body(line.children, context)
        elif line.children:
            self.doubt(line.end, line.last)
        if line.children:
            body += self._else_blocks_after(rest, context)
        return nodes.Skipped(self.span(line), body)

    def _skip_sentence(self, line: Line, rest: Lines) -> None:
        """Skip the rest of a sentence with no marker, so that it is reported once."""
        while self.code(line)[-1] not in '.!?…"”' and (more := rest.peek()):
            if more.marker or more.after_blank or not is_sentence(self.code(more)):
                break
            line = rest.take()

    def _else_blocks_after(self, rest: Lines, context: Context) -> nodes.Body:
        """The `else` blocks after a bad line, which may have been meant as their `if`."""
        found: nodes.Body = []
        while self._else_follows(rest):
            line = rest.take()
            found.append(nodes.Skipped(self.span(line), self.body(line.children, context)))
        return found

    def _code(self, code: Fragment, line: Line, rest: Lines, context: Context) -> nodes.Statement:
        span, rule, parts = self.span(line), code.tree.data, code.tree.children
        match rule:
            case "do" | "branch":
                callee = code.expression(parts[0])
                if not isinstance(callee, nodes.Name):
                    _check_callee(callee, line, alone=len(parts) == 1)
                arguments = code.arguments(parts[1:])
                last = arguments[-1] if arguments else callee
                call = nodes.Call(callee.span.to(last.span), callee, arguments)
                if rule == "do" and not line.children:
                    return nodes.Do(span, call)
                if rule == "branch" or self.code(line.children[0]).endswith(":"):
                    return self._branching_call(call, line, rest, context)
                statement: nodes.Statement = nodes.Do(span, call)
            case "match":
                subject = code.expression(parts[0])
                arms = self.block(line, "Indent its branches below it.") or self._unindented_arms(
                    rest
                )
                return nodes.Match(span, subject, self._arms(arms, context))
            case "while":
                test = code.expression(parts[0])
                return nodes.While(span, test, self._body_of(line, context))
            case "for":
                items = code.expression(parts[1])
                return nodes.For(span, code.name(parts[0]), items, self._body_of(line, context))
            case "if":
                return self._if(line, rest, context)
            case "elif" | "else":
                message = f"This `{rule}` follows no `if`."
                hint = "Line it up with its `if`, with nothing else between them at that indent."
                raise Mistake(Code.MISPLACED, line.start, line.start + 4, message, hint)
            case "setting" | "part":
                message = "This does not belong among statements."
                raise Mistake(Code.MISPLACED, line.start, line.end, message, _MEMBER_HINTS[rule])
            case _:
                statement = _simple(code, span, rule, parts)
        if line.children:
            rest.insert(self.strays(line))
        return statement

    def _branching_call(
        self, call: nodes.Call, line: Line, rest: Lines, context: Context
    ) -> nodes.Statement:
        if line.children and not any(map(self._may_be_an_arm, line.children)):
            body = self.body(line.children, context) + self._else_blocks_after(rest, context)
            self.armless.append(self.span(line))
            return nodes.Armless(self.span(line), call, body)
        arms = self.optional_block(line) or self._unindented_arms(rest)
        return nodes.Match(self.span(line), call, self._arms(arms, context))

    def _may_be_an_arm(self, line: Line) -> bool:
        if line.marker or _OPENS_A_BLOCK.match(self.source.text, line.start):
            return False
        return bool(line.children) or ":" in self.code(line).partition('"')[0]

    def _unindented_arms(self, rest: Lines) -> list[Line]:
        arms = []
        while (line := rest.peek()) and _ARM.fullmatch(self.code(line)):
            arms.append(rest.take())
        return arms

    def _body_of(self, line: Line, context: Context) -> nodes.Body:
        return self.body(self.block(line), context) or [nodes.Skipped(self.span(line), [])]

    def _if(self, line: Line, rest: Lines, context: Context) -> nodes.If:
        branches = [self._branch(line, context)]
        while branches[-1].test and self._else_follows(rest):
            branches.append(self._branch(rest.take(), context))
        return nodes.If(self.span(line), branches)

    def _else_follows(self, rest: Lines) -> bool:
        line = rest.peek()
        return line is not None and _ELSE.match(self.source.text, line.start) is not None

    def _branch(self, line: Line, context: Context) -> nodes.Branch:
        span = self.span(line)
        try:
            code = self.parse(line, context)
            test = code.expression(code.tree.children[0]) if code.tree.data != "else" else None
        except Mistake as mistake:
            self.report(mistake)
            body = [nodes.Skipped(span, []), *self.body(line.children, context)]
            return nodes.Branch(span, nodes.Garbled(span), body)
        return nodes.Branch(span, test, self._body_of(line, context))

    def _arms(self, lines: list[Line], context: Context) -> list[nodes.Arm]:
        arms = []
        for line in lines:
            span = self.span(line)
            try:
                if line.marker:
                    raise Mistake(Code.MISPLACED, line.start, line.end, *NOT_A_BRANCH)
                code = self.parse(line, Context.ARM)
                values = [*map(as_printed, code.expressions(code.tree.children))]
                arms.append(nodes.Arm(span, values, self._body_of(line, context)))
            except Mistake as mistake:
                follows_another = arms and arms[-1].values and _garbled(arms[-1].values[0])
                if not (follows_another and mistake.code == Code.MISPLACED):
                    self.report(mistake)
                arms.append(nodes.Arm(span, [nodes.Garbled(span)], [nodes.Skipped(span, [])]))
        return arms

    def _show(self, line: Line, rest: Lines) -> nodes.Statement:
        if line.children:
            rest.insert(self.strays(line))
        if line.marker == "|":
            span = self.span(line)
            return nodes.Show(span, "line", self._text(span, [(line.start + 2, line.end)]))
        if line.marker == "||":
            span, typed = self.span(line), (line.start + 3, line.end)
            return nodes.Show(span, "line", self._text(span, [typed], raw=True))
        more_of_the_last = line.marker == ">>"
        stretches = [self._after(line.start + 1 + more_of_the_last, line)]
        if more_of_the_last and line.end == line.start + 2:
            hint = "Write the words that carry on the last paragraph, or remove the line."
            self.error(Code.SYNTAX, line, "Nothing follows this `>>`.", hint)
        if line.marker == "!":
            return nodes.Show(self.span(line), "note", self._text(self.span(line), stretches))
        if _is_bare(line):
            return nodes.Pass(self.span(line))
        while (more := rest.peek()) and more.marker == ">" and not more.after_blank:
            rest.take()
            rest.insert(self.strays(more))
            if _is_bare(more):
                break
            stretches.append(self._after(more.start + 1, more))
        span = SourceRange(self.source, line.start, stretches[-1][1])
        return nodes.Show(
            span, "more" if more_of_the_last else "prose", self._text(span, stretches)
        )

    def _after(self, offset: int, line: Line) -> tuple[int, int]:
        space = _SPACE.match(self.source.text, offset, line.end)
        return space.end() if space else offset, line.end

    def _text(
        self, span: SourceRange, stretches: list[tuple[int, int]], raw: bool = False
    ) -> nodes.Text:
        try:
            return read_text(span, stretches, raw=raw)
        except Mistake as mistake:
            self.report(mistake)
            # Each later line of the paragraph is read by itself, for its own mistakes.
            later = [s for s in stretches if s[0] > mistake.end and mistake.code != Code.TOO_LARGE]
            pieces = [piece for stretch in later for piece in self._text(span, [stretch]).pieces]
            return nodes.Text(span, [nodes.Garbled(span), *pieces])

    def _menu(self, line: Line, rest: Lines, context: Context) -> nodes.Statement:
        menu = nodes.Menu(self.span(line), None, False, [], None)
        if line.marker == "*":
            rest.insert([line])
        else:
            start = self._after(line.start + 1, line)[0]
            if self.source.text.startswith("[routine]", start, line.end):
                menu.routine, start = True, start + len("[routine]")
            elif self.source.text.startswith("[", start, line.end):
                hint = "Write \\[ for a bracket."
                self.error(Code.UNKNOWN_TAG, line, "A question's only tag is [routine].", hint)
            if start < line.end:
                menu.question = self._text(menu.span, [self._after(start, line)])
            rest.insert(self.strays(line))
        while (option := rest.peek()) and option.marker == "*":
            menu.options.append(self._option(rest.take(), context))
        if not menu.options:
            if not ((following := rest.peek()) and self._is_a_mistyped_option(following)):
                hint = "Put its options straight after it, each starting with *."
                self.error(Code.MISSING_BLOCK, line, "This question has no options.", hint)
            return nodes.Skipped(menu.span, [])
        if (after := rest.peek()) and self.code(after).startswith("else"):
            if self._else_follows(rest):
                menu.fallback = self._branch(rest.take(), context)
        return menu

    def _is_a_mistyped_option(self, line: Line) -> bool:
        """Whether this has lost its * or the space after it, which is reported by itself."""
        code = self.code(line)
        # Sound code can read like a sentence too, but it never has a block without a colon.
        astray = bool(line.children) and not line.marker and not code.endswith(":")
        return code.startswith("*") or (astray and is_sentence(code))

    def _option(self, line: Line, context: Context) -> nodes.Option:
        span, text = self.span(line), self.source.text
        tags: list[nodes.Tag] = []
        at = self._after(line.start + 1, line)[0]
        try:
            while text.startswith("[", at, line.end):
                if len(tags) == limits.LOOPS:
                    message = f"An option takes at most {limits.LOOPS} tags."
                    raise Mistake(Code.TOO_DEEP, at, at + 1, message, "Join conditions with `and`.")
                end = bracket_end(text, at, line.end)
                tag = self._tag(SourceRange(self.source, at, end))
                if isinstance(tag, nodes.As) and nodes.As in map(type, tags):
                    raise Mistake(Code.SYNTAX, at, end, "An option has one name.", "Remove this.")
                tags.append(tag)
                at = self._after(end, line)[0]
            if at == line.end:
                message, hint = "This option has no label.", "Write what the player picks."
                raise Mistake(Code.SYNTAX, line.start, line.end, message, hint)
            label = self._text(SourceRange(self.source, at, line.end), [(at, line.end)])
        except Mistake as mistake:
            self.report(mistake)
            self.doubt(at, line.end)
            label = nodes.Text(span, [nodes.Garbled(span)])
        return nodes.Option(span, tags, label, self.body(line.children, context))

    def _tag(self, span: SourceRange) -> nodes.Tag:
        code = Fragment(self.source, span.start + 1, span.text[1:-1], Context.TAG)
        match code.tree.data:
            case "once":
                return nodes.Once(span)
            case "as":
                return nodes.As(span, code.name(code.tree.children[0]))
            case "pay":
                return nodes.Pay(span, *code.expressions(code.tree.children))
            case "no_odds":
                return nodes.NoOdds(span)
            case "needs" if code.tree.children[1] is None:
                message = "This does not say what to tell the player while the option is locked."
                hint = f'Add the reason: `{span.text[:-1]}, "a key"]`.'
                raise Mistake(Code.SYNTAX, span.start, span.end, message, hint)
            case "needs":
                return nodes.Needs(span, *code.expressions(code.tree.children))
            case "routine":
                message, hint = "[routine] belongs on a question.", "Write `? [routine] ...`."
                raise Mistake(Code.UNKNOWN_TAG, span.start, span.end, message, hint)
        tag = code.clause(code.tree)
        tag.span = span
        return tag


def _simple(code: Fragment, span: SourceRange, rule: str, parts: list[Parsed]) -> nodes.Statement:
    """A statement that has no block."""
    match rule:
        case "let":
            name, written, value = parts
            return nodes.Let(span, code.name(name), code.type(written), code.expression(value))
        case "assign":
            target, sign, value = parts
            return nodes.Assign(span, code.expression(target), sign.value, code.expression(value))
        case "return":
            return nodes.Return(span, code.optional(parts[0]))
        case "play":
            return nodes.Play(span, code.expression(parts[0]))
        case "end":
            return nodes.End(span, code.expression(parts[0]))
        case "break":
            return nodes.Break(span)
        case "seed" | "choose" | "expect":
            return nodes.Direction(span, rule, code.expressions(parts))
        case "script":
            return nodes.Direction(span, "dice", code.expressions(parts))
    return nodes.Pass(span)


def _check_callee(callee: nodes.Expression, line: Line, alone: bool) -> None:
    """Refuse a line that only happens to have the shape of a call."""
    code = callee.span.source.text[line.start : line.end]
    if code[0] in '"0123456789' and not code.isdigit():
        listed = mistakes.in_whole_line(code, "statement")
        raise listed.moved(line.start) if listed else bare_prose(line.start, line.end)
    if isinstance(callee, nodes.Call) and alone:
        called = callee.callee.span.text
        arguments = ", ".join(argument.span.text for argument in callee.arguments)
        message = "On a line of its own, a call has no brackets."
        hint = f"Write `{f'{called} {arguments}'.strip()}`."
        owner, _, method = called.rpartition(".")
        if method in _LIST_METHODS:
            hint += f" If `{owner}` is a list, write `{owner} {_LIST_METHODS[method]} {arguments}`."
        raise Mistake(Code.SYNTAX, callee.callee.span.end, callee.span.end, message, hint)


def _is_bare(line: Line) -> bool:
    return line.end == line.start + 1


def _garbled(value: nodes.Expression) -> bool:
    return isinstance(value, nodes.Garbled)
