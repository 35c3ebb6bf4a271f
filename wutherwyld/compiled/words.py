"""The words that an engine adds to a story's own. Each compiled story carries its copy."""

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
    # What a player is told when a save no longer fits its story.
    "save_went_back": (
        "The story has changed where this game was saved, "
        "so play goes back to the start of {name}, as things stood then."
    ),
    "save_went_back_in": (
        "The story has changed where this game was saved, "
        "so play goes back to an earlier point in {name}, as things stood then."
    ),
    "save_dropped": "`{name}` is no longer in the story, and was dropped.",
    "save_replaced": "`{name}` is no longer in the story, and `{new}` has taken its place.",
    "save_reset": "`{name}` cannot hold what was saved, and was reset.",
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
