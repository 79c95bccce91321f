"""The rules of the games. Calling a game gives its opening state.

>>> print(TicTacToe().play(4).play(0))
O . .
. X .
. . .
"""

from mclab.games._contract import check_game
from mclab.games.blackjack import Blackjack
from mclab.games.camel_up import CamelUp
from mclab.games.connect_four import ConnectFour
from mclab.games.gomoku import Gomoku, TicTacToe
from mclab.games.island_conquest import IslandConquest
from mclab.games.mancala import Mancala
from mclab.games.positions import unfinished_positions
from mclab.games.state import CHANCE, State, after, win_draw_loss

__all__ = [
    "CHANCE",
    "Blackjack",
    "CamelUp",
    "ConnectFour",
    "Gomoku",
    "IslandConquest",
    "Mancala",
    "State",
    "TicTacToe",
    "after",
    "check_game",
    "unfinished_positions",
    "win_draw_loss",
]
