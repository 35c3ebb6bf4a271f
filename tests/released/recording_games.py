"""Plays a release's games, and notes what they show and save."""

import random
import re
import tomllib
from collections import Counter

import wutherwyld
from tests.released import observing

CANDIDATES = 40  # seeds to try, of which the most varied are kept
MOST_GAMES = 12
MOST_QUESTIONS = 1500  # in all the kept games of one story
LONGEST_GAME = 600
GAMES_WITH_ODDS = 3
SAVES = 14  # of each story, besides two at endings


def record(name, folder):
    """The games of one bundled story. Their saves are written to `folder`."""
    story, scratch = wutherwyld.load(name), folder / "scratch.toml"
    folder.mkdir(parents=True)
    plays = _most_varied([_play(story, seed) for seed in range(CANDIDATES)])
    saves = {
        (seed, number): _saved(game, scratch)
        for seed, choices, _ in plays
        for number, game in enumerate(_positions(story, seed, choices))
    }
    scratch.unlink()
    expressions = _state_expressions(story.start(0), [parsed for _, parsed in saves.values()])
    for seed, number in _most_varied_places(saves):
        (folder / f"{seed}-{number}.toml").write_bytes(saves[seed, number][0])
    return {
        str(seed): steps(story, seed, choices, expressions, with_odds=n < GAMES_WITH_ODDS)
        for n, (seed, choices, _) in enumerate(plays)
    }


def steps(story, seed, choices, expressions, with_odds):
    """For each question: the screen, what changed in the state, the odds and the choice made."""
    found, before = [], {}
    for game, choice in zip(_positions(story, seed, choices), [*choices, None], strict=True):
        now = observing.state(game, expressions)
        changes = {k: v for k, v in now.items() if k not in before or before[k] != v}
        asked = range(len(game.options) if with_odds else 0)
        odds = {str(n): given for n in asked if (given := observing.odds(game, n))}
        found.append(
            {"screen": observing.screen(game), "changes": changes, "odds": odds, "choice": choice}
        )
        before = now
    return found


def _positions(story, seed, choices):
    game = story.start(seed)
    yield game
    for choice in choices:
        game.choose(choice)
        yield game


def _play(story, seed):
    """A seed, its choices and the words that it met. Odd seeds look ahead, so as to get far."""
    game, chance, choices, met = story.start(seed), random.Random(seed), [], set()
    while not game.over and len(choices) < LONGEST_GAME:
        order = chance.sample(range(len(game.options)), len(game.options))
        looks = seed % 2 and chance.random() < 0.9
        choices.append(max(order[:6], key=lambda n: _prospects(game, n)) if looks else order[0])
        game.choose(choices[-1])
        met |= {re.sub(r"\d+", "", event.text)[:30] for event in game.events}
    return seed, choices, met | {(game.ending, weight) for weight in range(50)}


def _prospects(game, choice):
    trial = game.fork()
    trial.choose(choice)
    if trial.over:
        return 10**9 if trial.ending and trial.value(f"{trial.ending}.won") else -(10**9)
    return trial.value("prospects")


def _most_varied(plays):
    kept, met = [], set()
    while len(kept) < MOST_GAMES and sum(len(play[1]) for play in kept) < MOST_QUESTIONS:
        best = max(plays, key=lambda play: len(play[2] - met))
        plays.remove(best)
        kept.append(best)
        met |= best[2]
    return kept


def _saved(game, path):
    game.save(path)
    return path.read_bytes(), tomllib.loads(path.read_text("utf-8"))


def _state_expressions(game, saves):
    """An expression for each variable, field and count of visits that a story can read."""

    def bare(name):
        return re.sub(r"#(\d+)", r"[\1]", name.partition(".")[2])

    found = set()
    for state in (save["state"] for save in saves):
        found |= {bare(name) for name in state.get("variables", ())}
        found |= {f"visits({bare(name)})" for name in state.get("visits", ())}
        for thing, fields in state.get("fields", {}).items():
            found |= {f"{bare(thing)}.{bare(field)}" for field in fields}
    return [expression for expression in sorted(found) if observing.can_read(game, expression)]


def _most_varied_places(saves):
    """Two endings, and the places whose stacks of calls cover the most procedures and scenes."""
    stacks = {
        place: {call.get("in") or call.get("play") or call.get("procedure") for call in calls}
        for place, (_, save) in saves.items()
        if (calls := save.get("calls")) and not save.get("over")
    }
    uses = Counter(name for stack in stacks.values() for name in stack)
    kept = []
    for _ in range(SAVES):
        best = max(stacks, key=lambda place: (sum(uses[n] ** 0.5 for n in stacks[place]), place[1]))
        kept.append(best)
        for name in stacks.pop(best):
            uses[name] = 0
    endings = {save.get("ending"): place for place, (_, save) in saves.items() if save.get("over")}
    return kept + [*endings.values()][:2]
