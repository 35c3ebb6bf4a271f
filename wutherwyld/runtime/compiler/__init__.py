"""Builds Python functions from a routine's tree, with `ast`, when it is first needed.

Story text and story names reach Python only as constants, never as code.

A routine that can never wait for the player is one plain function, `f(m, d, *arguments)`,
where `m` is the machine and `d` the depth of calls. Any other is split into blocks at each
place where it may wait; see `runtime.frames`.
"""
