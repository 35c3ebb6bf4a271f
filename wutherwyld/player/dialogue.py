"""The loop of play: put the question, read a line, and take it as an answer or a command."""

from collections.abc import Sequence
from functools import partial

from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.player import answers, orders, questions
from wutherwyld.player.journey import Move
from wutherwyld.player.own_dice import OwnDice, TakenBack
from wutherwyld.player.screen import Leave, Passage, Question, refusal, reported
from wutherwyld.player.session import Session
from wutherwyld.player.watch import WAITING, Watcher
from wutherwyld.runtime.errors import ChoiceError, PlayError, SaveError
from wutherwyld.runtime.events import marked

# A pipe such as `yes 1` never ends by itself, so it is given up after this many bad lines in a row.
_PATIENCE = 10_000
_OVER = "Type undo, restart or quit, or transcript to keep this journey."


class Dialogue:
    def __init__(self, session: Session, watcher: Watcher | None) -> None:
        self._session, self._screen, self._watcher = session, session.screen, watcher
        self._question = Question()
        self._refusals = 0
        if session.settings.own_dice:
            session.own_dice = partial(OwnDice, self._screen, partial(orders.obey, session))

    def run(self) -> None:
        """Play on until Leave is raised, or a PlayError that no edit is awaited for."""
        session, watcher = self._session, self._watcher
        while True:
            try:
                if session.stale:
                    self._ask_afresh(with_status=True)
                line = self._screen.ask(self._question, watcher.changed if watcher else None)
                if line is not None:
                    self._take(line.strip())
                elif watcher:
                    self._reload(watcher)
            except TakenBack:
                session.say("Taken back.")
                session.stale = True
            except ChoiceError as error:
                self._screen.show(reported(error))
            except PlayError as error:
                if not watcher:
                    raise
                self._screen.show(reported(error))
                session.say("The game is unharmed. Mend the story and save it, or try another way.")
                if session.stale:
                    self._ask_afresh(with_status=False)  # the fault may be in that panel

    def _ask_afresh(self, with_status: bool) -> None:
        session, machine = self._session, self._session.machine
        text = WAITING if session.held_up else _OVER if machine.over else questions.asked(machine)
        self._question = Question(
            text,
            questions.offers(machine, session.shows_odds) if session.labels else (),
            bool(session.labels) and questions.is_routine(machine),
            questions.status(machine) if with_status and not machine.over else (),
            self._picks,
            partial(orders.completions, session),
        )
        session.stale = False

    def _picks(self, line: str) -> list[int]:
        line, labels = line.strip(), self._session.labels
        if not line:
            return [0] if self._question.routine else []
        if orders.find(self._session, line, labels):
            return []
        return answers.matching(labels, answers.split(labels, line)[0])

    def _take(self, line: str) -> None:
        session = self._session
        if orders.obey(session, line):
            self._refusals = 0
        elif session.held_up:
            self._refuse(line, WAITING)
        elif session.machine.over:
            self._refuse(line, "The story is over: undo, restart or quit.")
        elif line or self._question.routine:
            self._answer(answers.split(session.labels, line or "1"))
        else:
            self._refuse(line, f"This one is yours to decide. {_how_to_answer(session.labels)}")

    def _answer(self, given: list[str]) -> None:
        """Give each answer to the next question in turn, stopping at one that does not fit."""
        session, last_asked = self._session, None
        for n, answer in enumerate(given):
            found = answers.matching(session.labels, answer)
            if len(found) != 1:
                rest = " The rest of the line was dropped." if n else ""
                self._refuse(", ".join(given[n:]), self._why_not(answer, found) + rest)
                return
            shown = [Passage("answer", marked(session.machine.options[found[0]]))]
            if (asked := questions.asked(session.machine)) and asked != last_asked:
                shown.insert(0, Passage("passed" if n else "asked", asked))
            self._screen.show(shown)
            last_asked, self._refusals = asked, 0
            session.make(Move("choose", str(found[0])))

    def _why_not(self, answer: str, found: list[int]) -> str:
        labels = self._session.labels
        if not labels:
            return "The story is over."
        if found:
            return f"That could be {answers.either(found)}."
        if answer.isdecimal():
            return f"No option has that number. {_how_to_answer(labels)}"
        hint = orders.nearest(self._session, answer) or _how_to_answer(labels)
        return f"No option has those words. {hint}"

    def _refuse(self, line: str, why: str) -> None:
        self._refusals += 1
        if self._screen.attended:
            self._screen.show(refusal(line, why))
        elif self._refusals > _PATIENCE:
            raise Leave
        elif self._refusals == 1 or not self._session.machine.over:  # a pipe has answers to spare
            self._screen.show(refusal(line, why))

    def _reload(self, watcher: Watcher) -> None:
        session = self._session
        session.stale = session.held_up = True
        try:
            session.adopt(watcher.load())
        except StoryError as error:
            self._screen.show(reported(error))
        except SaveError as error:
            self._screen.show([*reported(error), Passage("aside", "You can also restart.")])
        else:
            self._screen.show([Passage("title", "Reloaded")])
            session.look()


def _how_to_answer(labels: Sequence[str]) -> str:
    numbers = {1: "1", 2: "1 or 2"}.get(len(labels), f"1 to {len(labels)}")
    return f"Type {numbers}, a few words of an option, or help."
