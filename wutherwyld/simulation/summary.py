"""Turns a tally into the figures that every report shows. This is the JSON, as it is printed."""

from collections import Counter
from itertools import accumulate
from math import sqrt
from typing import Any

from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.simulation.story_index import StoryIndex
from wutherwyld.simulation.tally import NO_THING, OptionId, Tally
from wutherwyld.testing.coverage import is_scene

Figures = dict[str, Any]
NO_ENDING = "none"  # a reserved word, so no ending has this name
_Z = 1.96  # standard deviations, for 95%


def interval(wins: int, games: int) -> list[float]:
    """Wilson's 95% interval, which stays accurate near 0 and 1, and for few games."""
    if not games:
        return [0.0, 1.0]
    middle = (wins + _Z * _Z / 2) / (games + _Z * _Z)
    half = _Z * sqrt(wins * (games - wins) / games + _Z * _Z / 4) / (games + _Z * _Z)
    return [round(max(middle - half, 0.0), 4), round(min(middle + half, 1.0), 4)]


def summarise(story: LinkedStory, tally: Tally, player: str, seed: int) -> Figures:
    index = StoryIndex(story)
    summary = _Summary(index, tally)
    return {
        "story": story.name,
        "title": index.title(story_to_play(story)),
        "player": player,
        "seed": seed,
        "runs": tally.runs,
        "wins": tally.wins,
        "win_rate": tally.wins / tally.runs,
        "win_interval": interval(tally.wins, tally.runs),
        "endings": summary.endings(),
        "errors": tally.faults.total(),
        "faults": summary.faults(),
        "ending_details": summary.ending_details(),
        "length": summary.length(),
        "losses": summary.losses(),
        "first_choices": summary.first_choices(),
        "kinds": summary.kinds(),
        "scenes": summary.scenes(),
        "options": summary.options(),
        "numbers": summary.numbers(),
    }


def _outcomes(counter: Counter[Any], key: object) -> Figures:
    wins, games = counter[key, True], counter[key, True] + counter[key, False]
    rate = round(wins / games, 4) if games else None
    return {"games": games, "wins": wins, "win_rate": rate, "win_interval": interval(wins, games)}


def _mean(total: int, count: int) -> float | None:
    return round(total / count, 2) if count else None


