"""Reads a whole file into declarations."""

import re
from collections.abc import Sequence
from contextlib import suppress

from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, Mistake
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.syntax import nodes
from wutherwyld.syntax.expressions import Fragment
from wutherwyld.syntax.grammar import Context, Parsed
from wutherwyld.syntax.lines import Line, split_lines
from wutherwyld.syntax.reader import GaveUp, Lines
from wutherwyld.syntax.recovery.follow_on_errors import doubt_shape, drop_follow_on_errors
from wutherwyld.syntax.recovery.realign import Slip, slips_in
from wutherwyld.syntax.scan import WORD
from wutherwyld.syntax.statements import StatementReader
from wutherwyld.text.emphasis import unmarked

_ADDED = re.compile(r"added\s+(var|def|on)\s+\w")
_MEMBER = re.compile(rf"(var|def)\s+[^\s=+.:-]|{_ADDED.pattern}|on\s|[^\s:\"]+\s*:\s*\S")
_RENAMING = re.compile(rf"renamed\s+{WORD}(\.|\s+to\b)")
_ANYTIME = re.compile(r"anytime\s*:?")
_ROW = re.compile(r"-?[0-9]")
_TEST = re.compile(r'test\s+"')


def parse_file(source: Source, *, tests: bool = True) -> nodes.File:
    """A file's tree and its syntax errors. Leaving its tests unread makes play start sooner."""
    reader = _FileReader(source, tests)
    if not reader.file.incomplete:
        slips = slips_in(source, reader.faults, lambda other: _FileReader(other, tests).faults)
        if slips:
            reader = _FileReader(source, tests, slips)
    reader.keep_one_message_each()
    return reader.file


def parse_statements(source: Source) -> tuple[nodes.Body, list[Diagnostic]]:
    """Lines typed outside any file, read as a test's would be."""
    layout = split_lines(source)
    reader, body = StatementReader(layout), []
    with suppress(GaveUp):
        for mistake in layout.mistakes:
            reader.report(mistake)
        body = reader.body(layout.lines, Context.TEST)
    return body, reader.file.diagnostics


