"""Measures Lyretta against its aims. docs/lyretta.md gives the results.

python tests/benchmarks/lyretta.py [--games N] [--players NAME,...] [--solve [ENCOUNTER...]]
"""

import argparse
import itertools
import random
import re
import tempfile
import textwrap
from collections import Counter
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from statistics import mean

import wutherwyld
from wutherwyld.search.rng import Rng
from wutherwyld.simulation.players import PLAYERS
from wutherwyld.solving import solve_scene

FOLDER = Path(__file__).parents[2] / "stories" / "lyretta"

# The questions that the rules ask, by their first words.
STOCK = re.compile(
    r"It is (morning|afternoon|time to eat)|Night is falling|There is no food|You roll"
    r"|The dice point|You face|Take an?(other)? (cost|move|gift)|This blow will kill|Where to"
    r"|Where does the poison|The smile is|Your pack holds|You have (every|\d+ gold)"
    r"|Something is coming"
)
ROLL = re.compile(r"\b(act|speak|fight|parley|threaten|pass_off)[ (]")
ONE_LOSS = re.compile(r"(health|spirit|supply|momentum) -= \d|dishearten|graze")
WORDS_A_MINUTE, SECONDS_A_CHOICE = 200, 10

# What the source says.


def source(folder):
    files = [
        path for path in sorted(folder.rglob("*.wyld")) if folder / "tests" not in path.parents
    ]
    return "\n".join(path.read_text("utf-8") for path in files)


def blocks(text, head):
    """Each line that matches `head`, with all that is indented beneath it."""
    pattern = rf"^( *)(?:{head}).*\n(?:\1 +.*\n)*"
    starts = re.finditer(rf"^(?= *(?:{head}))", text, re.MULTILINE)
    return [re.compile(pattern, re.MULTILINE).match(text, at.start())[0] for at in starts]


def code_of(block):
    lines = (line.strip() for line in block.splitlines()[1:])
    return [line for line in lines if not line.startswith((">", "jot"))]


def rolls(block, procedures, seen=()):
    """Whether a block can come to a roll or an engagement, in itself or in what it calls."""
    code = "\n".join(code_of(block))
    called = [name for name in re.findall(r"\b_\w+", code) if name in procedures]
    return bool(ROLL.search(code)) or any(
        rolls(procedures[name], procedures, (*seen, name)) for name in called if name not in seen
    )


def leads_nowhere(setback):
    """Whether all that a setback does is to take points, leaving aside its prose and its flags."""
    code = [line for line in code_of(setback) if not re.fullmatch(r"\S+\._\w+ = \w+", line)]
    return all(ONE_LOSS.fullmatch(line) for line in code)


def paragraphs(text):
    runs = re.findall(r"(?:^ *> .*\n)+", text, re.MULTILINE)
    return [" ".join(line.strip()[2:] for line in run.splitlines()) for run in runs]


def source_figures(folder):
    text = source(folder)
    procedures = {re.match(r"procedure (\w+)", b)[1]: b for b in blocks(text, "procedure ")}
    encounters = blocks(text, "encounter ")
    options = [b for each in encounters for b in blocks(each, r"\* ") if re.match(r" {4}\*", b)]
    ungated = [option for option in options if "[if " not in option.splitlines()[0]]
    setbacks = blocks(text, "setback:")
    sentences = [s for p in paragraphs(text) for s in re.split(r'(?<=[.?!])["*]? (?=["*A-Z])', p)]
    entries = re.findall(r'jot "(.*)"', text)
    return {
        "setbacks that only take points": (sum(map(leads_nowhere, setbacks)), len(setbacks)),
        "ungated options with no roll or fight": (
            sum(not rolls(option, procedures) for option in ungated),
            len(ungated),
        ),
        'sentences with ", and"': (sum(", and " in s for s in sentences), len(sentences)),
        'daybook entries like "Thing, one"': (
            sum(bool(re.search(r", one[,.]", entry)) for entry in entries),
            len(entries),
        ),
        "words of prose": sum(len(paragraph.split()) for paragraph in paragraphs(text)),
    }


