"""How fair a story is: the solver's card in words, a simulation, and how players arrive."""

from pathlib import Path
from random import Random

from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.editor.engine.manuscript import Json, Manuscript
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.inside import linked_of
from wutherwyld.runtime.rigging import thing_called
from wutherwyld.runtime.saves.writing import document_of
from wutherwyld.solving import solve_scene, solve_story
from wutherwyld.solving.arrivals import Arrivals, of_its_kind
from wutherwyld.solving.text import BEST_FOUND, changes_in_words, shown_best, shown_chance

_ARRIVALS = 20  # to pick one from


def card(manuscript: Manuscript, at: str, assignments: list[str], positions: int) -> Json:
    """For one scene or, with no name, for the whole story."""
    story = manuscript.story()

    def progress(walked: int) -> bool:
        manuscript.report_progress(walked / positions)
        return True

    if at:
        figures = solve_scene(story, at, assignments, positions=positions, progress=progress)
    else:
        figures = solve_story(story, assignments, positions=positions, progress=progress)
    options = figures["options"] or [figures | {"label": "It asks nothing.", "price": ""}]
    return {
        "title": figures["title"],
        "about": _about(figures),
        "isExact": figures["exact"],
        "options": [_row(manuscript, figures, option) for option in options],
        "faults": [
            {"failure": fault | {"severity": "error", "place": place}, "test": fault["test"]}
            for fault in figures["faults"]
            for place in [_place(manuscript, fault)]
        ],
    }


def _about(figures: Json) -> str:
    doubts = " and ".join(figures["doubts"]).replace("the budget ran out", "there are so many ways")
    told = ["Exact." if figures["exact"] else f"An estimate, because {doubts}."]
    told += [] if figures["exact"] else [BEST_FOUND]
    if "at" in figures:
        told.append("Each change is an average, if the player goes on as safely as can be.")
    else:
        best, random = shown_best(figures), shown_chance(figures["random_win"])
        told.append(f"The best play wins {best} of games, and choosing at random wins {random}.")
        titles = [figures["ending_titles"][name] for name in figures["unreachable"]]
        told += [f"“{title}” cannot be reached." for title in titles]
    return " ".join(told)


def _row(manuscript: Manuscript, figures: Json, option: Json) -> Json:
    best, random = shown_chance(option["loses"]), shown_chance(option["random_loses"])
    risk = f"Loses the game: {best}" + f" with care, {random} at random" * (best != random)
    effects = [f"Wins: {shown_best(option)}"] * bool(option["best_win"])
    if "at" in figures:
        effects += changes_in_words(option, figures["titles"])
        effects += [
            f"{verb} {item['item']}" + f", {shown_chance(item['chance'])}" * (item["chance"] < 1)
            for verb, key in (("Gains", "gains"), ("Loses", "losses"))
            for item in option[key]
        ]
    remarks = ["Never the best choice."] * bool(option.get("never_best"))
    if option.get("offered", 1) < 1:
        remarks.append(f"On offer in {shown_chance(option['offered'])} of games.")
    return {
        "label": option["label"] + f" (pay {option['price']})" * bool(option["price"]),
        "place": _place(manuscript, option),
        "danger": option["random_loses"],
        "risk": risk if option["random_loses"] else "Safe" if figures["exact"] else "No loss seen",
        "effects": effects,
        "remark": " ".join(remarks),
    }


def _place(manuscript: Manuscript, found: Json) -> Json | None:
    file = "file" in found and manuscript.name_at(Path(found["file"]).absolute())
    return {"file": file, "from": (found["line"], 0), "to": (found["line"], 0)} if file else None


def simulate(manuscript: Manuscript, runs: int) -> str:
    """The report, as a page."""
    from wutherwyld.simulation import simulator
    from wutherwyld.simulation.report.page import as_page
    from wutherwyld.simulation.report.sections import report_of
    from wutherwyld.simulation.summary import summarise

    story = manuscript.story()
    story_to_play(linked_of(story))
    tally = simulator.simulate(story, "random", 0, runs, 1, manuscript.counting_to(runs))
    return as_page(report_of(summarise(linked_of(story), tally, "random", 0)))


def arrival(manuscript: Manuscript, at: str, seed: int) -> Json:
    """The save of a simulated journey, as it came to a scene or to another of its kind."""
    story = linked_of(manuscript.story())
    scene = thing_called(story, at)
    if not (found := Arrivals(story, of_its_kind(story, scene), _ARRIVALS).at(scene)):
        raise Error("No simulated journey came to this scene, or to one of its kind.")
    return document_of(Random(seed).choice(found))