class _FileReader(StatementReader):
    def __init__(self, source: Source, tests: bool, slips: Sequence[Slip] = ()) -> None:
        layout = split_lines(source, {slip.start: slip.indent for slip in slips})
        super().__init__(layout)
        self._slips = slips
        self._top, self._misfits = layout.lines, layout.mistakes
        self.file.incomplete = bool(self._misfits) and not self._top
        with suppress(GaveUp):
            for mistake in self._misfits:
                self.report(mistake)
            self._read(tests)

    @property
    def faults(self) -> list[Diagnostic]:
        """The syntax errors, and the calls without branches that the checker will report."""
        return self.file.diagnostics + [Diagnostic(Code.MISPLACED, s, "") for s in self.armless]

    def keep_one_message_each(self) -> None:
        if 0 < len(self.file.diagnostics) <= limits.MISTAKES:
            drop_follow_on_errors(
                self.file, self._top, {mistake.start for mistake in self._misfits}
            )
        for slip in self._slips:
            self.file.diagnostics.append(slip.fault)
            doubt_shape(self.file, slip.around)

    def _read(self, tests: bool) -> None:
        lines, unindented = Lines(self._top), False
        for line in lines:
            if not tests and _TEST.match(self.source.text, line.start):
                continue
            try:
                self.file.declarations.append(self._declaration(line, lines))
                unindented = not line.children and self.code(line).endswith(":")
            except Mistake as mistake:
                self.file.incomplete |= self.code(line).startswith("use ")
                if mistake.code == Code.NOT_TEXT:  # so no other line is worth a message
                    self.report(mistake)
                    self.file.incomplete = True
                    return
                # A block that lost its indent is one mistake, however long it is.
                was_unindented, unindented = unindented, mistake.code == Code.MISPLACED
                if was_unindented and unindented:
                    self.doubt(line.start, line.last)
                else:
                    self.skip(line, lines, mistake, Context.TEST)

    def _declaration(self, line: Line, rest: Lines) -> nodes.Node:
        if line.marker:
            hint = "Indent it under the scene that it belongs to."
            raise Mistake(Code.MISPLACED, line.start, line.end, "This is outside any scene.", hint)
        if _ANYTIME.fullmatch(self.code(line)):
            return self._anytime(line)
        renaming = _RENAMING.match(self.source.text, line.start, line.end)
        code = self.parse(line, Context.RENAMING if renaming else Context.DECLARATION)
        span, rule, parts = self.span(line), code.tree.data, code.tree.children
        match rule:
            case "thing":
                return self._thing(code, line)
            case "kind":
                parent = None if parts[1] is None else code.name(parts[1])
                return nodes.Kind(span, code.name(parts[0]), parent, self._block(line))
            case "amend_thing":
                title = code.title(parts[1])
                if not (title or line.children):
                    message = "This amends nothing."
                    hint = "Give a title in quotes, or a colon with the changes indented below."
                    raise Mistake(Code.MISSING_BLOCK, line.start, line.end, message, hint)
                return nodes.AmendThing(span, code.name(parts[0]), title, self._block(line))
            case "amend":
                return nodes.Amend(span, self._definition(code, parts[0], line, rest))
            case "var" | "def" | "procedure":
                return self._definition(code, code.tree, line, rest)
            case "panel":
                body = self._body_of(line, Context.STATEMENT)
                return nodes.Panel(span, code.name(parts[0]), body)
            case "test":
                return nodes.Test(span, _plain(code, parts[0]), self._body_of(line, Context.TEST))
            case "table":
                return self._table(code, line, rest)
            case "use":
                is_path = parts[0].type == "STRING"
                target = _plain(code, parts[0]) if is_path else code.text(parts[0])
                declaration: nodes.Node = nodes.Use(span, target, is_path)
            case "enum":
                declaration = nodes.Enum(span, code.name(parts[0]), [*map(code.name, parts[1:])])
            case "renamed":
                old, new = ([*map(code.name, path.children)] for path in parts)
                declaration = nodes.Renamed(span, old, new)
            case _:
                declaration = nodes.Always(span, code.expression(parts[0]))
        rest.insert(self.strays(line))
        return declaration

    def _anytime(self, line: Line) -> nodes.Anytime:
        self.parse(line, Context.ANYTIME)
        body = self.body(self.block(line, "Indent its options below it."), Context.STATEMENT)
        for statement in body:
            if stray := _not_for_anytime(statement):
                span, hint = stray
                message = "An `anytime` block holds only options."
                self.report(Mistake(Code.MISPLACED, span.start, span.end, message, hint))
                break
        word = self.span(line)._replace(end=line.start + len("anytime"))
        return nodes.Anytime(self.span(line), nodes.Name(word, "anytime"), body)

    def _table(self, code: Fragment, line: Line, rest: Lines) -> nodes.Table:
        name, title, die, kind = code.tree.children
        heading = code.name(name), code.title(title), code.expression(die), code.name(kind)
        table = nodes.Table(self.span(line), *heading, [])
        numbered = any(_ROW.match(self.source.text, child.start) for child in line.children)
        if not numbered and table.kind.name not in ("text", "int"):
            rest.insert(self.strays(line))
            return table
        for row in (rows := Lines(line.children)):
            try:
                parsed = self.parse(row, Context.ROW)
                *numbers, value = parsed.tree.children
                placed = [*map(parsed.rows, numbers)]
                table.rows.append(nodes.TableRow(self.span(row), placed, parsed.expression(value)))
                rows.insert(self.strays(row))
            except Mistake as mistake:
                self.report(mistake)
                self.file.doubtful_names.add(table.name.name)  # so its gap is not reported too
        return table

    def _thing(self, code: Fragment, line: Line) -> nodes.Thing:
        kind, name, title, count, placing = code.tree.children
        copies = None if count is None else code.number(count)
        if copies is not None and not 1 <= copies <= limits.COPIES:
            _, start, end = code.span(count)
            raise Mistake(Code.TOO_LARGE, start, end, f"Copies run from 1 to {limits.COPIES:,}.")
        table, rows = None, []
        if placing is not None:
            table = code.name(placing.children[0])
            rows = [*map(code.rows, placing.children[1:])]
        names = code.name(kind), code.name(name)
        return nodes.Thing(
            self.span(line), *names, code.title(title), copies, table, rows, self._block(line)
        )

    def _block(self, owner: Line) -> nodes.Block:
        block = nodes.Block(self.span(owner), [], [], [])
        lines = Lines(self.optional_block(owner))
        for line in lines:
            if not self._is_member(line):
                if block.parts and not block.body:
                    hint = "A block sets fields, then gives its body, then its parts."
                    self.error(Code.MISPLACED, line, "The body comes before any `on` part.", hint)
                elif block.parts and block.body[-1].span.start < block.parts[-1].span.start:
                    hint = "Indent it under the part, or move it up to join the body."
                    self.error(Code.MISPLACED, line, "This comes after an `on` part.", hint)
                block.body.append(self.statement(line, lines, Context.STATEMENT))
            elif isinstance(member := self._member(line, lines), nodes.Procedure):
                block.parts.append(member)
            elif member and block.body:
                self._late_field(member, line)
            elif member:
                block.fields.append(member)
        return block

    def _is_member(self, line: Line) -> bool:
        return not line.marker and bool(_MEMBER.match(self.source.text, line.start, line.end))

    def _late_field(self, field: nodes.Var | nodes.Def | nodes.Setting, line: Line) -> None:
        name = field.name.name
        in_play = f"If `{name}` is a variable to be changed in play, write `{name} = ...`."
        if not isinstance(field, nodes.Setting):
            in_play = (
                f"For a value that lasts only to the end of the block, write `let {name} = ...`."
            )
        hint = f"Move it to the top of the block. {in_play}"
        self.error(Code.MISPLACED, line, "Fields come before the body.", hint)
        self.doubt(field.name.span.start, field.name.span.end)

    def _member(
        self, line: Line, rest: Lines
    ) -> nodes.Var | nodes.Def | nodes.Procedure | nodes.Setting | None:
        try:
            if _ADDED.match(self.code(line)):
                message, hint = "Wyld has no `added`.", "Delete this word."
                raise Mistake(Code.SYNTAX, line.start, line.start + len("added"), message, hint)
            code = self.parse(line, Context.MEMBER)
            if code.tree.data in ("var", "def", "part"):
                return self._definition(code, code.tree, line, rest)
            if code.tree.data != "setting":
                raise Mistake(Code.SYNTAX, line.start, line.end, "This is not a field or a part.")
            name, value = code.tree.children
            setting = nodes.Setting(self.span(line), code.name(name), code.expression(value))
        except Mistake as mistake:
            self.skip(line, rest, mistake, Context.STATEMENT)
            return None
        rest.insert(self.strays(line))
        return setting

    def _definition(
        self, code: Fragment, tree: Parsed, line: Line, rest: Lines
    ) -> nodes.Var | nodes.Def | nodes.Procedure:
        span = self.span(line)
        if tree.data == "var":
            name, title, written, value = tree.children
            heading = code.name(name), code.title(title), code.type(written)
            return self._var_block(
                nodes.Var(span, *heading, code.expression(value), None, None, None), line
            )
        name, listed, result, *value = (tree if tree.data == "def" else tree.children[0]).children
        signature = code.name(name), _parameters(code, listed), code.type(result)
        if tree.data != "def":
            return nodes.Procedure(span, *signature, self._body_of(line, Context.STATEMENT))
        formula = nodes.Def(span, *signature, code.expression(value[0]))
        rest.insert(self.strays(line))
        return formula

    def _var_block(self, var: nodes.Var, owner: Line) -> nodes.Var:
        lines = Lines(self.optional_block(owner))
        for line in lines:
            member = None
            if self._is_member(line):
                member = self._member(line, lines)
                if member is None:
                    continue
            match member:
                case nodes.Setting(name=nodes.Name(name="spendable")) if not var.spendable:
                    var.spendable = member
                case nodes.Setting(name=nodes.Name(name="price_note")) if not var.price_note:
                    var.price_note = member
                case nodes.Procedure(name=nodes.Name(name="change")) if not var.on_change:
                    var.on_change = member
                case _:
                    message = "A var's block holds one `spendable`, `price_note` and `on change`."
                    self.error(Code.MISPLACED, line, message, "Move or remove this line.")
                    self.doubt(line.start, line.end)
        return var


