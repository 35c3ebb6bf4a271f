"""The careful player, which looks ahead on forks with dice of its own.

`player` keeps what it remembers of a game. With a `prospects` formula it weighs each option by
where it leads (`weighing`, within the `horizon`); with none it searches for endings (`searching`).
"""
