"""Publishing: a compiled story as JavaScript, the engine that runs it, and the page."""
