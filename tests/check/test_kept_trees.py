"""An editor checks the same trees again, and an earlier check must not decide a later one."""

from functools import cache

from wutherwyld.check.checker import check
from wutherwyld.check.packages import read_file
from wutherwyld.compiler.story import compile_story
from wutherwyld.project.files import Home


def test_a_storys_own_leave_can_come_and_go(write):
    main = write("story tale:\n    leave tale\n    > After.\n", "tale/main.wyld")
    home, kept = Home(main.parent), cache(read_file)
    for has_own in (False, True, False):
        own = write("procedure leave(where: story):\n    > Off.\n", "tale/own.wyld")
        if not has_own:
            own.unlink()
        assert compile_story(check(home, read=kept)) == compile_story(check(home))