def endings_that_know_of_a_killing(folder):
    """Each ending is played with and without a dead stranger, and must read differently."""
    endings = wutherwyld.load(folder).start(seed=0).value("every(ending)")
    options = "".join(f"    * {ending}\n        end {ending}\n" for ending in endings)
    text = f"""\
        use "{folder.resolve().as_posix()}"
        foe stranger "a stranger"
        story trial:
            * Kill.
                stranger.last_outcome = slain
            * Do not.
            ? How does it end?
        """
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "trial.wyld"
        path.write_text(textwrap.dedent(text) + options, "utf-8")
        story = wutherwyld.load(path)

    def last_page(killing, ending):
        game = story.start(seed=0)
        game.choose(killing)
        game.choose(ending)
        return game.text

    return sum(last_page("Kill.", e) != last_page("Do not.", e) for e in endings), len(endings)


# What the solver says.

# What a heroine may be short of. An option should be the best for one of them who is suited to it.
WANTS = [
    ["supply = 8", "health = 6", "spirit = 8", "gold = 2"],
    ["supply = 0", "health = 6", "spirit = 8"],
    ["supply = 8", "health = 2", "spirit = 8", "truth = 1"],
    ["supply = 2", "health = 6", "spirit = 2", "momentum = 3"],
    ["supply = 8", "health = 6", "spirit = 2", "truth = 3", "trail = 3"],
    ["supply = 8", "health = 6", "spirit = 8", "day = 5", "hask_warned = true", "trail = 2"],
    ["supply = 0", "health = 2", "spirit = 3", "day = 5", "truth = 2"],
    ["supply = 2", "health = 1", "spirit = 1"],
]
# Cruelties and a bad bargain, which are there to be refused.
FOR_THE_STORY = (
    "Say nothing, wait",
    "There is writing",
    "Loosen your fingers",
    "Sell. It is",
    "Help yourself to",
)
CLOSE = 10  # a tenth of a point of Health, which is a tie


def suited_to(option):
    """Who would be good at an option. One with no roll suits somebody who rolls badly."""
    if power := re.search(r"powers\(\[(\w+)", option):
        return [f"abilities = [{power[1]}]"]
    if held := re.search(r"\[if (\w+) in (inventory|companions)", option):
        return [f"{held[2]} = [{held[1]}]", "momentum = -1"]
    if "[if has_blade]" in option:
        return ["inventory = [knife]", "momentum = -1"]
    if "[if crackling_voice.active]" in option:
        return ["abilities = [crackling_voice]", "fury.score = 2"]
    if roll := re.search(r"\((Fury|Insight|Occult)", option):
        return [f"{roll[1].lower()}.score = 2"]
    if "(a fight" in option:
        return ["fury.score = 2", "inventory = [sword]"]
    if "(a parley" in option:
        return ["insight.score = 2", "occult.score = 2"]
    return ["momentum = -1"]


def never_the_best(folder, names):
    """The first options of encounters that `solve` finds to be the best for nobody.

    Each comes with how far it falls short at best, and of what. The solver knows the answer to a
    riddle, so those are left out, and so is the false treasure, which only the book's rules make.
    """
    story = wutherwyld.load(folder)

    @cache
    def worths(name, *settings):
        card = solve_scene(story, name, list(settings), positions=4000)["options"]
        return {each["label"]: each["worth"] for each in card if "(No roll" not in each["label"]}

    for block in blocks(source(folder), "encounter "):
        name = block.split()[1]
        for option in re.findall(r"(?m)^ {4}\* (?!.*(?:\(No roll|false_treasure)).*", block):
            if names and name not in names:
                break
            words = re.split(r" \(|\{", re.sub(r"\[.*\] |\{power\}: |\*", "", option[6:]))[0]
            if words.startswith(FOR_THE_STORY):
                continue
            gaps = []
            for want in WANTS:
                card = worths(name, *want, *suited_to(option))
                best = max(card, key=card.get)
                gaps += [(card[best] - card[label], best) for label in card if words in label]
                if gaps and gaps[-1][0] <= CLOSE:
                    break
            else:
                yield name, words, *min(gaps)


# What play shows.


@dataclass
class Journey:
    attribute: str = ""
    ending: str = ""
    won: bool = False
    day: int = 0
    questions: int = 0
    stock: int = 0
    words: int = 0
    fights: int = 0
    fight_questions: int = 0
    fight_wounds: int = 0
    powers: int = 0
    marks: int = 0
    changed: bool = False
    named_the_place: bool = False
    last_setback: str = "no roll"
    prose: list = field(default_factory=list)

    @property
    def minutes(self):
        return self.words / WORDS_A_MINUTE + self.questions * SECONDS_A_CHOICE / 60


