"""The careful player, which looks ahead on forks with dice of its own (`imagining`).

`player` rations its work, and remembers the `past`. With a `prospects` formula it compares the
options (`weighing`) by where they lead (`foresight`, as far as the `horizon`). With none it looks
for winning endings (`searching`).
"""
