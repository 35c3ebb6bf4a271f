"""From a name or a path to a `Story`: reading, compiling and linking, through a cache."""
