"""Checks for lesson 08, Mancala."""

from mclab.arena import match
from mclab.exercises.feedback import Function, Wrong, compare, instance, number, require
from mclab.games import Mancala, after
from mclab.learn.mancala import MancalaLearner
from mclab.search import Bot, fast_mcts


def final_margin(answer: Function) -> str:
    end = after(Mancala(), [2, 1, 0, 0, 1, 2, 0, 3, 2, 4, 2, 5])  # South wins by 33 to 15
    for mover, margin, store in [(0, 18, 33), (1, -18, 15)]:
        compare(
            number(answer(end, mover)),
            margin,
            f"In {end}, player {mover}'s margin is {margin}.",
            (-margin, "The sign is wrong. It is the mover's store minus the opponent's."),
            (store, "That is the mover's store. Take away the opponent's."),
            (margin / 12, "Give it in stones, not in dozens."),
        )
    return "One game gives the two players opposite labels."


def ends_in_store(answer: Function) -> str:
    mine, theirs = (6, 4, 0, 3, 1, 1, 0), (1, 5, 4, 1, 2, 2, 0)
    long_heaps = (19, 19, 13, 17, 15, 0, 0)
    for sides, player, why in [
        ((mine, theirs), 0, "How many steps is it from each pit to the store?"),
        ((mine, theirs), 1, "It is North's turn here. Use the pits of the player to move."),
        (
            (long_heaps, theirs),
            0,
            "A whole trip is 13 bowls, since one store is skipped.",
        ),
    ]:
        state = Mancala(sides=sides, player=player)
        legal = state.legal_moves()
        right = [pit in legal and state.play(pit).player == player for pit in range(6)]
        got = [bool(item) for item in answer(state)]
        require(got == right, f"For {state}, I expected {right}. {why}")
    return "With that feature, the network need not discover the extra turn for itself."


def n_step_labels(answer: Function) -> str:
    values = [7, 1, -3, 5, 10]
    for n, right in [(1, [1, -3, 5, 10]), (3, [5, 10, 10, 10])]:
        try:
            got = list(answer(list(values), n))
        except IndexError:
            raise Wrong("Near the end there is no state n moves later. Use the last.") from None
        require(len(got) == 4, f"Five states need four labels, and you gave {len(got)}.")
        compare(got, right, f"For {values} and an n of {n}, I expected {right}, and not {got}.")
    return "An n of 1 is like a λ of 0, and a very large n is like a λ of 1."


def quick_learner(answer: object) -> str:
    return _beats_uct(answer, most_games=1_024, least_score=0.4)


def movers_view(answer: Function) -> str:
    """For older hand-outs, as are `lambda_returns` and `my_learner`."""
    for moves in ([2], [5], [5, 1]):
        state = after(Mancala(), moves)
        mine, theirs = state.sides[state.player], state.sides[1 - state.player]
        compare(
            list(answer(state)),
            [*mine, *theirs],
            f"For {state}, I expected the flat list {[*mine, *theirs]}.",
            ([*theirs, *mine], f"In {state}, the player to move must come first."),
        )
    return "Now whatever the network learns as South, it also knows as North."


def lambda_returns(answer: Function) -> str:
    got = list(answer([7, 1, -3, 5], 10, 0.8))
    require(len(got) == 4, f"Four moves need four labels, and you gave {len(got)}.")
    compare(
        got,
        [5.48, 6.6, 9, 10],
        "For [7, 1, -3, 5], a result of 10 and a trust of 0.8, I expected [5.48, 6.6, 9, 10].",
        ([10, 9, 6.6, 5.48], "Those are right, but backwards. The last label is the result."),
        ([0.56, -1.2, 6, 10], "trust goes with the next label, and 1 - trust with its guess."),
        ([6.296, 6.12, 7.4, 10], "Use the *next* move's prediction, not this move's own."),
    )
    return "With a trust of 1 every label is the result. With 0, it is the next prediction."


def move_worth(answer: Function) -> str:
    for state in (Mancala(), Mancala().play(0)):
        plain, again = (number(answer(state, pit, lambda child: 3)) for pit in (5, 2))
        require(plain == -3, "After an ordinary move it is the opponent's turn, so do negate.")
        require(again == 3, "From the start, pit 2 gets the wrong sign. What is special about it?")
    lap = Mancala(pits=2, stones=7)  # pit 0 goes all the way round, and then ends in the store
    require(answer(lap, 0, lambda child: 3) == 3, "A long sowing can end in the store too.")
    return "Ask whose turn it is. Never assume."


def my_learner(answer: object) -> str:
    return _beats_uct(answer, most_games=5_120, least_score=0.6)


def _beats_uct(answer: object, most_games: int, least_score: float) -> str:
    answer = instance(answer, MancalaLearner, "Give the MancalaLearner, after its practice.")
    too_many = f"It has practised {answer.games:,} games. The limit is {most_games:,}."
    require(answer.games <= most_games, too_many)
    advice = (
        "Use all your games, or try other settings." if answer.recipe.view else "Set view=True."
    )
    played = match(Mancala(), Bot(answer.think), Bot(fast_mcts, 100), 400, rng=0, opening=2)
    require(played.score.value > least_score, f"It {played}. {advice}")
    return f"It {played}."
