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
    "a": "a ",
    "an": "an ",
    # A pattern, in the syntax that Python and JavaScript share, for words in lower case that start
    # with a vowel's sound. Their accents follow their letters.
    "takes_an": (
        "hour|hono|hones|heir|8|1[18](?:$|[^0-9])|x[- ]"
        "|(?!eu|ewe|onc?e(?:$|[^a-z])|ouija|uni(?![dmn])|unanim|u[bfklrstv][aeiou]|ukr|u-)[aeiou]"
    ),
}
