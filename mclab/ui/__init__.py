"""Figures, widgets and boards: the only part of mclab that draws.

Importing it gives every matplotlib figure the course's style.
"""

from mclab.ui.style import use_style

use_style()
