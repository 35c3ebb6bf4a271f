"""Lowers a routine's statements."""

from functools import partial
from typing import cast

from wutherwyld.check.builtins import Trait, having
from wutherwyld.check.symbols import BODY, Builtin, Thing
from wutherwyld.check.types import BOOL, ListType, common
from wutherwyld.compiled.instructions import Expression, TestOperation, Transfer
from wutherwyld.compiler import functions
from wutherwyld.compiler.assignments import AssignmentWriter
from wutherwyld.compiler.blocks import NONE, BlockWriter
from wutherwyld.compiler.constants import is_constant
from wutherwyld.compiler.expressions import ExpressionWriter
from wutherwyld.compiler.menus import MenuWriter
from wutherwyld.compiler.numbering import is_empty
from wutherwyld.compiler.probes import ProbeWriter
from wutherwyld.syntax import nodes


class StatementWriter:
    def __init__(self, code: BlockWriter) -> None:
        self.code, self.program = code, code.program
        self.expressions = ExpressionWriter(code, functions.lower_call)
        self.probes = ProbeWriter(self.expressions)
        self.assignments = AssignmentWriter(self.expressions)
        self.menus = MenuWriter(self.assignments, self.probes)

    def write_routine(self) -> None:
        routine = self.code.routine
        is_ready = routine.name == "ready" and routine.result is BOOL and not routine.parameters
        if routine.formula and (routine.role == "always" or is_ready):
            self.probes.probe_of_condition(routine.formula, routine.formula)
        self.code.out.append(("spend", 1 + len(routine.body)))
        # The machine checks as it calls a routine that may wait, and a constant cannot run away.
        if not self.code.may_wait and not is_constant(routine.formula, self.program):
            self.code.out.append(("check_call",))
        self._statements(routine.body)
        self._return(routine.formula)

    def body(self, body: nodes.Body) -> None:
        if body:
            self.code.out.append(("spend", len(body)))
        self._statements(body)

    def _statements(self, body: nodes.Body) -> None:
        with self.code.scope():
            for statement in body:
                self.code.item = statement
                self._statement(statement)

    def _statement(self, node: nodes.Statement) -> None:
        match node:
            case nodes.Show():
                self.menus.show(node, node.style, node.text)
            case nodes.Assign():
                self.assignments.assign(node)
            case nodes.Let():
                value = self.expressions.value(node.value)
                self.code.bind(self.expressions.declared(node.name), value)
            case nodes.Move():
                word: Transfer = "goto" if isinstance(node, nodes.Goto) else "leave"
                self._transfer(node.call, word, node.thing)
            case nodes.Do():
                self._do(node.call)
            case nodes.If():
                self._if(node)
            case nodes.Match():
                self._match(node)
            case nodes.Menu():
                self.menus.menu(node, self.body)
            case nodes.While():
                self.code.loop(partial(self._while, node))
            case nodes.For():
                item, items = (
                    self.expressions.declared(node.name),
                    self.expressions.value(node.items),
                )
                self.code.each(item, node.items, items, partial(self._repeat, node))
            case nodes.Break():
                self.code.break_()
            case nodes.Return():
                self._return(node.value)
            case nodes.Play():
                self._transfer(node, "play", node.thing)
            case nodes.End():
                self._transfer(node, "end", node.ending)
            case nodes.Direction():
                self._direction(node)

    def _do(self, call: nodes.Call) -> None:
        callee = self.program.callee(call)
        with self.code.scope():
            if isinstance(callee, Builtin):
                result = functions.lower_call(self.expressions, callee.name, call)
            else:
                result = self.expressions.call(call, for_value=False)
        if result != NONE:
            self.code.do(result)

    def _transfer(self, node: nodes.Node, transfer: Transfer, thing: nodes.Expression) -> None:
        value = self.expressions.value(thing)
        if self.code.routine.role == "test":
            self.code.do(self.code.operation(node, cast(TestOperation, f"test_{transfer}"), value))
        else:
            self.code.wait(node, transfer, "play" if transfer == "play" else None, value)

    def _return(self, node: nodes.Expression | None) -> None:
        value = None if node is None else self.expressions.value(node)
        if not self.code.may_wait:
            self.code.out.append(("return", value))
            return
        owner = self.code.routine.owner
        is_own_body = isinstance(owner, Thing) and owner.find(BODY) is self.code.routine
        ends_play = is_own_body and owner is not None and is_empty(owner.find("exit"))
        self.code.out.append(("finish", value, ends_play))

    def _taken(self, branch: nodes.Branch | nodes.Arm) -> None:
        self.code.reach(branch)
        self.body(branch.body)

    def _if(self, node: nodes.If) -> None:
        if not any(
            branch.test and self.expressions.has_wait(branch.test) for branch in node.branches[1:]
        ):
            self.code.item = node.branches[0]
            tests = [self._test(branch) for branch in node.branches]
            bodies = [partial(self._taken, branch) for branch in node.branches]
            self.code.branch(list(zip(tests, bodies, strict=True)))
            return
        # A later test may wait, so each is reached by falling past the one before.
        after = self.code.new_block()
        for branch in node.branches:
            self.code.item = branch
            test = self._test(branch)
            start, end = self.code.aside(partial(self._taken, branch))
            self.code.jump(after, end)
            self.code.out.append(("branch", [(test, start)]))
        self.code.jump(after, self.code.out)
        self.code.begin(after)

    def _test(self, branch: nodes.Branch) -> Expression | None:
        return self.expressions.value(branch.test) if branch.test else None

    def _match(self, node: nodes.Match) -> None:
        subject = self.code.worked_out(self.expressions.value(node.subject))
        tests = [[self._fits(node, subject, value) for value in arm.values] for arm in node.arms]
        self.code.branch(
            [
                (("or", test) if test else None, partial(self._taken, arm))
                for test, arm in zip(tests, node.arms, strict=True)
            ]
        )

    def _fits(self, match: nodes.Match, subject: Expression, value: nodes.Expression) -> Expression:
        types = self.program.types
        if not isinstance(types[value], ListType) or common(types[match.subject], types[value]):
            return self.expressions.compare(
                "==", match.subject, subject, value, self.expressions.value(value)
            )
        if isinstance(value, nodes.Range):
            return (
                "between",
                subject,
                self.expressions.value(value.low),
                self.expressions.value(value.high),
            )
        return self.expressions.compare(
            "in", match.subject, subject, value, self.expressions.value(value)
        )

    def _while(self, node: nodes.While) -> None:
        self.code.branch([(("not", self.expressions.value(node.test)), self.code.break_)])
        self._repeat(node)

    def _repeat(self, loop: nodes.While | nodes.For) -> None:
        self.code.out.append(("check_steps", self.code.place(loop)))
        self.body(loop.body)

    def _direction(self, node: nodes.Direction) -> None:
        values = [self.expressions.value(value) for value in node.values]
        if node.word == "expect":
            test = node.values[0]
            number = self.probes.probe_of_condition(test, test)
            called = map(self.program.builtin_name, test.walk())
            probe = self.probes.written[number]
            probe["asks"] = sorted(having(Trait.IN_TESTS).intersection(called))
            given: Expression = ("tuple", [("local", local) for local in probe["locals"]])
            values += [("constant", {"probe": number}), given]
        elif node.word == "dice":  # its place is kept, in case the dice are never rolled
            values.insert(0, ("constant", {"probe": self.probes.probe(node, [])}))
        self.code.do(self.code.operation(node, cast(TestOperation, f"test_{node.word}"), *values))
