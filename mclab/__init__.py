"""The small, tested package behind a course on Monte Carlo methods."""

from mclab.estimate import Estimate
from mclab.replication import replicate
from mclab.workshop.data_files import data_path

__version__ = "1.0.0"
__all__ = ["Estimate", "data_path", "replicate"]
