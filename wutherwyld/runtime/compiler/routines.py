"""Builds a whole routine, statement by statement."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from wutherwyld import limits
from wutherwyld.check.symbols import Builtin, Routine
from wutherwyld.check.types import ListType, common
from wutherwyld.runtime.compiler import python as py
from wutherwyld.runtime.compiler.menus import MenuBuilder
from wutherwyld.runtime.frames import BACK, FRAME, Value
from wutherwyld.syntax import nodes

if TYPE_CHECKING:
    from wutherwyld.runtime.code import Code


def build(code: Code, routine: Routine) -> Callable[..., Value]:
    return _RoutineBuilder(code, routine).build()


class _RoutineBuilder(MenuBuilder):
    def build(self) -> Callable[..., Value]:
        routine = self.routine
        self.out.append(py.spend(1 + len(routine.body)))
        if not self.stacked:  # for the others the machine checks, as it makes the call
            deep = py.compare(self.depth, ast.Gt(), py.literal(limits.CALLS))
            overrun = ast.Expr(py.call(py.machine("overrun"), self.depth))
            self.out.append(ast.If(py.either([deep, py.overspent()]), [overrun], []))
        self.trace(routine)
        if routine.formula is None:
            self._statements(routine.body)
        self._return(routine.formula)
        return self.finish()

    def body(self, body: nodes.Body) -> None:
        if body:
            self.out.append(py.spend(len(body)))
        self._statements(body)

    def _statements(self, body: nodes.Body) -> None:
        with self.scope():
            for statement in body:
                self.statement = statement
                self._statement(statement)

    def _statement(self, node: nodes.Statement) -> None:
        match node:
            case nodes.Show():
                self.show(node, "prose" if node.style == "more" else node.style, node.text)
            case nodes.Assign():
                self.assign(node)
            case nodes.Let():
                value = self.value(node.value)
                self.bind(self.declared(node.name), value)
            case nodes.Do():
                self._do(node.call)
            case nodes.If():
                self._if(node)
            case nodes.Match():
                self._match(node)
            case nodes.Menu():
                self.menu(node, self.body)
            case nodes.While():
                self.loop(partial(self._while, node))
            case nodes.For():
                items, type_ = self.value(node.items), self.program.types[node.items]
                self.each(self.declared(node.name), items, type_, partial(self._pass, node))
            case nodes.Break():
                self.break_()
            case nodes.Return():
                self._return(node.value)
            case nodes.Play():
                self._transfer(node, "play", node.thing)
            case nodes.End():
                self._transfer(node, "end", node.ending)
            case nodes.Direction():
                self._direction(node)

    def _do(self, call: nodes.Call) -> None:
        callee = self.program.referent(call)
        if not isinstance(callee, Builtin):
            with self.scope():
                result = self.call(call, for_value=False)
                if not isinstance(result, ast.Constant):
                    self.do(result)
        elif callee.name == "leave":
            self._transfer(call, "leave", call.arguments[0].value)
        else:
            self.do(self.method(call, callee.name, self.value(call.arguments[0].value)))

    def _transfer(self, node: nodes.Node, method: str, thing: nodes.Expression) -> None:
        value = self.value(thing)
        if self.routine.role == "test":
            self.do(self.method(node, "stage", py.machine(method), value))
        else:
            self.wait(node, method, value)

    def _return(self, node: nodes.Expression | None) -> None:
        value = None if node is None else self.value(node)
        if self.stacked:
            if value is not None:
                self.out.append(py.set_field("result", value))
            value = py.subscript(py.name("k"), py.literal(BACK))
            if self.code.ends_its_play(self.routine):  # so go straight back to what played it
                value = py.subscript(py.subscript(value, py.literal(FRAME)), py.literal(BACK))
        self.out.append(ast.Return(value))

    def _taken(self, branch: nodes.Branch | nodes.Arm) -> None:
        self.trace(branch)
        self.body(branch.body)

    def _if(self, node: nodes.If) -> None:
        if not any(branch.test and self.waits(branch.test) for branch in node.branches[1:]):
            self.statement = node.branches[0]
            tests = [self._test(branch) for branch in node.branches]
            bodies = [partial(self._taken, branch) for branch in node.branches]
            self.branch(list(zip(tests, bodies, strict=True)))
            return
        # A later test may wait, so each is reached by falling past the one before.
        after = self.label()
        for branch in node.branches:
            self.statement = branch
            test = self._test(branch)
            start, end = self.aside(partial(self._taken, branch))
            end.append(self.jump(after))
            self.out += py.first_of([(test, start)])
        self.out.append(self.jump(after))
        self.begin(after)

    def _test(self, branch: nodes.Branch) -> ast.expr | None:
        return self.value(branch.test) if branch.test else None

    def _match(self, node: nodes.Match) -> None:
        subject = self.settled(self.value(node.subject))
        tests = [[self._fits(subject, node, value) for value in arm.values] for arm in node.arms]
        self.branch(
            [
                (py.either(test) if test else None, partial(self._taken, arm))
                for test, arm in zip(tests, node.arms, strict=True)
            ]
        )

    def _fits(self, subject: ast.expr, match: nodes.Match, value: nodes.Expression) -> ast.expr:
        types = self.program.types
        if not isinstance(types[value], ListType) or common(types[match.subject], types[value]):
            equals = self.comparator("==", value)
            return py.compare(subject, equals, self.compared(value, self.value(value)))
        if isinstance(value, nodes.Range):
            among = self.between(value, self.value(value.low), self.value(value.high))
        else:
            among = self.compared(value, self.value(value))
        return py.compare(subject, ast.In(), among)

    def _while(self, node: nodes.While) -> None:
        self.stop_unless(self.value(node.test))
        self._pass(node)

    def _pass(self, loop: nodes.While | nodes.For) -> None:
        self.check_steps(loop)
        self.body(loop.body)

    def _direction(self, node: nodes.Direction) -> None:
        values = [self.value(value) for value in node.values]
        if node.word == "expect":
            named = tuple(local for local in self.live if local.name.isidentifier())
            values += [self.constant(named), self.locals(named)]
        self.do(self.method(node, f"on_{node.word}", self.constant(node), *values))
