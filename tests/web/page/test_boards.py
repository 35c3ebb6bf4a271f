"""The board of each game that has one is all on a phone's screen when it is opened."""

import pytest

BEYOND_THE_SCREEN = """() => [...document.querySelectorAll(".panel pre")].map((drawing) => {
    const { right, bottom } = drawing.getBoundingClientRect();
    const hidden = drawing.scrollWidth - drawing.clientWidth;
    return Math.max(0, hidden, right - innerWidth, bottom - innerHeight);
})"""


@pytest.mark.parametrize("name", ["forest_of_radgost", "wenora", "wilderness_exploration"])
def test_a_board_is_one_drawing_that_needs_no_scrolling(visit, publish, name):
    player = visit(publish(name) + "?seed=7").hurry(3).tap("Panels", "Board")
    assert player.page.evaluate(BEYOND_THE_SCREEN) == [0]
