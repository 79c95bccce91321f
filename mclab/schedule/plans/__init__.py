"""From a file to plain records of its tasks. docs/schedules.md describes the format.

One rule holds throughout: a column or a cell that could change the finish is understood, or is
refused by name. `headings` and `columns` give the columns their meanings, and `unused` judges
those that have none. `reader` makes the `records`, with `estimates`, `links`, `outline`,
`progress` and `ends`.
"""
