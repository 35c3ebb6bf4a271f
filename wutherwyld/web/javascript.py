"""Turns a routine's instructions into JavaScript: the twin of `runtime.python`.

Story text and story names reach JavaScript only as string literals, never as code.

A routine is a function of `B` (its body) and `t` (its texts), which gives its blocks and probes.
In those, `m` is the machine, `k` the frame, `l` the live locals and `d` the depth of calls.

`p` is the place that a fault is to be blamed on. A call sets it in a spare last argument, so that
it is set after the real ones are worked out. A routine that cannot wait has a `p` of its own, and
adds itself to a fault's chain of calls. Any other uses the machine's, which does that for it.
"""

from collections.abc import Collection, Sequence
from typing import get_args

from wutherwyld.check.builtins import Trait, having
from wutherwyld.compiled.instructions import (
    Clause,
    Constant,
    Expression,
    Statement,
    TestOperation,
)
from wutherwyld.compiled.story import Body
from wutherwyld.runtime.bodies import constant_text, pieces_of
from wutherwyld.web.literals import as_json, literal

# What all routines see: the operations, what makes a step, and the story's lists.
SHARED = "O,S,T,M,A,C,R"
_LISTS = {
    "thing": "T", "member": "M", "table": "A", "cell": "C", "routine": "R",
    "option": "B.options", "vary": "B.varies",
}  # fmt: skip
_ARITHMETIC = {"+": "add", "-": "subtract", "*": "multiply"}
# These need no place.
_CANNOT_FAIL = {
    "least", "greatest", "size", "reordered", "note_read", "digits", "is_unpicked", "mark_picked",
    "show_dice", "hide_dice", *having(Trait.CANNOT_FAIL),
}  # fmt: skip
# These take their arguments as one array.
_VARIADIC = {"least", "greatest", "fold", "concatenate", "join_texts", "test_dice"}


