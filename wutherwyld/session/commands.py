"""What each command does. One that cannot be done raises ChoiceError or SaveError."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from wutherwyld import ChoiceError, SaveError, StoryError, debugging
from wutherwyld.journeys import documents
from wutherwyld.session import help, panels, questions, restoring, saves
from wutherwyld.session.matching import folded, number_in, words_of
from wutherwyld.session.play import Play
from wutherwyld.session.store import Entry, save_name
from wutherwyld.session.view import Passage, reported
from wutherwyld.text.sentences import tr, tr_plural

SHORT = {
    "l": "look", "u": "undo", "h": "help", "?": "help", "q": "quit", "p": "print", "exit": "quit",
}  # fmt: skip
_UNDOING = ("undo", "redo")
_QUICK = "quick"  # the save that is meant when none is named


class Command(NamedTuple):
    name: str
    takes: str  # what may follow the name
    about: str
    do: Callable[[Play, str], None]

    @property
    def entry(self) -> Passage:
        return Passage.of("entry", self.about, f"{shown_name(self.name)} {self.takes}".rstrip())


def shown_name(name: str) -> str:
    """A command's name in the player's language. Its English name can always be typed too."""
    names = {
        # Translators: This and the next are commands, each one word that the player types.
        # Use the same word in the sentences that name it.
        "look": tr("look"),
        "undo": tr("undo"),
        "redo": tr("redo"),
        "save": tr("save"),
        "restore": tr("restore"),
        "saves": tr("saves"),
        "delete": tr("delete"),
        "restart": tr("restart"),
        "odds": tr("odds"),
        "seed": tr("seed"),
        "note": tr("note"),
        "transcript": tr("transcript"),
        "record": tr("record"),
        "help": tr("help"),
        "quit": tr("quit"),
    }
    return "-".join(names.get(name, name).split())


def called(word: str, authoring: bool) -> Command | None:
    """The command that a folded word names. A translated name may be typed with no accents."""
    commands = available(authoring)
    shown = ((shown_name(name), name) for name in commands)
    translated = (name for ours, name in shown if ours != name and words_of(ours) == words_of(word))
    return commands.get(SHORT.get(word, word)) or commands.get(next(translated, ""))


def switches() -> dict[str, bool]:
    """The words that may follow `odds`."""
    # Translators: This and the next are typed after the command for odds.
    return {"on": True, "off": False, folded(tr("on")): True, folded(tr("off")): False}


def available(authoring: bool) -> dict[str, Command]:
    commands = [
        Command("look", "", tr("Show the question again. Also l."), _look),
        Command("undo", "[N]", tr("Take back a choice, a restore or a restart. Also u."), _undo),
        Command("redo", "[N]", tr("Bring back what was undone."), _redo),
        Command("save", tr("[NAME]"), tr("Keep this moment."), _save),
        Command("restore", tr("[NAME]"), tr("Go back to a save, or to another journey."), _restore),
        Command("saves", tr("[PAGE]"), tr("List this story's saves and journeys."), _saves),
        Command("delete", tr("NAME"), tr("Delete a save or a journey for good."), _delete),
        Command("restart", "", tr("Begin again. This journey is kept."), _restart),
        Command(
            "odds", f"{tr('on')}|{tr('off')}", tr("Show or hide the chances beside options."), _odds
        ),
        Command("seed", "", tr("Show the number that replays these dice."), _seed),
        Command("note", tr("TEXT"), tr("Put your own words in the journal."), _note),
        Command("transcript", tr("[FILE]"), tr("Write the journal as Markdown."), _transcript),
        Command("record", tr("[FILE]"), tr("Show this game as a test block."), _record),
        Command("help", tr("[TOPIC]"), tr("Explain a rule. Also h or ?."), _help),
        Command("quit", "", tr("Leave. Also q, Ctrl-C or Ctrl-D."), _quit),
    ]
    if authoring:
        commands += [
            Command("print", tr("EXPR"), tr("Show any expression's value. Also p."), _print),
            Command("set", "X = Y", tr("Make an assignment."), _set),
            Command(
                "why", tr("[THING]"), tr("Explain hidden options, or a thing's `ready`."), _why
            ),
            Command("dice", "3 4", tr("Force the next dice."), _dice),
        ]
    return {command.name: command for command in commands}


def listed(play: Play) -> list[Command]:
    """Those that can be used. In a story with no undo, that word is known only to be refused."""
    commands = available(play.settings.authoring).values()
    return [command for command in commands if play.has_undo or command.name not in _UNDOING]


def _help(play: Play, subject: str) -> None:
    game = play.game
    if not subject:
        entries = [command.entry for command in listed(play)]
        play.show(help.overview(entries, panels.listed(game, taken(play)), game))
        return
    name = folded(subject).removeprefix("/")
    command = called(name, play.settings.authoring)
    shown = help.titled(game, subject, exactly=command is not None)
    if command:
        if command.name in _UNDOING:
            _require_undo(play)
        shown.append(command.entry)
    if not shown and (panel := panels.by_name(game).get(name)):
        shown = panels.shown(game, panel)
    play.show(shown or help.mentioning(game, subject))


def taken(play: Play) -> list[str]:
    """The short forms that commands have."""
    commands = available(play.settings.authoring)
    return [short for short, name in SHORT.items() if name in commands]


def _look(play: Play, _: str) -> None:
    play.look()


def _require_undo(play: Play) -> None:
    if not play.has_undo:
        raise ChoiceError(tr("This story has no undo: what is done stays done."))


def _undo(play: Play, count: str) -> None:
    _require_undo(play)
    steps = number_in(count or "1")
    if not steps:
        raise ChoiceError(tr("Type undo, or a number of steps, as in undo 3."))
    if play.rolling:
        play.drop_dice()
        play.say(tr("Taken back."))
        return
    if not (steps := play.undo(steps)):
        raise ChoiceError(tr("There is nothing to undo."))
    play.say(tr_plural("Undone.", "Undone: {count} steps.", steps))
    play.look()


def _redo(play: Play, count: str) -> None:
    _require_undo(play)
    if not (steps := number_in(count or "1")):
        raise ChoiceError(tr("Type redo, or a number of steps, as in redo 3."))
    _require_sound_story(play)
    if not (steps := play.redo(steps)):
        raise ChoiceError(tr("There is nothing to redo."))
    play.say(tr_plural("Redone.", "Redone: {count} steps.", steps))
    play.look()


def _save(play: Play, typed: str) -> None:
    if saves.is_json(typed):
        text = documents.whole(play.position, saves.about(play.game), as_json=True)
        path = play.store.export(text, typed, ".json", "")
        play.say(tr("Saved in {path}, which the story's web page can import.", path=path))
        return
    name = save_name(typed or _QUICK)
    if name in (saves.LATEST, saves.PREVIOUS):
        raise SaveError(tr("The game keeps “{name}” for itself. Pick another name.", name=name))
    text = documents.whole(play.position, saves.about(play.game), as_json=False)
    if replaced := next((entry for entry in play.store.saves() if entry.name == name), None):
        _keep_words_in(play, replaced)
    play.store.write_save(name, text)
    if replaced:
        play.say(tr("Saved as “{name}”, in place of the old one.", name=name))
    else:
        play.say(tr("Saved as “{name}”.", name=name))


def _keep_words_in(play: Play, save: Entry) -> None:
    """A save that is about to be replaced becomes a journey, if it has words that this lacks."""
    words = set[str]()
    with suppress(SaveError):
        words = saves.contents_of(play.store, save).words
    if words - {step.words for step in play.position.last.since()}:
        kept = play.store.write_journey(play.store.read(save).text, False, None)
        play.say(tr("The old save had other words of yours, so it is now {name}.", name=kept.name))
        play.keep(quietly=True)


def _restore(play: Play, typed: str) -> None:
    find = saves.to_load if saves.is_json(typed) else saves.required
    restoring.restore(play, find(play.store, typed or _QUICK))


def _saves(play: Play, page: str) -> None:
    if not (number := number_in(page or "1")):
        raise ChoiceError(tr("Type saves, or a page of older journeys, as in saves 2."))
    play.show(saves.listing(play.story, play.store, number, play.journey.entry))


def _delete(play: Play, typed: str) -> None:
    if not typed:
        raise ChoiceError(tr("Say which to delete. Type saves for their names."))
    entry = saves.required(play.store, typed)
    about = saves.description(play.story, play.store, entry)
    saves.delete(play.store, entry)
    play.say(tr("Deleted “{name}”: {about}", name=entry.name, about=about))
    if entry == play.journey.entry:
        play.journey.entry = None
        play.say(tr("That was this journey. It is saved again if you play on."))


def _restart(play: Play, _: str) -> None:
    seed = play.new_seed()
    if play.has_undo:
        play.say(tr("A new game, with seed {seed}. Undo takes that back.", seed=seed))
    else:
        play.say(tr("A new game, with seed {seed}.", seed=seed))
    play.start(seed)


def _odds(play: Play, setting: str) -> None:
    if setting and folded(setting) not in switches():
        raise ChoiceError(tr("Type odds on, or odds off."))
    play.shows_odds = switches()[folded(setting)] if setting else not play.shows_odds
    play.say(tr("Odds are on.") if play.shows_odds else tr("Odds are off."))
    play.must_ask = True


def _seed(play: Play, _: str) -> None:
    play.say(
        tr(
            "The seed is {seed}. With --seed {seed}, the same choices give the same game.",
            seed=play.game.seed,
        )
    )


def _note(play: Play, text: str) -> None:
    if not text:
        raise ChoiceError(tr("Put your words after it, as in: note I do not trust the ferryman."))
    _require_sound_story(play)
    play.note(text)
    play.say(tr("That is in your journal."))


def _transcript(play: Play, file: str) -> None:
    from wutherwyld.journeys.journal import journal

    stem = f"{play.story.name}-{play.game.seed}"
    path = play.store.export(journal(play.position), file, ".md", stem)
    play.say(tr("The journey so far is in {path}", path=path))


def _record(play: Play, file: str) -> None:
    test = debugging.recorded(play.position, "utf-8" if file else play.settings.encoding)
    if file:
        play.say(tr("The test is in {path}", path=play.store.export(test, file, ".wyld", "")))
    else:
        play.show([Passage.of("verbatim", test.rstrip())])


def _quit(play: Play, _: str) -> None:
    play.close()


def _print(play: Play, expression: str) -> None:
    if not expression:
        raise ChoiceError(tr("Give something to print, as in `print gold + 1`."))
    try:
        play.show([Passage.of("line", debugging.printed(play.game, expression))])
    except StoryError as error:
        play.show(reported(error))


def _set(play: Play, assignment: str) -> None:
    if not assignment:
        raise ChoiceError(tr("Give an assignment, as in `set gold = 2`."))
    _require_sound_story(play)
    if play.game.over:
        raise ChoiceError(tr("The story is over: undo or restart first."))
    try:
        play.make(debugging.assign(assignment))
    except StoryError as error:
        play.show(reported(error))


def _why(play: Play, thing: str) -> None:
    try:
        game, name = play.game, thing and play.thing(thing)
        found = [debugging.why_not_ready(game, name)] if name else debugging.why_hidden(game)
    except StoryError as error:
        play.show(reported(error))
        return
    play.show(Passage.of("verbatim", text) for text in found)
    if not found:
        play.say(tr("No option is hidden here."))


def _dice(play: Play, faces: str) -> None:
    _require_sound_story(play)
    play.make(debugging.force_dice(faces))
    if forced := ", ".join(map(str, debugging.forced_dice(play.game))):
        play.say(tr("The next dice will show {faces}.", faces=forced))
    else:
        play.say(tr("No dice are forced."))


def _require_sound_story(play: Play) -> None:
    if play.awaits_edit:
        raise ChoiceError(questions.waiting_for_edit().text)
