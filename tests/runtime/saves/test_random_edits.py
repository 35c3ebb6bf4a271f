"""After any edit a load is right, or the player is told; and a plain rename sends nobody back."""

import random
from collections import Counter

from tests.runtime.saves.random_edits import Author

STORIES, SAVES, PLAYED_ON = 40, 6, 12


def with_edited_set(game):
    """The oracle's game at the moment of the edit, with its menu drawn again."""
    game = game.fork()
    machine = game._machine
    (slot,) = (cell.slot for cell in machine.story.cells if cell.variable.name == "edited")
    machine.values[slot], machine.marks, machine.events = True, machine.marks_before_menu, []
    machine.run(machine.question)
    return game


def future(game, seed):
    chance, shown = random.Random(seed), []
    for _ in range(PLAYED_ON):
        if not game.over:
            shown.append([option.label for option in game.options])
            game.choose(chance.randrange(len(game.options)))
            shown.append((game.text, game.value("fame")))
    return shown


def test_a_load_is_right_or_told(load, reopen):
    outcomes = Counter()
    for seed in range(STORIES):
        chance = random.Random(seed)
        author = Author(chance)
        game = load(author.text("old")).start(seed)
        edits = [chance.choice(Author.EDITS) for _ in range(chance.choice([1, 1, 2, 3]))]
        for edit in edits:
            edit(author)
        edited, oracle = load(author.text("new")), load(author.text("oracle")).start(seed)
        for number in range(SAVES):
            for _ in range(chance.randint(0, 4)):
                if not game.over:
                    game.choose(label := chance.choice(game.options).label)
                    oracle.choose(label)
            if game.over:
                break
            where = f"seed {seed}, save {number}, after {[edit.__name__ for edit in edits]}"
            restored = reopen(game, edited)
            outcomes["told" if restored.notices else "right"] += 1
            if edits == [Author.rename]:
                assert "goes back" not in restored.text, where
                # A variable's value, and what has only its name to be known by, need `renamed`.
                name, declared = author.renamed
                assert not restored.notices or (name in ("gold", "calm") and not declared), where
            if not restored.notices:
                assert oracle.value("crossed") == 0, where
                assert future(restored, seed) == future(with_edited_set(oracle), seed), where
    # Telling the player every time would pass all of the above.
    assert outcomes["right"] > 2 * outcomes["told"] > 0