def _not_for_anytime(statement: nodes.Statement) -> tuple[SourceRange, str] | None:
    """What is out of place in a line directly under `anytime:`, and a hint."""
    match statement:
        case nodes.Skipped():
            return None
        case nodes.Menu() if statement.span.text.startswith("?"):
            return statement.span, "They join other questions, so remove this one."
        case nodes.Menu(fallback=fallback):
            hint = "Remove this. When none of them is on offer, the question is asked without them."
            return (fallback.span, hint) if fallback else None
        case nodes.If() | nodes.For():
            tag = " ".join(statement.span.text.removesuffix(":").split())
            return statement.span, f"Give each option a tag: `* [{tag}] ...`."
    return statement.span, "Indent this under the option that it belongs to."


def _parameters(code: Fragment, tree: Parsed | None) -> list[nodes.Parameter]:
    listed = [] if tree is None else [parameter.children for parameter in tree.children]
    return [
        nodes.Parameter(code.span(name), code.name(name), code.type(written), code.optional(value))
        for name, written, value in listed
    ]


def _plain(code: Fragment, token: Parsed) -> str:
    """A string that is needed before play, and so can insert nothing."""
    text = code.string(token)
    for piece in text.pieces:
        if not isinstance(piece, str):
            hint = "Write \\{ for the bracket itself."
            _, start, end = piece.span
            raise Mistake(Code.SYNTAX, start - 1, end + 1, "Nothing can be inserted here.", hint)
    return unmarked("".join(map(str, text.pieces)))
