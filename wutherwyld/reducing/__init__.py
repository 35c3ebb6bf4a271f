"""Cuts a compiled story down to what can steer play.

`flow` finds what each expression may hold, and so what may run. `slicing` works back from what
matters to the `uses` of each value, and rewrites each routine without the rest.

For random players, `quiet` does only that and some `inlining`. For the solver, `story` also has
`pauses` let a routine stop on either side of a roll, `liveness` find the locals that are still to
be read there, `twins` find the blocks that do the same, and `answers` find what is worth typing at
an `ask`. Its routines use the operations that `solving.explorer` adds to the machine.
"""