def suspects(game):
    """The roofs that the daybook allows, if at most one doubtful witness lies."""
    roofs = game.value("every(_roof)")
    features = game.value("[[roof.wet, roof.loft, roof.bell] for roof in every(_roof)]")
    asked = game.value("[index(_PLACE_QUERIES, told.about) for told in _clues]")
    notes = game.value("[[told.so, told._doubtful, told._stale] for told in _clues]")
    move = game.value('_the_move if _moved else ""')
    steps = (
        [0] if not move else [1] if "upriver" in move else [-1] if "downriver" in move else [-1, 1]
    )

    def possible(was, now):
        lies = [
            doubtful
            for query, (so, doubtful, stale) in zip(asked, notes, strict=True)
            if query and features[was if stale else now][query - 1] != so
        ]
        return lies in ([], [True])

    places, empty = range(len(roofs)), game.value("_found_empty")
    return [
        roofs[now]
        for now in places
        if roofs[now] not in empty
        and any(now - s in places and possible(now - s, now) for s in steps)
    ]


def simulated(name, story):
    new_player = PLAYERS[name](story._linked)

    def choose(game, player):
        return player(game._machine)

    return lambda seed: partial(choose, player=new_player(Rng(seed)))


def tells(game, choice):
    """Whether an option is plainly a way of being told something: it gives a clue with no roll."""
    trial = game.fork()
    trial.choose(choice)
    return "Noted." in trial.text and "roll:" not in trial.text


def detective(story):
    """Follows the Trail's leads, picks a roof by her notes, and is otherwise careful."""
    new_careful = simulated("careful", story)

    def choose(game, careful, chance):
        def offered(words):
            return [i for i, option in enumerate(game.options) if re.search(words, option.label)]

        left = suspects(game)
        if "Which roof?" in game.text:
            return offered("(?i)" + game.value(f"{chance.choice(left)}.name"))[0]
        fit = game.value("health > 1 and spirit > 1")
        if fit and (len(left) > 1 or not game.value("_knows_the_way")):
            leads = offered("For the Trail|dealings with Hask|seen your mother|Get there first")
            if leads:
                return leads[0]
            if clues := offered(r"for a clue(?!.*kills)"):
                choice = careful(game)
                return choice if choice in clues or tells(game, choice) else clues[-1]
        choice = careful(game)
        if choice in offered("Try one of the roofs|Give your word"):
            return offered("^No\\.$")[0] if offered("Give your word") else 0
        if choice in offered("Try the (chute|drain|slates)") and not game.value("_knows_the_way"):
            return chance.choice(offered("Try the (chute|drain|slates)"))
        return choice

    return lambda seed: partial(choose, careful=new_careful(seed), chance=random.Random(seed))


def play(story, player, seed):
    game, journey = story.start(seed=seed), Journey()
    fighting, rolling = False, ""
    while True:
        journey.prose += [event.text for event in game.events if event.kind == "prose"]
        shown = [game.text, *(option.label for option in game.options)]
        journey.words += sum(len(text.split()) for text in shown)
        if game.over:
            break
        last = game.events[-1] if game.events else None
        question = last.text if last and last.kind == "question" else ""
        journey.questions += 1
        journey.stock += bool(STOCK.match(question))
        # Each attribute gets a third of the seeds, and nobody turns to the book.
        at_the_start = question.startswith("What do you rely on")
        choice = seed % 3 if at_the_start else player(game)
        if not game.value("_seen_her_there") and suspects(game) == [game.value("_held_at")]:
            journey.named_the_place = True
        place = game.place
        obstacle = re.search(r"it is at .., for (.*?)\.", question)
        obstacle = obstacle and ("the men" if obstacle[1].endswith(" men") else obstacle[1])
        if at_the_start:
            journey.attribute = game.options[choice].label.split(":")[0]
        was_fighting, fighting, health = fighting, game.value("in_combat"), game.value("health")
        game.choose(choice)
        rolling = rolling if question.startswith("You roll") else obstacle or place
        if re.search(r"roll: .*: setback", game.text):
            journey.last_setback = rolling
        if fighting:
            journey.fights += not was_fighting
            journey.fight_questions += 1
            journey.fight_wounds += max(health - game.value("health"), 0)
    journey.ending, journey.won = game.ending, game.value(f"{game.ending}.won")
    journey.day, journey.powers = game.value("day"), game.value("len(abilities)")
    journey.marks, journey.changed = game.value("len(marks)"), game.value("_become != none")
    return journey


