from wutherwyld.check.checker import check
from wutherwyld.project.files import locate


def test_each_old_name_leads_to_the_last(write):
    story = """
        renamed coat to cloak
        renamed cloak to cape
        renamed rabbit.fed to hare.full
        renamed rabbit to hare
        renamed calm to still
        var cape = 1
        enum mood: still, cross
        scene hare:
            var full = true
    """
    renames = check(locate(write(story))).renames
    assert [(r.owner and r.owner.name, r.old, r.new.name) for r in renames] == [
        (None, "coat", "cape"),
        (None, "cloak", "cape"),
        (None, "rabbit", "hare"),
        (None, "calm", "still"),
        ("hare", "fed", "full"),
    ]


def test_faults(marked):
    marked(
        """
        renamed a to nothing            <- unknown-name
        renamed gold to hare            <- repeated-name
        renamed b to gold
        renamed b to hare               <- repeated-name
        renamed c to d
        renamed d to c                  <- cycle
        renamed hare.fed to hare.fll    <- unknown-field
        renamed hare.full to hare.enter <- repeated-name
        renamed tale.x to hare.full     <- mismatch
        renamed e to len                <- unknown-name
        var gold = 0
        scene hare:
            var full = true
        story tale
        """,
        "error",
    )


def test_the_words_are_not_reserved(start):
    story = """
        kind renamed:
            var added = 1
        renamed to "To":
            added: 2
        story tale:
            let no = 1
            let odds = 2
            let needs = true
            * [if needs] [pay no to.added] {to} {odds}
    """
    assert start(story).options[0].label == "To 2"
