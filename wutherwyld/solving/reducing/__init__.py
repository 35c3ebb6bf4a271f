"""Cuts a compiled story down to what can steer play, so that more positions are equal.

`flow` finds what each expression may hold, and so what may run. `slicing` works back from what
matters to the `uses` of each value, and rewrites each routine without the rest. `pauses` lets a
routine stop on either side of a roll, `liveness` finds the locals that are still to be read
there, and `answers` what is worth typing at an `ask`. `story` puts these together.

Instructions are plain data here, and a rewritten routine may use the operations that
`solving.explorer` adds to the machine.
"""
