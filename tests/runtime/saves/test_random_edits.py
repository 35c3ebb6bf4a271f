"""After any edit, a load with no notice is the saved game, and is a game of the edited story."""

import json
import os
import random
from collections import Counter

from tests.runtime.saves.random_edits import Author
from wutherwyld.compiled.story import PICKS

STORIES, SAVES = int(os.environ.get("STORIES", 40)), 6


def values(game):
    variables = json.loads(game.dumps(as_json=True))["state"]["variables"]
    return [value for name, value in variables.items() if not name.endswith(PICKS)]


def test_a_load_with_no_notice_keeps_every_value_and_equals_a_fresh_game(load, reopen):
    outcomes = Counter()
    for seed in range(STORIES):
        chance = random.Random(seed)
        author = Author(chance)
        game, moves = load(author.text("old")).start(seed), []
        edits = [chance.choice(Author.EDITS) for _ in range(chance.choice([1, 1, 2, 3]))]
        for edit in edits:
            edit(author)
        edited = load(author.text("new"))
        for number in range(SAVES):
            for _ in range(chance.randint(0, 4)):
                if not game.over:
                    game.choose(index := chance.randrange(len(game.options)))
                    moves.append(index)
            where = f"seed {seed}, save {number}, after {[edit.__name__ for edit in edits]}"
            restored = reopen(game, edited)
            outcomes["told" if restored.notices else "right"] += 1
            if {*edits} <= {Author.reword, Author.name_option} or edits == [Author.rename]:
                assert restored.notices == [], where
            if not restored.notices:
                assert values(restored) == values(game), where
                assert restored == with_same_moves(game._story, edited, seed, moves, author), where
    # Telling the player every time would pass most of the above.
    assert outcomes["right"] > outcomes["told"] > 0
    print(dict(outcomes))


def with_same_moves(story, edited, seed, moves, author):
    """Each label is unique, so the author's own list of rewordings says which option is which."""
    game, fresh = story.start(seed), edited.start(seed)
    for index in moves:
        label, labels = game.options[index].label, [option.label for option in fresh.options]
        label = author.reworded.get(label, label)
        fresh.choose(labels.index(label) if label in labels else index)
        game.choose(index)
    return fresh
