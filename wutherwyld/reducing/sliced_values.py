"""The half of `slicing` that rewrites expressions.

`value` gives an expression that is right as far as some use can tell. `effects` gives one that
only does what the original does besides giving a value, or None if that is nothing.
"""

from collections.abc import Hashable, Iterable, Sequence

from wutherwyld.reducing import operation_uses as ops
from wutherwyld.reducing.answers import Answers
from wutherwyld.reducing.flow import (
    Code,
    Flow,
    Held,
    Trace,
    Unknown,
    arguments_of,
    cells_in,
    formulas_run,
    things_in,
)
from wutherwyld.reducing.uses import Need, Use, joined
from wutherwyld.reducing.worklist import NOTHING, Worklist
from wutherwyld.runtime.symbols import Cell, Routine

# Kept for each routine: whether a call of it matters apart from its result, and whether chance
# can steer it.
ACTS, ROLLS = "acts", "rolls"
COUNTED = "counted"  # kept for each list whose items are used: whether two of one differs from one
NONE: Code = ("constant", None)
WHOLE = Need.WHOLE


def in_turn(effects: Iterable[Code | None]) -> Code | None:
    kept = [effect for effect in effects if effect]
    return None if not kept else kept[0] if len(kept) == 1 else ("tuple", kept)


def _after(effects: Code | None, value: Code) -> Code:
    return ("item", ("tuple", [effects, value]), ("constant", 1)) if effects else value