class _Summary:
    def __init__(self, index: StoryIndex, tally: Tally) -> None:
        self._index, self._tally = index, tally
        self._story = index.story
        self._ending = self._story.built_in_kind("ending")

    def _name(self, thing: int) -> str:
        return self._story.things[thing].name if thing != NO_THING else NO_ENDING

    def _title(self, thing: int, nothing: str) -> str:
        return self._index.title(self._story.things[thing]) if thing != NO_THING else nothing

    def _option(self, option: OptionId) -> Figures:
        written = self._index.written(option)
        menu = written.line.around[0]
        return {
            "label": self._index.label(option),
            "in": written.body.routine.label,
            "place": self._index.place(written.span),
            "menu": self._index.place(menu.span),
        }

    def endings(self) -> dict[str, int]:
        endings = Counter[str]()
        for row in self.ending_details():
            endings[row["name"]] += row["games"]
        return dict(+endings)

    def ending_details(self) -> list[Figures]:
        """Every ending, reached or not."""
        counts = self._tally.endings.copy()
        for number, thing in enumerate(self._story.things):
            if thing.is_a(self._ending) and not counts[number, True] + counts[number, False]:
                counts[number, self._story.start[thing.fields["won"].slot]] = 0
        return [
            {
                "name": self._name(n),
                "title": self._title(n, "(no ending)"),
                "won": won,
                "games": games,
            }
            for (n, won), games in sorted(counts.items(), key=lambda row: (-row[1], row[0]))
        ]

    def faults(self) -> list[Figures]:
        return [
            {**fault._asdict(), "message": message, "games": self._tally.faults[fault]}
            for fault, (_, message) in sorted(self._tally.fault_messages.items())
        ]

    def length(self) -> Figures:
        """In choices."""
        lengths, runs = sorted(self._tally.lengths.items()), self._tally.runs
        running = accumulate(games for _, games in lengths)
        return {
            "mean": _mean(sum(length * games for length, games in lengths), runs),
            "least": lengths[0][0],
            "median": next(
                row[0] for row, n in zip(lengths, running, strict=True) if 2 * n >= runs
            ),
            "most": lengths[-1][0],
            "games": [list(row) for row in lengths],
        }

    def _lost_by(self, part: str) -> Counter[Any]:
        counts = Counter[Any]()
        for loss, games in self._tally.losses.items():
            if (key := getattr(loss, part)) is not None:
                counts[key] += games
        return counts

    def losses(self) -> Figures:
        losses = self._tally.losses

        def by(part: str) -> list[tuple[Any, Figures]]:
            ranked = sorted(self._lost_by(part).items(), key=lambda row: (-row[1], row[0]))
            return [(key, {"games": n, "share": round(n / losses.total(), 4)}) for key, n in ranked]

        def named(part: str, nothing: str) -> list[Figures]:
            return [
                {"name": self._name(thing), "title": self._title(thing, nothing), **figures}
                for thing, figures in by(part)
            ]

        scenes = named("scene", "(the story's last line)")
        for row, (scene, _) in zip(scenes, by("scene"), strict=True):
            endings = Counter[str]()
            for loss, games in losses.items():
                endings[self._name(loss.ending)] += games if loss.scene == scene else 0
            row["endings"] = dict(sorted((+endings).items()))
        return {
            "games": losses.total(),
            "endings": named("ending", "(no ending)"),
            "scenes": scenes,
            "options": [{**self._option(option), **figures} for option, figures in by("option")],
        }

    def first_choices(self) -> list[Figures]:
        first = self._tally.first_choices
        options = sorted({option for option, _ in first})
        return [{**self._option(option), **_outcomes(first, option)} for option in options]

    def _scenes(self) -> list[int]:
        return [
            number
            for number, thing in enumerate(self._story.things)
            if not thing.is_a(self._ending)
            and (self._tally.visits[number] or is_scene(thing, self._story))
        ]

    def _kind(self, scene: int) -> str:
        """Its nearest kind that has a public name."""
        thing, *kinds = self._story.things[scene].lineage()
        if "#" in thing.name:  # the copies of a thing share a kind that the author never wrote
            del kinds[0]
        return next(kind.name for kind in kinds if not kind.name.startswith("_"))

    def kinds(self) -> list[Figures]:
        """How many different scenes of each kind a game meets."""
        met, declared, games = Counter[str](), Counter[str](), self._tally.games_by_scene
        for scene in self._scenes():
            declared[self._kind(scene)] += 1
            met[self._kind(scene)] += games[scene, True] + games[scene, False]
        return [
            {"kind": kind, "scenes": count, "per_game": _mean(met[kind], self._tally.runs)}
            for kind, count in declared.items()
        ]

    def scenes(self) -> list[Figures]:
        lost = self._lost_by("scene")
        return [
            {
                "name": self._name(scene),
                "title": self._title(scene, ""),
                "kind": self._kind(scene),
                "place": self._index.place(self._story.things[scene].span),
                "played": self._tally.visits[scene],
                "lost_here": lost[scene],
                **_outcomes(self._tally.games_by_scene, scene),
            }
            for scene in self._scenes()
        ]

    def options(self) -> list[Figures]:
        lost = self._lost_by("option")
        return [
            {
                **self._option(option),
                "offered": offered,
                "taken": self._tally.taken[option],
                "lost_here": lost[option],
                **_outcomes(self._tally.games_by_option, option),
            }
            for option, offered in sorted(self._tally.offered.items())
        ]

    def numbers(self) -> list[Figures]:
        finished, rows = self._tally.endings.total(), []
        checkpoints = sorted({checkpoint for checkpoint, _ in self._tally.games_by_checkpoint})
        for number, cell in enumerate(self._index.numbers):
            least, most = self._tally.extremes.get(number, (None, None))
            mean = _mean(self._tally.final_sums[number], finished)
            rows.append(
                {
                    "name": str(cell),
                    "title": self._index.number_title(cell),
                    "final": {"mean": mean, "least": least, "most": most},
                    "course": [self._point(number, checkpoint) for checkpoint in checkpoints],
                }
            )
        return rows

    def _point(self, number: int, choices: int) -> Figures:
        """A number's mean in the games that were still going: all, won and lost."""
        wins, losses = (self._tally.games_by_checkpoint[choices, won] for won in (True, False))
        sums = (self._tally.checkpoint_sums.get((choices, won)) for won in (True, False))
        won, lost = (each[number] if each else 0 for each in sums)
        return {
            "choices": choices,
            "games": wins + losses,
            "wins": wins,
            "mean": _mean(won + lost, wins + losses),
            "won": _mean(won, wins),
            "lost": _mean(lost, losses),
        }
