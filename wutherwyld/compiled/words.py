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
}
