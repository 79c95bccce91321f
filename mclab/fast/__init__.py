"""The accelerator: compiled twins of the built-in games. Only this folder imports Numba.

The rest of mclab reaches it through `mclab.games._twins`.
"""
