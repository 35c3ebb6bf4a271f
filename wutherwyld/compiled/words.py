"""The words that an engine adds to a story's own. Each compiled story carries its copy.

A translation may replace them, and add a key such as "name old boot" for a name that is shown.
"""

ENGLISH = {
    "nothing": "nothing",
    "none": "none",
    "true": "true",
    "false": "false",
    "yes": "yes",
    "no": "no",
    "comma": ", ",
    "and": " and ",
    "price": "{amount} {title}",
    "number_changed": "{title} {by}, now {now}",
    "value_changed": "{title}: {now}",
    "gained": "gained {items}",
    "lost": "lost {items}",
    "semicolon": "; ",
    "odds": "{roll}: {chances}",
    "about": "about {percent}",
    # What a player is told when a save no longer fits its story.
    "save_went_back": (
        "The story has changed where this game was saved, "
        "so play goes back to the start of {name}, as things stood then."
    ),
    "save_went_back_in": (
        "The story has changed where this game was saved, "
        "so play goes back to an earlier point in {name}, as things stood then."
    ),
    "save_went_on_in": (
        "The story has changed where this game was saved, so play goes on from an earlier point "
        "in {name}. What finished scenes gave is kept, but something may happen twice."
    ),
    "save_rewritten": (
        "{name} has been rewritten since this game was saved. "
        "Play goes on from here, but something in it may happen twice, or not at all."
    ),
    "save_finished": "{name} has been rewritten since this game ended. It is shown as it was.",
    "save_replayed": (
        "{name} has been rewritten since this game was saved, "
        "so the same choices and dice have been played again in it."
    ),
    "save_dropped": "`{name}` is no longer in the story, and was dropped.",
    "save_replaced": "`{name}` is no longer in the story, and `{new}` has taken its place.",
    "save_reset": "`{name}` cannot hold what was saved, and was reset.",
    "save_private": "Something that the story kept track of has changed, and was dropped.",
    "save_once_reset": 'The once-only option "{label}" was not recognised, and was reset.',
    "save_text_reset": "Some text that changes as you play was not recognised, and was reset.",
    "save_ending_gone": "`{name}` is no longer an ending of this story.",
    "a": "a ",
    "an": "an ",
    # A pattern, in the syntax that Python and JavaScript share, for words in lower case that start
    # with a vowel's sound. Their accents follow their letters.
    "takes_an": (
        "hour|hono|hones|heir|8|1[18](?:$|[^0-9])|x[- ]"
        "|(?!eu|ewe|onc?e(?:$|[^a-z])|ouija|uni(?![dmn])|unanim|u[bfklrstv][aeiou]|ukr|u-)[aeiou]"
    ),
}

# What a translator is told of each. `an` is for English text only, so its words are not here.
EXPLAINED = {
    "nothing": "An empty list.",
    "none": "No thing, where one is inserted.",
    "true": "A condition that is inserted.",
    "false": "A condition that is inserted.",
    "yes": "The new value of a variable, as in: Armed: yes",
    "no": "The new value of a variable, as in: Armed: no",
    "comma": "Between the items of a list. Mind the space.",
    "and": "Before the last item of a list. Mind the spaces.",
    "price": "As in: 2 Gold",
    "number_changed": "As in: Gold +2, now 5",
    "value_changed": "As in: Mood: glad",
    "gained": "As in: Pack: gained a rope",
    "lost": "As in: Pack: lost a lamp",
    "semicolon": "Between what was gained and what was lost. Mind the space.",
    "odds": "As in: Strength: success 60%, failure 40%",
    "about": "A chance that is estimated, as in: about 60%",
} | {
    key: "Shown when a save no longer fits the story." for key in ENGLISH if key.startswith("save_")
}
