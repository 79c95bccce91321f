"""The methods behind `Estimate`'s less common intervals, one to a file.

They work on arrays and give plain numbers. Call them through `mclab.Estimate`, which checks the
input first.
"""
