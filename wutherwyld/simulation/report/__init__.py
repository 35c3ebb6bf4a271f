"""A simulation's report: `sections` builds one `model` of it, which `text` and `page` both draw."""