class RoutineEmitter:
    def __init__(self, body: Body) -> None:
        self.body = body
        # What the code uses, each numbered afresh in order of use.
        self.places: dict[int, int] = {}
        self.texts: dict[str, int] = {}
        self.explained: set[int] = set()  # the options of menus that can be empty
        self.shows = False  # any passage
        self._items = {place: item for item, place in enumerate(body["items"])}
        self._lists: dict[str, str] = {}  # constant ones, each made once
        self._locals: dict[str, None] = {}  # of the function being emitted
        self._may_wait = self._explains = False

    def routine(self, may_wait: bool, probes: Collection[int]) -> str:
        """`probes` are the numbers of those whose values are wanted."""
        self._may_wait = may_wait
        blocks = [
            f"b{number}={self._function(block['locals'], block['statements'])}"
            for number, block in enumerate(self.body["blocks"])
        ]
        self._may_wait = False
        probed = [
            f"{number}:{self._function(probe['locals'], [('return', probe['values'][0][1])])}"
            for number, probe in enumerate(self.body.get("probes", ()))
            if number in probes
        ]
        lists = [f"{name}={source}" for source, name in self._lists.items()]
        given = [_array([f"b{number}" for number in range(len(blocks))])]
        given += [f"{{{','.join(probed)}}}"] if probed else []
        return f"(B,t)=>{{const {','.join(lists + blocks)};return{_array(given)}}}"

    def place(self, place: int) -> int:
        return self.places.setdefault(place, len(self.places))

    def _text(self, text: str) -> int:
        return self.texts.setdefault(text, len(self.texts))

    @property
    def _depth(self) -> str:
        return "k.depth" if self._may_wait else "d"

    def _function(self, given: Sequence[int], statements: Sequence[Statement]) -> str:
        self._locals = {}
        code, names = self._statements(statements), [f"v{number}" for number in given]
        declared = [local for local in self._locals if local not in names]
        if self._may_wait:
            declared += [
                f"{local}=l[{n}]" for n, local in enumerate(names) if local in self._locals
            ]
        if "p" in self._locals:
            code = f"try{{{code}}}catch(e){{throw B.blame(e,p)}}"
        parameters = ",".join(["m", "d", *names])
        if self._may_wait:
            parameters = "m,k,l" if names else "m,k"
        code = (f"let {','.join(declared)};" if declared else "") + code
        if len(statements) == 1 and code.startswith("return "):
            return f"({parameters})=>{code.removeprefix('return ').removesuffix(';')}"
        return f"({parameters})=>{{{code}}}"

    def _local(self, name: int | str) -> str:
        name = f"v{name}" if isinstance(name, int) else name
        self._locals[name] = None
        return name

    def _call(self, place: int, function: str, *arguments: str) -> str:
        blamed = f"{'m.p' if self._may_wait else self._local('p')}={self.place(place)}"
        is_set = arguments and arguments[-1].endswith(f",{blamed})")
        return f"{function}({','.join(arguments if is_set else [*arguments, blamed])})"

    # Statements

    def _statements(self, statements: Sequence[Statement]) -> str:
        return "".join(map(self._statement, statements))

    def _statement(self, statement: Statement) -> str:
        emit = self._expression
        match statement:
            case ("spend", steps):
                return f"m.steps-={steps};"
            case ("show", place, kind, text):
                return self._show(place, kind, text) + ";"
            case ("set", local, value):
                return f"{self._local(local)}={emit(value)};"
            case ("do", value):
                return f"{emit(value)};"
            case ("put", cell, value):
                return f"m.values[{self._slot(cell)}]={emit(value)};"
            case ("branch", cases):
                return "else ".join(
                    f"{f'if({emit(test)})' if test else ''}{{{self._statements(body)}}}"
                    for test, body in cases
                ).removesuffix("else {}")
            case ("loop", body):
                return f"for(;;){{{self._statements(body)}}}"
            case ("each", local, items, body):
                return f"for({self._local(local)} of {emit(items)}){{{self._statements(body)}}}"
            case ("break",):
                return "break;"
            case ("jump", block, "direct"):
                live = f",{self._live(block)}" if self.body["blocks"][block]["locals"] else ""
                return f"return b{block}(m,k{live});"
            case ("jump", block, _):
                return f"return {self._step(block)};"
            case ("wait", place, transfer, block, arguments):
                method = "m.callPart" if transfer == "call_part" else f"m.{transfer}"
                return (
                    f"return {self._call(place, method, self._step(block), *map(emit, arguments))};"
                )
            case ("return", result):
                return f"return {emit(result)};" if result else "return;"
            case ("finish", result, ends_play):
                kept = f"m.result={emit(result)};" if result else ""
                return f"{kept}return k.back{'.frame.back' * ends_play};"
            case ("check_steps", place):
                return f"if(m.steps<0){self._call(place, 'm.overrun', '0')};"
            case ("check_call",):
                return self._call(0, "m.checkCall", "d") + ";"
            case ("reach", _):
                return ""
        return self._menu_statement(statement)

    def _show(self, place: int, kind: str, text: Expression) -> str:
        item = -1 if kind == "question" else self._items[place]
        self.shows |= item >= 0
        match text:
            case ("constant", {"text": int(number)}) if kind != "more":
                fixed = self._text(constant_text(self.body["texts"][number]))
                unless_prose = f',"{kind}"' * (kind != "prose")
                return f"B.show(m,{fixed},{self.place(place)},{item}{unless_prose})"
        function, first = ("O.more", "m") if kind == "more" else ("m.tell", f'"{kind}"')
        return self._call(place, function, first, self._expression(text), f"B.written({item})")

    def _live(self, block: int) -> str:
        return _array([self._local(local) for local in self.body["blocks"][block]["locals"]])

    def _step(self, block: int) -> str:
        return f"S(b{block},k,{self._live(block)})"

    def _menu_statement(self, statement: Statement) -> str:
        emit, offered = self._expression, self._local("o")
        match statement:
            case ("open_menu", explains, locks):
                self._explains = explains
                hidden = f"{self._local('h')}=[];" if explains else ""
                locked = f"{offered}.locked=[];" if locks else ""
                return f"{offered}=m.openMenu();{hidden}{locked}"
            case ("offer_fixed", option, text):
                label = self._text(constant_text(self.body["texts"][text]))
                return f"B.offer({offered},{option},{label});"
            case ("offer", place, option, words, items, price):
                arguments = (
                    f"B.options[{option}]",
                    emit(words),
                    _array([self._local(item) for item in items]),
                    emit(price) if price else '""',
                )
                return f"{offered}.push({self._call(place, 'O.offer', 'm', *arguments)});"
            case ("lock", place, words, reason):
                return self._call(place, "O.lock", "m", offered, emit(words), emit(reason)) + ";"
            case ("hide", probe):
                return f"h.push({probe});" if self._explains else ""
            case ("empty_menu", place, options):
                self.explained.update(options)
                return self._call(place, "O.emptyMenu", "B", as_json(options), "h") + ";"
            case ("offer_anytime", place, block):
                return self._call(place, "O.offerAnytime", "m", offered, self._step(block)) + ";"
            case ("ask", block):
                return f"return m.ask({self._step(block)},{offered});"
        raise ValueError(f"Unknown statement: {statement[0]}")

    # Expressions

    def _constant(self, constant: Constant) -> str:
        match constant:
            case int() | str() | None:
                return literal(constant)
            case {"text": int(number)}:
                return f"t[{self._text(constant_text(self.body['texts'][number]))}]"
            case {"probe": _}:  # it explains a failed test, which only Python does
                return "null"
            case dict():
                ((sort, number),) = constant.items()
                return f"{_LISTS[sort]}[{number}]"
        return _array([self._constant(item) for item in constant])

    def _slot(self, cell: Expression) -> str:
        match cell:
            case ("constant", {"cell": slot}):
                return str(slot)
        return f"{self._expression(cell)}.slot"

    def _expression(self, expression: Expression) -> str:
        emit = self._expression
        match expression:
            case ("constant", constant):
                source = self._constant(constant)
                if source.startswith("[") and source != "[]":
                    return self._lists.setdefault(source, f"c{len(self._lists)}")
                return source
            case ("local", number):
                return self._local(number)
            case ("value", cell):
                return f"m.values[{self._slot(cell)}]"
            case ("operation", place, name, arguments):
                given = [*map(emit, arguments)]
                given = [_array(given)] if name in _VARIADIC else given
                if name in _CANNOT_FAIL:
                    return f"O.{name}({','.join(['m', *given])})"
                if name in get_args(TestOperation):
                    return self._call(place, f"m.{name}", *given)
                return self._call(place, f"O.{name}", "m", *given)
            case ("compare", sign, compared, left, right):
                return _comparison(sign, compared, emit(left), emit(right))
            case ("depth",):
                return self._depth
            case ("result",):
                return "m.result"
            case ("has_options",):
                return "(o.length>0)"
            case ("tuple", items):
                return _array([*map(emit, items)])
            case ("item", items, index):
                return f"{emit(items)}[{emit(index)}]"
            case ("field", place, key, owner):
                return self._call(place, "O.field", emit(owner), as_json(key))
            case ("parts", key):
                return as_json(key)
            case ("not", operand):
                return f"(!{emit(operand)})"
            case ("and", operands):
                return f"({'&&'.join(map(emit, operands))})"
            case ("or", operands):
                return f"({'||'.join(map(emit, operands))})"
            case ("if", test, then, otherwise):
                return f"({emit(test)}?{emit(then)}:{emit(otherwise)})"
            case ("select", index, choices):
                return f"{_array([f'()=>{emit(choice)}' for choice in choices])}[{emit(index)}]()"
            case ("between", value, low, high):
                return f"O.between({emit(value)},{emit(low)},{emit(high)})"
            case ("arithmetic", place, sign, left, right):
                return self._call(place, f"O.{_ARITHMETIC[sign]}", emit(left), emit(right))
            case ("dice", place, count, sides):
                return self._call(place, "m.dice", str(count), str(sides))
            case ("text", place, text, inserted):
                return self._call(place, "O.join_texts", "m", _array(self._pieces(text, inserted)))
            case ("prose", place, text, inserted):
                return self._call(place, "O.prose", "m", _array(self._pieces(text, inserted)))
            case ("numbers", text, inserted):
                return "(" + "+".join(['""', *self._pieces(text, inserted)]) + ")"
            case ("collect", clauses, item):
                loops = "".join(map(self._clause, clauses))
                return f"(()=>{{const r=[];{loops}r.push({emit(item)});return r}})()"
            case ("call", place, routine, passed):
                function = f"R[{routine}].run"
                return self._call(place, function, "m", f"{self._depth}+1", *self._spread(passed))
            case ("dispatch", place, key, passed):
                given = ["m", f"{self._depth}+1", as_json(key), emit(passed)]
                return self._call(place, "O.dispatch", *given)
        raise ValueError(f"Unknown expression: {expression[0]}")

    def _pieces(self, text: int, inserted: Sequence[Expression]) -> list[str]:
        pieces = pieces_of(self.body["texts"][text])
        return [
            f"t[{self._text(p)}]" if isinstance(p, str) else self._expression(inserted[p])
            for p in pieces
        ]

    def _clause(self, clause: Clause) -> str:
        if clause[0] == "for":
            return f"for({self._local(clause[1])} of {self._expression(clause[2])})"
        return f"if({self._expression(clause[1])})"

    def _spread(self, arguments: Expression) -> list[str]:
        if arguments[0] == "tuple":
            return [*map(self._expression, arguments[1])]
        return [f"...{self._expression(arguments)}"]


def _array(items: Sequence[str]) -> str:
    return f"[{','.join(items)}]"


def _comparison(sign: str, compared: str, left: str, right: str) -> str:
    if sign in ("in", "not in"):
        return f"({'!' * (sign == 'not in')}O.contains({left},{right}))"
    if compared == "list":
        return f"({'!' * (sign == '!=')}O.equal({left},{right}))"
    if sign in ("==", "!="):
        return f"({left}{sign}={right})"
    rank = ".number" if compared == "symbol" else ""
    # The spaces keep `<!` and `</` out of the script.
    return f"({left}{rank} {sign} {right}{rank})"
