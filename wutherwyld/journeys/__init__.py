"""A journey: a game's record, with what each move showed and the player's notes.

This is what undo, redo, the journal, previews and saves are made of. It does no input or output.
`web/page/journeys` is its twin.
"""
