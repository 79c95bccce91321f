"""The small, tested package behind a course on Monte Carlo methods."""

from mclab.data_files import data_path
from mclab.estimate import Estimate

__all__ = ["Estimate", "data_path"]
