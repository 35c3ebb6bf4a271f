"""What the public API shows of a game, as plain data. Recording and checking both use this."""

import wutherwyld


def screen(game):
    return {
        "events": [[event.kind, event.text] for event in game.events],
        "text": game.text,
        "options": [[option.label, option.price] for option in game.options],
        "over": game.over,
        "ending": game.ending,
    }


def state(game, expressions):
    return {expression: game.value(expression) for expression in expressions}


def odds(game, choice):
    found = game.odds(choice)
    if found is None:
        return None
    return [found.label, [[name, str(chance)] for name, chance in found.chances.items()]]


def can_read(game, expression):
    try:
        game.value(expression)
    except wutherwyld.StoryError:
        return False
    return True
