"""Turns a routine's instructions into Python functions, with `ast`, when it is first needed.

Story text and story names reach Python only as constants, never as code.

A routine that can never wait for the player is one plain function, `f(m, d, *arguments)`,
where `m` is the machine and `d` the depth of calls. Any other is a function for each block,
`f(m, k, live)`, where `k` is its frame; see `runtime.frames`.
"""
