"""Turns a checked story into a compiled story (`wutherwyld.compiled`).

A routine that can never wait for the player becomes one block. Any other is split into blocks
at each place where it may wait, so that a game can be copied and saved there.
"""
