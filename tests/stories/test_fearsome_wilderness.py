from wutherwyld.check.checker import check
from wutherwyld.project.files import locate
from wutherwyld.translation.messages import StoryMessages


def test_all_of_it_can_be_translated_though_it_groups_like_cards():
    assert StoryMessages(check(locate("fearsome_wilderness"), tests=False), "fr").left_out == []