class ValueSlicer:
    routine: Routine
    block: int

    def __init__(self, flow: Flow) -> None:
        self.flow, self.story = flow, flow.story
        # Uses are kept by cell; by thing, for its visits; by routine, for its result; and by
        # routine and local.
        self.work = Worklist()
        self.answers = Answers()
        self.announced: set[Cell] = set()  # the cells whose announcements may fail

    def begin(self, routine: Routine) -> None:
        self.routine, self.body = routine, self.story.bodies[routine]
        self.acts = self.rolls = 0  # how many of the instructions so far do

    def conclude(self) -> None:
        for trait, count in ((ACTS, self.acts), (ROLLS, self.rolls)):
            if count:
                self.work.add((self.routine, trait), {True})

    def use_of(self, key: Hashable) -> Use:
        return joined(self.work.read(key))

    def need(self, key: Hashable, use: Use) -> None:
        if use is not None:
            self.work.add(key, {use})

    def held(self, *expressions: Code) -> Held:
        known = self.flow.held[self.routine]
        return NOTHING.union(*[known[id(expression)] for expression in expressions])

    def _any(self, routines: Iterable[Routine], trait: str) -> bool:
        return any(self.work.read((routine, trait)) for routine in routines)

    # Assigning

    def announces(self, cell: Code) -> bool:
        """Whether announcing a change here may fail."""
        return bool([*filter(self._announces, cells_in(self.held(cell)))])

    def _announces(self, cell: Cell) -> bool:
        if self._any((title for title, _ in self.flow.announcers(cell)), ACTS):
            self.announced.add(cell)
            self.need(cell, WHOLE)
        return cell in self.announced

    def assigned_use(self, cells: Iterable[Cell], handled: bool) -> Use:
        """The use of a value that replaces all that one of these cells holds."""
        uses = []
        for cell in cells:
            if handled and (handler := cell.variable.on_change):
                uses.append(self.use_of((handler, self.flow.parameters(handler)[-1])))
                continue
            if handled:
                self._announces(cell)
            if self.use_of(cell) is Need.ITEMS:
                self.need(cell, Need.UNORDERED)
            uses.append(self.use_of(cell))
        return joined(uses)

    def count_items(self, cell: Cell) -> None:
        self.work.add((cell, COUNTED), {True})

    def _assignment(self, place: int, name: str, arguments: Sequence[Code]) -> Code | None:
        depth, cell, value = arguments
        cells, handled = cells_in(self.held(cell)), name == "assign_now"
        handlers = [c.variable.on_change for c in cells if handled and c.variable.on_change]
        use = self.assigned_use(cells, handled)
        if use is None and not self._any(handlers, ACTS):
            return in_turn([self.effects(cell), self.effects(value)])
        self.acts += 1
        return "operation", place, name, [depth, self.value(cell), self.value(value, use)]

    # Calls

    def members(self, key: str, given: Code) -> tuple[list[Routine], list[Cell]]:
        """What a call with a dot may run, and the variables that have replaced a formula."""
        things = things_in(self.held(arguments_of(given)[0]))
        routines = dict.fromkeys(filter(None, (thing.routine(key) for thing in things)))
        return list(routines), [thing.fields[key] for thing in things if key in thing.fields]

    def arguments(self, routines: Sequence[Routine], given: Code, has_owner: bool) -> Code:
        uses = {}
        for place, argument in enumerate(arguments_of(given)):
            parameters = [(r, p) for r in routines for p in self.flow.parameters(r)[place:][:1]]
            is_owner = has_owner and place == 0
            uses[id(argument)] = WHOLE if is_owner else joined(map(self.use_of, parameters))
        listed = ("tuple", [self.value(each, uses[id(each)]) for each in _as_written(given)])
        return listed if given[0] == "tuple" else (*given[:3], [given[3][0], listed])

    def _call(self, call: Code, use: Use) -> Code | None:
        word, place, callee, given = call
        if word == "call":
            routines, cells, may_fail = [self.story.routines[callee]], list[Cell](), False
        else:
            routines, cells = self.members(callee, given)
            may_fail = None in self.held(arguments_of(given)[0])
        acts = self._any(routines, ACTS) or may_fail
        if use is None and not acts:
            return in_turn(map(self.effects, _as_written(given)))
        for source in (*routines, *cells):
            self.need(source, use)
        self.acts += acts
        kept = (word, place, callee, self.arguments(routines, given, has_owner=word != "call"))
        if not self._any(routines, ROLLS):
            return kept
        self.rolls += 1
        return "operation", place, "rolling_call", [kept]

    # Expressions

    def value(self, expression: Code, use: Use = WHOLE) -> Code:
        if use is None:
            return _after(self.effects(expression), NONE)
        match expression:
            case ("local", local):
                self.need((self.routine, local), use)
            case ("result",):
                self.need((self.routine, "result", self.block), use)
            case ("value", cell):
                for each in cells_in(self.held(cell)):
                    self.need(each, use)
                return "value", self.value(cell)
            case ("field", place, key, owner):
                self.acts += None in self.held(owner)
                return "field", place, key, self.value(owner)
            case ("operation", *_):
                return self._operation(expression, use)
            case ("call" | "dispatch", *_):
                return self._call(expression, use)
            case ("compare", sign, compared, left, right):
                return self._comparison(sign, compared, left, right)
            case ("between", value, ("constant", int()) as low, ("constant", int(top)) as high):
                return "between", self.value(value, top + 1), low, high
            case ("arithmetic", place, sign, left, right):
                may_fail = Trace.HUGE in self.held(expression)
                self.acts += may_fail
                rises = sign == "+" and Trace.NEGATIVE not in self.held(right) and not may_fail
                left_use = use if rises and isinstance(use, int) else WHOLE
                return "arithmetic", place, sign, self.value(left, left_use), self.value(right)
            case ("tuple", items):
                item_use = None if use is Need.LENGTH else WHOLE
                return "tuple", [self.value(item, item_use) for item in items]
            case ("if", test, then, otherwise):
                return "if", self.value(test), self.value(then, use), self.value(otherwise, use)
            case ("collect", clauses, item):
                before = self.acts
                kept = self.value(item, None if use is Need.LENGTH else WHOLE)
                return self._collect(clauses, kept, use, before)
            case ("dice", *_):
                self.acts += 1
                self.rolls += 1
            case ("not" | "item" | "between" as word, *parts):
                return word, *map(self.value, parts)
            case ("select", index, choices):
                return "select", self.value(index), [self.value(each, use) for each in choices]
            case ("and" | "or" | "prose" | "text" | "numbers", *fixed, parts):
                return expression[0], *fixed, [*map(self.value, parts)]
        return expression

    def effects(self, expression: Code) -> Code | None:
        match expression:
            case ("operation", *_):
                return self._operation(expression, None)
            case ("call" | "dispatch", *_):
                return self._call(expression, None)
            case ("field", _, _, owner) if None in self.held(owner):
                return self.value(expression)
            case ("arithmetic", *_) if Trace.HUGE in self.held(expression):
                return self.value(expression)
            case ("dice", place, count, sides):
                return self._idly(place, "total", [("constant", count), ("constant", sides)])
            case ("and" | "or" as word, operands):
                for place in reversed(range(1, len(operands))):
                    if last := self.effects(operands[place]):
                        return word, [*map(self.value, operands[:place]), last]
                return self.effects(operands[0])
            case ("if", chooser, *choices) | ("select", chooser, choices):
                if not any(kept := [*map(self.effects, choices)]):
                    return self.effects(chooser)
                kept = [each or NONE for each in kept]
                return (
                    expression[0],
                    self.value(chooser),
                    *(kept if expression[0] == "if" else [kept]),
                )
            case ("collect", clauses, item):
                before, each = self.acts, self.effects(item)
                while not each and len(clauses) > 1:
                    clauses, each = clauses[:-1], self.effects(clauses[-1][-1])
                if not each:
                    return self.effects(clauses[0][-1])
                return self._collect(clauses, each, Need.UNORDERED, before)
            case (
                ("value" | "not" | "item" | "between", *parts)
                | ("field" | "compare" | "arithmetic", _, _, *parts)
                | ("tuple" | "prose" | "text" | "numbers", *_, parts)
            ):
                return in_turn(map(self.effects, parts))
        return None

    def _collect(self, clauses: Sequence[Code], item: Code, use: Use, acts_before: int) -> Code:
        first, *rest = clauses
        later = [(*clause[:-1], self.value(clause[-1])) for clause in rest]
        any_order = use is not WHOLE and self.acts == acts_before
        items = self.value(first[-1], Need.UNORDERED if any_order else WHOLE)
        return "collect", [(*first[:-1], items), *later], item

    def _comparison(self, sign: str, compared: str, left: Code, right: Code) -> Code:
        how = "==" if sign in ("==", "!=", "in", "not in") else ""
        for one, other in ((left, right), (right, left)):
            if how:
                self.answers.compared(how, self.held(one), self.held(other))
            else:
                self.answers.examined(self.held(one))
        if "in" not in sign:
            uses = self._use_against(sign, right), self._use_against("==", left)
            return "compare", sign, compared, *map(self.value, (left, right), uses)
        if count := self._count_in(right, left):
            return "compare", ">" if sign == "in" else "==", "plain", count, ("constant", 0)
        return "compare", sign, compared, self.value(left), self.value(right, Need.UNORDERED)

    def _use_against(self, sign: str, other: Code) -> Use:
        """The use of a value that stands on the left of this."""
        match ops.bare(other):
            case ("constant", []):
                return Need.LENGTH
            case ("constant", constant):
                number = constant
            case ("call", _, routine, _):
                number = self.story.constants[self.story.routines[routine]]
            case _:
                return WHOLE
        return number + (sign not in (">=", "<")) if type(number) is int else WHOLE

    def _count_in(self, items: Code, item: Code, counted: bool = False) -> Code | None:
        """How often a variable's list holds an item, if the list can be kept as such counts."""
        match ops.bare(items):
            case ("value", ("constant", {"cell": slot}) as cell):
                self.need(self.story.cells[slot], Need.ITEMS)
                if counted:
                    self.count_items(self.story.cells[slot])
                if self.use_of(self.story.cells[slot]) is Need.ITEMS:
                    return "operation", 0, "count_of_item", [cell, self.value(item)]
        return None

    # Operations

    def _idly(self, place: int, name: str, arguments: list[Code]) -> Code:
        """Chance that steers nothing is still drawn, so that a test can give the later dice."""
        self.acts += 1
        return "operation", place, "idly", [("constant", name), *arguments]

    def _operation(self, operation: Code, use: Use) -> Code | None:
        _, place, name, arguments = operation
        if name in ("store", "assign_now"):
            return self._assignment(place, name, arguments)
        if name in ("note_read", "hide_dice"):
            first = self.effects(arguments[0])
            if use is None:
                return in_turn([first, self.effects(arguments[1])])
            return _after(first, self.value(arguments[1], use))
        held = self.held(*arguments)
        formulas = [formula for formula, _ in formulas_run(name, held)]
        acts = self._any(formulas, ACTS) or ops.may_fail(operation, held, self.held(operation))
        if name == "reset":
            cells = [cell for thing in things_in(held) for cell in thing.fields.values()]
            acts |= self.assigned_use(cells, handled=False) is not None
        if use is None and not acts and name not in ops.ROLLING:
            return in_turn(map(self.effects, arguments))
        self.acts += acts or name in ops.ROLLING or name in ops.COUNTING
        if use is not None:
            self._note_used(name, arguments, use)
            for formula in formulas:
                self.need(formula, WHOLE)
            if name == "count" and (
                count := self._count_in(arguments[0], arguments[1], counted=True)
            ):
                return count
        kept = [*map(self.value, arguments, ops.argument_uses(name, len(arguments), use))]
        if name not in ops.ROLLING:
            return "operation", place, name, kept
        if use is None and not self._any(formulas, ACTS):
            return self._idly(place, name, kept)
        self.rolls += 1
        unordered = name == "pool" and use is not WHOLE
        return "operation", place, "unordered_pool" if unordered else name, kept

    def _may_be_drawing(self) -> bool:
        """Whether this code may run while a menu is being drawn."""
        menus = (site.declared for site in self.body.sites if site.declared["waits_for"] == "menu")
        is_formula = self.routine.role not in ("procedure", "part", "body", "change", "anytime")
        return is_formula or any(menu["block"] == self.block for menu in menus)

    def _note_used(self, name: str, arguments: Sequence[Code], use: Use) -> None:
        """Note what an operation reads besides its arguments, and what it does with an answer."""
        held = [*map(self.held, arguments)]
        if name in ops.COUNTING and self.story.anytime and self._may_be_drawing():
            raise Unknown(name)  # an `anytime` option winds it back, which an explorer cannot
        if name == "visits":
            for thing in things_in(held[0]):
                self.need(thing, use)
        elif name == "affords":
            for cell in cells_in(held[1]):
                self.need(cell, WHOLE)
        elif name == "alike":
            self.answers.compared(name, held[0], held[1])
            self.answers.compared(name, held[1], held[0])
        elif name == "mentions":
            self.answers.compared(name, held[0], held[1])
            self.answers.examined(held[1])
        elif name not in ops.BLIND_TO_TEXT:
            self.answers.examined(NOTHING.union(*held))


def _as_written(given: Code) -> Sequence[Code]:
    written: Sequence[Code] = given[1] if given[0] == "tuple" else given[3][1][1]
    return written