def new_in_the_third(journeys):
    """The share of a journey's prose, by length, in paragraphs that the two before did not show."""
    new = whole = 0
    for first, second, third in zip(journeys, journeys[1:], journeys[2:], strict=False):
        read = {*first.prose, *second.prose}
        new += sum(len(paragraph) for paragraph in third.prose if paragraph not in read)
        whole += sum(map(len, third.prose))
    return new / whole


def wins(journeys):
    return sum(journey.won for journey in journeys), len(journeys)


def play_figures(journeys):
    by_attribute = itertools.groupby(
        sorted(journeys, key=lambda j: j.attribute), lambda j: j.attribute
    )
    endings = Counter(journey.ending for journey in journeys)
    winning = Counter(journey.ending for journey in journeys if journey.won)
    lost = [journey for journey in journeys if not journey.won]
    last_rolls = Counter(journey.last_setback for journey in lost)
    fights = max(sum(journey.fights for journey in journeys), 1)
    return {
        "wins": wins(journeys),
        **{f"wins with {attribute}": wins(list(group)) for attribute, group in by_attribute},
        "commonest winning ending": (max(winning.values(), default=0), winning.total()),
        "losses after a setback in the commonest place": (
            max(last_rolls.values(), default=0),
            len(lost),
        ),
        "those places": dict(last_rolls.most_common(4)),
        "could name the place": (sum(j.named_the_place for j in journeys), len(journeys)),
        "powers a journey": round(mean(journey.powers for journey in journeys), 1),
        "journeys that used one": (sum(j.marks > 0 for j in journeys), len(journeys)),
        "journeys with three marks": (sum(j.changed for j in journeys), len(journeys)),
        "stock questions": (sum(j.stock for j in journeys), sum(j.questions for j in journeys)),
        "new prose in a third journey": f"{new_in_the_third(journeys):.1%}",
        "questions a journey": round(mean(journey.questions for journey in journeys), 1),
        "words of prose a journey": round(mean(len(" ".join(j.prose).split()) for j in journeys)),
        "questions a fight": round(sum(j.fight_questions for j in journeys) / fights, 1),
        "Health lost a fight": round(sum(j.fight_wounds for j in journeys) / fights, 1),
        "last day": round(mean(journey.day for journey in journeys), 1),
        "minutes, mean": round(mean(journey.minutes for journey in journeys)),
        "journeys of over an hour": (sum(j.minutes > 60 for j in journeys), len(journeys)),
        "minutes, longest": round(max(journey.minutes for journey in journeys)),
        "endings": dict(endings.most_common()),
    }


def show(title, figures):
    print(title)
    for name, value in figures.items():
        if isinstance(value, tuple):
            value = f"{value[0]} of {value[1]} ({value[0] / max(value[1], 1):.1%})"
        print(f"  {name}: {value}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=FOLDER)
    parser.add_argument("--games", type=int, default=500, help="for each player, from seed 0")
    parser.add_argument("--players", default="careful,detective,random")
    parser.add_argument("--solve", nargs="*", metavar="ENCOUNTER", help="list options never best")
    arguments = parser.parse_args()
    if arguments.solve is not None:
        for name, label, gap, better in never_the_best(arguments.folder, arguments.solve):
            print(f"{name}: {label}\n    {gap:.0f} below: {better}", flush=True)
        return

    figures = source_figures(arguments.folder)
    figures["endings that know of a killing"] = endings_that_know_of_a_killing(arguments.folder)
    show("source", figures)
    story = wutherwyld.load(arguments.folder)
    for name in filter(None, arguments.players.split(",")):
        new_player = detective(story) if name == "detective" else simulated(name, story)
        journeys = [play(story, new_player(seed), seed) for seed in range(arguments.games)]
        show(name, play_figures(journeys))


if __name__ == "__main__":
    main()
