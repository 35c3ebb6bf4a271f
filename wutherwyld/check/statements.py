"""Checks the statements of a routine."""

from wutherwyld.check import branches, calls, hints, types
from wutherwyld.check.builtins import Trait, having
from wutherwyld.check.expressions import ExpressionChecker
from wutherwyld.check.report import listed
from wutherwyld.check.symbols import Builtin, Enum, Local, Routine, Variable
from wutherwyld.check.tree import split_target
from wutherwyld.check.types import BOOL, INT, TEXT, UNKNOWN, VOID, ListType, Type, a, described
from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes

_DIRECTIONS = {"seed": INT, "dice": INT, "choose": TEXT, "expect": BOOL}
_MOVES: dict[str | None, type[nodes.Do]] = {"goto": nodes.Goto, "leave": nodes.Leave}


class StatementChecker(ExpressionChecker):
    loops = 0

    def block(self, body: nodes.Body) -> None:
        self.blocks.append({})
        for statement in body:
            self._statement(statement)
            # An editor keeps this tree, and its next check may find a story's own `goto`.
            if isinstance(statement, nodes.Do):
                statement.__class__ = _MOVES.get(
                    self.program.builtin_name(statement.call), nodes.Do
                )
        self.blocks.pop()

    def _statement(self, node: nodes.Statement) -> None:
        match node:
            case nodes.Show():
                self.text(node.text)
            case nodes.Assign():
                self._assign(node)
            case nodes.Let():
                self._let(node)
            case nodes.Do():
                self._do(node.call)
            case nodes.If():
                for branch in node.branches:
                    if branch.test:
                        self.expect(branch.test, BOOL, "a condition")
                    self.block(branch.body)
            case nodes.Match():
                self._match(node)
            case nodes.Menu():
                self._menu(node)
            case nodes.While():
                self.expect(node.test, BOOL, "a condition")
                self._loop(node)
            case nodes.For():
                self.clause(nodes.Each(node.span, node.name, node.items))
                self._loop(node)
                self.blocks.pop()
            case nodes.Return():
                self._return(node)
            case nodes.Play():
                self._pause(node, "play anything")
                self.expect(node.thing, self.program.builtin_kind("thing"), "`play`")
            case nodes.End():
                self._pause(node, "end the game")
                self.expect(node.ending, self.program.builtin_kind("ending"), "`end`")
            case nodes.Break() if not self.loops:
                self.error(
                    Code.MISPLACED,
                    node,
                    "This `break` is in no loop.",
                    "To stop here, write `return`.",
                )
            case nodes.Direction():
                for value in node.values:
                    given = self.check(value)
                    if not (node.word == "choose" and given is INT):  # a place on the menu
                        self.require(given, _DIRECTIONS[node.word], value, f"`{node.word}`")
            case nodes.Skipped() | nodes.Armless():
                if isinstance(node, nodes.Armless):
                    self._armless(node)
                self.loops += 1  # it may have been a loop
                self.block(node.body)
                self.loops -= 1

    def _pause(self, node: nodes.Node, action: str) -> None:
        self.impure(node, action)
        self.routine.pauses = True

    def _loop(self, node: nodes.While | nodes.For) -> None:
        self.loops += 1
        if self.loops == limits.LOOPS + 1:
            self.routine.pauses = True  # only a routine that may pause is split into blocks
            if self.routine.role == "test":
                self.error(Code.TOO_DEEP, node, f"A test can nest at most {limits.LOOPS} loops.")
        self.block(node.body)
        self.loops -= 1

    def _let(self, node: nodes.Let) -> None:
        if node.type:
            type_ = self.names.type(node.type, self.package)
            self.expect(node.value, type_, f"`{node.name.name}`")
        else:
            type_ = self.inferred(self.check(node.value), node.name.name, node.value)
        self.bind(node.name, type_)

    def _do(self, call: nodes.Call) -> None:
        result = self.program.types[call] = calls.check_call(self, call, statement=True)
        callee = self.program.originals.get(call) or self.program.referent(call)
        pure = isinstance(callee, Routine) and callee.formula is not None
        if pure or (isinstance(callee, Builtin) and callee.name not in having(Trait.ACTS)):
            if result is not UNKNOWN:
                arguments = ", ".join(argument.span.text for argument in call.arguments)
                message = (
                    f"`{call.callee.span.text}` only gives a value, and this line throws it away."
                )
                hint = f"Keep it: `let result = {call.callee.span.text}({arguments})`."
                self.error(Code.NOT_CALLABLE, call, message, hint)

    def _armless(self, node: nodes.Armless) -> None:
        before = len(self.program.diagnostics)
        result = calls.check_call(self, node.call, statement=True)
        if result is VOID:
            self._nothing_to_branch_on(node, node.call)
        elif len(self.program.diagnostics) == before and not self.report.doubtful(
            node.call.callee.span.text
        ):
            names = [member.name for member in result.members] if isinstance(result, Enum) else []
            hint = (
                f"Put each line under a branch: {listed(f'{name}:' for name in [*names, 'else'])}."
            )
            message = "Only branches belong directly under this colon."
            self.error(Code.MISPLACED, node, message, hint)

    def _nothing_to_branch_on(self, node: nodes.Node, call: nodes.Call) -> None:
        message = f"`{self.program.referent(call)}` returns nothing to branch on."
        hint = "Remove any colon after it, and any indent below it."
        self.report.replace_block_errors(Code.WRONG_TYPE, node.span, message, hint)

    def _match(self, node: nodes.Match) -> None:
        if isinstance(node.subject, nodes.Call) and node.subject.span.start == node.span.start:
            subject = self.program.types[node.subject] = calls.check_call(self, node.subject, True)
            if subject is VOID:
                self._nothing_to_branch_on(node, node.subject)
                subject = UNKNOWN
        else:
            subject = self.check(node.subject)
        branches.check_arms(self, node, subject)
        for arm in node.arms:
            self.block(arm.body)

    def _menu(self, node: nodes.Menu) -> None:
        self._pause(node, "ask a question")
        if self.routine.role == "test":
            hint = "Put the menu in a scene or a procedure, and `choose` here."
            self.error(Code.MISPLACED, node, "A test answers questions; it cannot ask them.", hint)
        self.routine.calls.update(self.program.anytime_after(node))
        if node.question:
            self.check(node.question)
        for option in node.options:
            depth = len(self.blocks)
            for tag in option.tags:
                if isinstance(tag, nodes.Pay):
                    self.purely("a tag", self._pay, tag)
                elif isinstance(tag, nodes.Needs):
                    self.purely("a tag", self._needs, tag)
                elif isinstance(tag, nodes.Each | nodes.Condition):
                    self.purely("a tag", self.clause, tag)
                elif isinstance(tag, nodes.As):
                    if isinstance(count := self.program.meaning.get(tag.name), Variable):
                        self.routine.calls.add(count)
            self.text(option.label)
            self.block(option.body)
            del self.blocks[depth:]
        if node.fallback:
            self.block(node.fallback.body)

    def _needs(self, tag: nodes.Needs) -> None:
        self.expect(tag.test, BOOL, "a condition")
        self.expect(tag.reason, TEXT, "the reason in `[needs]`")

    def _pay(self, tag: nodes.Pay) -> None:
        self.expect(tag.amount, INT, "a price")
        self.expect(tag.purse, INT, "`pay`")
        purse = self.program.referent(tag.purse)
        if isinstance(purse, Variable):
            self.routine.calls.add(purse.origin)
        elif self.program.types[tag.purse] is INT:
            hint = "Give the amount, then a `var` that holds a number: [pay 2 supply]."
            self.error(Code.NOT_ASSIGNABLE, tag.purse, "Nothing can be paid out of this.", hint)

    def _return(self, node: nodes.Return) -> None:
        wanted = VOID if self.routine.role == "change" else self.type_of(self.routine, node)
        if node.value is None:
            if wanted not in (VOID, UNKNOWN):
                self.error(Code.MISSING_RETURN, node, f"This must return {described(wanted)}.")
        elif wanted is VOID:
            given = types.widened(self.check(node.value))
            hint = f"Add `-> {given}` before the colon on line {self.routine.span.line}."
            if given is not UNKNOWN:
                message = f"`{self.routine.label}` is not declared to return anything."
                declares = self.routine.role in ("procedure", "part")
                self.error(
                    Code.WRONG_TYPE,
                    node.value,
                    message,
                    hint if declares else "Write `return` by itself.",
                )
        else:
            self.expect(node.value, wanted, f"the result of `{self.routine}`")

    def _assign(self, node: nodes.Assign) -> None:
        held, user = self._target(node.target, node.value), f"`{node.target.span.text}`"
        given = self.check(node.value)
        if node.operator == "=" or held is UNKNOWN:
            self.require(given, held, node.value, user)
        elif not isinstance(held, ListType):
            extends_text = held is TEXT and node.operator == "+="
            if extends_text or self.number(held, node.target, f"`{node.operator}`"):
                self.require(given, held, node.value, user)
        elif node.operator == "-=":
            self.comparable(held.item, given, node.value)
        elif not types.fits(given, held.item):
            if types.fits(given, held):
                self.program.joins.add(node)
            else:
                self.require(given, held.item, node.value, user)

    def _target(self, target: nodes.Expression, value: nodes.Expression) -> Type:
        """The type that an assignment's target holds."""
        root = split_target(target)[0]
        if not isinstance(root, (nodes.Name, nodes.Dot)):
            hint = "What is changed goes on the left: `gold = 3`."
            self.error(
                Code.NOT_ASSIGNABLE, root, "This is not something that can be changed.", hint
            )
            return UNKNOWN
        if isinstance(root, nodes.Name) and not self.local(root.name):
            if not self.package.find(root.name):
                self.resolve(root, hints.for_undeclared(root.name, value))
                return UNKNOWN
        held, symbol = self.check(target), self.program.referent(root)
        if isinstance(symbol, Variable):
            self.impure(target, f"change `{symbol}`")
            self.routine.calls.add(symbol.origin)
        elif held is UNKNOWN or symbol is None:
            return UNKNOWN
        elif not isinstance(symbol, Local) or symbol.name == "self":
            noun = "thing" if symbol.name == "self" else symbol.noun
            message = f"`{symbol}` is {a(noun)}, so it cannot be changed."
            hint = self.number_in(held, root) or "Only a var, a stored field or a local can."
            self.error(Code.NOT_ASSIGNABLE, root, message, hint)
            return UNKNOWN
        while isinstance(target, nodes.Index):
            target = target.owner
            if isinstance(self.program.types[target], types.TableType):
                self.error(Code.NOT_ASSIGNABLE, target, "A table's rows cannot be changed.")
                return UNKNOWN
        return held
