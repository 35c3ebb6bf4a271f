"""Turns a waiting game into the question that a front end shows."""

from wutherwyld import Game, PlayError, Roll, Story
from wutherwyld.journeys.journal import with_purpose
from wutherwyld.session.matching import keys_for
from wutherwyld.session.text import plain, sliced
from wutherwyld.session.view import Offer, Passage, Question, passages
from wutherwyld.text.sentences import tr, tr_plural


def menu(game: Game, status: list[Passage], with_odds: bool, draft: str) -> Question:
    offers, options, last = [], game.options, game.events[-1:]
    asked = last[0].spans if last and last[0].kind == "question" else ()
    if game.wants_text:
        return Question(asked, status=status, default=options[0].label, draft=draft)
    for n, key in enumerate(keys_for([option.label for option in options])):
        option, odds = options[n], game.odds(n) if with_odds else None
        # A label may end by naming what is rolled, which the odds beside it would say again.
        label = option.label.removesuffix(f" ({odds.label})") if odds else option.label
        spans = sliced(option.spans, 0, len(label))
        offers.append(Offer(key, spans, option.price, odds, option.anytime))
    return Question(asked, offers, game.routine, status, game.locked)


def dice(game: Game, roll: Roll) -> Question:
    text = tr_plural(
        "Roll {roll} and type the face, or press Enter to have it rolled.",
        "Roll {roll} and type the faces, or press Enter to have it rolled.",
        roll.dice,
        roll=roll,
    )
    return Question(plain(with_purpose(game.wants_dice_for, text)), status=status_if_sound(game))


def game_over(has_undo: bool) -> Question:
    if has_undo:
        text = tr("Type undo, restart or quit, or transcript to keep this journey.")
    else:
        text = tr("Type restart or quit, or transcript to keep this journey.")
    return Question(plain(text), over=True)


def waiting_for_edit() -> Question:
    return Question(plain(tr("The game is waiting for the story to be mended and saved.")))


def status(game: Game) -> list[Passage]:
    return passages(game.panel("status")) if "status" in game.panels else []


def status_if_sound(game: Game) -> list[Passage]:
    """For a game that is not at its question, where a fault in the panel must not stop play."""
    try:
        return status(game)
    except PlayError:
        return []


def title_page(story: Story) -> list[Passage]:
    page = story.title_page
    byline = page.author and tr("{title}, by {author}.", title=story.title, author=page.author)
    return [Passage.of("aside", text) for text in (byline, page.blurb, page.website) if text]


def summary(game: Game) -> list[Passage]:
    return passages(game.panel("summary")) if "summary" in game.panels else []


def place(game: Game) -> str:
    return game.place or (tr("the end") if game.over else tr("where you left off"))
