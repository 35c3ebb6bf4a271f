"""Takes each line as an answer, a roll or a command, and gives the view that follows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from wutherwyld import ChoiceError, Error, PlayError, Roll, Story, StoryError
from wutherwyld.journeys import moves
from wutherwyld.journeys.moves import Move
from wutherwyld.session import dispatch, matching, questions, restoring, saves
from wutherwyld.session.faces import faces_in
from wutherwyld.session.opening import Opening, opening
from wutherwyld.session.play import Play, Settings
from wutherwyld.session.store import Store
from wutherwyld.session.view import (
    Passage,
    Question,
    View,
    from_journal,
    refusal,
    rendered,
    reported,
)
from wutherwyld.text.sentences import tr, tr_plural


class _Refused(Exception):
    """A line, or the rest of one, is neither an answer nor a command."""

    def __init__(self, line: str, why: str) -> None:
        self.line, self.why = line, why


class Session:
    """Call `open`, and then `send` each line until a view has no question."""

    def __init__(self, story: Story, store: Store, settings: Settings) -> None:
        self._play = Play(story, store, settings)
        self._opening: Opening | None = None
        self._question = Question()

    def open(self) -> View:
        self._play.show(map(rendered, self._play.story.warnings))
        return self._view_after(self._open)

    def send(self, line: str) -> View:
        return self._view_after(partial(self._take, matching.trimmed(line)))

    def edited(self, story: Story | StoryError) -> View:
        """Go on with the story as it now reads, or wait if it no longer loads."""
        return self._view_after(partial(self._reload, story))

    def close(self) -> View:
        """End the session, as `quit` does."""
        return self._view_after(self._play.close)

    # While a line is being typed

    def picks(self, line: str) -> list[int]:
        """The offers that a line could mean."""
        line, labels = matching.trimmed(line), self._play.labels
        if self._play.wants_text or dispatch.find(self._play, line):
            return []
        if self._opening:
            return self._opening.picks(line)
        if not line:
            return [0] if self._question.routine else []
        return self._play.meant(matching.split(labels, line)[0])

    def completions(self, line: str) -> list[str]:
        """The whole lines that a line might become."""
        return dispatch.completions(self._play, line) if self._play.begun else []

    # Making a view

    def _view_after(self, action: Callable[[], None]) -> View:
        play, refused, fault = self._play, False, None
        try:
            action()
        except _Refused as refused_line:
            play.show(refusal(refused_line.line, refused_line.why))
            refused = True
        except Error as error:
            fault = self._fatal(error)
        if play.must_ask and not (fault or play.closed):
            try:
                self._question = self._ask(with_status=True)
            except PlayError as error:
                fault = self._fatal(error)
                self._question = self._ask(with_status=False)
            play.must_ask = False
        shown, play.output = play.output, []
        if fault and not isinstance(fault, PlayError):
            shown = []  # the game never began
        return View(shown, None if fault or play.closed else self._question, refused, fault)

    def _fatal(self, error: Error) -> Error | None:
        """An error that ends the session. Any other is shown."""
        play = self._play
        if not play.begun or (isinstance(error, PlayError) and not play.settings.watch):
            return error
        play.show(reported(error))
        if isinstance(error, PlayError):
            play.say(tr("The game is unharmed. Mend the story and save it, or try another way."))
        return None

    def _ask(self, with_status: bool) -> Question:
        play = self._play
        if self._opening:
            return self._opening.question()
        if play.awaits_edit:
            return questions.waiting_for_edit()
        if roll := play.game.wants_dice:
            return questions.dice(play.game, roll)
        if play.game.over:
            return questions.game_over(play.has_undo)
        status = questions.status(play.game) if with_status else []
        if play.wants_text:
            play.warn_if_unsaved()
        question = questions.menu(play.game, status, play.shows_odds, play.position.draft)
        return replace(question, has_undo=play.has_undo)

    # Beginning

    def _open(self) -> None:
        play, settings = self._play, self._play.settings
        if settings.load:
            entry = saves.to_load(play.store, settings.load)
            with self._greeting():
                restoring.restore(play, entry)
            return
        if settings.autosaves:
            self._opening, told = opening(play.story, play.store)
            play.show(told)
        if not self._opening:
            self._start()

    def _start(self) -> None:
        self._play.show(questions.title_page(self._play.story))
        with self._greeting(seed := self._play.new_seed()):
            self._play.start(seed)

    @contextmanager
    def _greeting(self, seed: int | None = None) -> Iterator[None]:
        """Greet the player above a game's first text, in words that suit its first question."""
        play, above = self._play, len(self._play.output)
        try:
            yield
        finally:
            seed = play.game.seed if play.begun else seed
            help = "/" * play.wants_text + tr("help")
            if play.settings.authoring:
                text = tr(
                    "Seed {seed}. Type {help} for the commands, among them print, set and why.",
                    seed=seed,
                    help=help,
                )
            else:
                text = tr("Seed {seed}. Type {help} for the commands.", seed=seed, help=help)
            if seed is not None:
                play.output.insert(above, Passage.of("aside", text))

    def _take_at_opening(self, offer: Opening, line: str) -> None:
        play = self._play
        if request := dispatch.find(play, line):
            dispatch.carry_out(play, request, line)
            if play.begun:
                self._opening = None
            elif request.command and request.command.name == "delete":
                self._opening, play.must_ask = None, True
                self._open()
            return
        if len(found := offer.picks(line)) != 1:
            raise _Refused(line, tr("First type 1 to continue, 2 to begin anew, saves or quit."))
        self._opening = None
        if chosen := offer.choices[found[0]][1]:
            with self._greeting():
                play.resume(*offer.continued(chosen))
        else:
            self._start()

    # Playing

    def _take(self, line: str) -> None:
        play = self._play
        if self._opening:
            self._take_at_opening(self._opening, line)
        elif request := dispatch.find(play, line):
            dispatch.carry_out(play, request, line)
        elif play.awaits_edit:
            raise _Refused(line, self._question.text)
        elif roll := play.game.wants_dice:
            self._roll(line, roll)
        elif play.game.over and play.has_undo:
            raise _Refused(line, tr("The story is over: undo, restart or quit."))
        elif play.game.over:
            raise _Refused(line, tr("The story is over: restart or quit."))
        elif play.wants_text:
            self._write(line)
        elif line or play.game.routine:
            self._answer(matching.split(play.labels, line or "1."))
        else:
            raise _Refused(line, tr("This one is yours to decide. {hint}", hint=_how(play.labels)))

    def _roll(self, line: str, roll: Roll) -> None:
        faces = faces_in(line, roll)
        if line and not faces and roll.sides == 0:
            raise _Refused(line, tr("Type +, 0 or - for each die."))
        if line and not faces:
            why = tr_plural(
                "Type one number from 1 to {sides}.",
                "Type {count} numbers from 1 to {sides}.",
                roll.dice,
                sides=roll.sides,
            )
            raise _Refused(line, why)
        self._play.roll(faces)

    def _write(self, line: str) -> None:
        # Two slashes stand for one that begins the player's own words.
        play, move = self._play, Move("answer", line.removeprefix("/"))
        before = len(play.output)
        try:
            play.show(from_journal(moves.exchange(play.game, move)))
            play.make(move)
        except ChoiceError as error:
            del play.output[before:]
            raise _Refused(line, str(error)) from None

    def _answer(self, given: list[str]) -> None:
        """Give each answer to the next question in turn, stopping at one that does not fit."""
        play, last_asked = self._play, None
        for n, answer in enumerate(given):
            found = play.meant(answer)
            if len(found) != 1:
                why = self._why_not(answer, found)
                why = tr("{why} The rest of the line was dropped.", why=why) if n else why
                raise _Refused(", ".join(given[n:]), why)
            move = Move("choose", str(found[0]))
            exchange = from_journal(moves.exchange(play.game, move))
            asked = [passage for passage in exchange if passage.kind == "asked"]
            if asked != last_asked:
                play.show(passage._replace(kind="passed") if n else passage for passage in asked)
            play.show(exchange[len(asked) :])
            play.make(move)
            last_asked = asked

    def _why_not(self, answer: str, found: list[int]) -> str:
        labels = self._play.labels
        if self._play.rolling:
            return tr("There are dice to roll first.")
        if self._play.wants_text:
            return tr("This question wants your own words, on a line of their own.")
        if not labels:
            return tr("The story is over.")
        if found and answer.isdecimal():
            return tr(
                'Which do you mean? Type {number}. with its stop for "{label}", '
                'or "{number}" in quotes for the option that says so.',
                number=answer,
                label=labels[found[0]],
            )
        if found:
            return tr("That could be {numbers}.", numbers=matching.either(found))
        if answer.isdecimal():
            return tr("No option has that number. {hint}", hint=_how(labels))
        locked = self._play.locked
        if barred := matching.named([option.label for option in locked], answer):
            option = locked[barred[0]]
            return tr('"{label}" needs {reason}.', label=option.label, reason=option.reason)
        hint = dispatch.nearest(self._play, answer) or _how(labels)
        return tr("No option has those words. {hint}", hint=hint)

    def _reload(self, story: Story | StoryError) -> None:
        play = self._play
        play.rolling, play.must_ask, play.awaits_edit = None, True, True
        if isinstance(story, StoryError):
            raise story
        play.show(map(rendered, story.warnings))
        if not play.begun:
            play.story, play.awaits_edit = story, False
            self._open()
            return
        try:
            stop = play.adopt(story)
        except Error as error:
            play.show(reported(error))
            play.say(tr("You can also restart."))
        else:
            play.show([Passage.of("title", tr("Reloaded"))])
            restoring.show_preview(play, stop)


def _how(labels: Sequence[str]) -> str:
    if len(labels) <= 2:
        numbers = matching.either(range(len(labels)))
        return tr("Type {numbers}, a few words of an option, or help.", numbers=numbers)
    return tr("Type 1 to {last}, a few words of an option, or help.", last=len(labels))
