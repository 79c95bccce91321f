"""The results of a game and of a match, and the score that they add up to."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from mclab.arena.means import exactly, mean_of_returns, stratified_mean
from mclab.estimate import Estimate
from mclab.games._playing import only_win_or_lose
from mclab.games.state import Returns


class Game(NamedTuple):
    """One game, from the first agent's side."""

    seat: int  # the player that the agent was
    result: float  # half its lead over the other, so +1 for a plain win; or alone, its score
    forfeit: str = ""  # why the loser forfeited, if it did
    dice_seed: int = 0  # for its opening and its dice
    moves: tuple[int, ...] | None = None  # kept only if it had no opening and no dice
    turns: tuple[int, ...] = (0, 0)  # the legal moves that each agent made
    returns: Returns = ()  # the agent's own, and then any opponent's
    deterministic: bool = False  # whether no random number was drawn, by the dice or by an agent

    @property
    def points(self) -> float:
        """1 for a win, 1/2 for a draw and 0 for a loss."""
        if self.result > 0:
            return 1
        if self.result < 0:
            return 0
        return 0.5

    def reversed(self) -> "Game":
        """The same game from the other agent's side."""
        return self._replace(
            seat=1 - self.seat,
            result=-self.result,
            turns=self.turns[::-1],
            returns=self.returns[::-1],
        )


@dataclass(frozen=True, repr=False)
class Match:
    """The games between two agents, from the first one's side, or those that one played `alone`."""

    games: tuple[Game, ...]
    alone: bool = False

    @property
    def wins(self) -> int:
        return sum(game.result > 0 for game in self.games)

    @property
    def draws(self) -> int:
        return sum(game.result == 0 for game in self.games)

    @property
    def losses(self) -> int:
        return sum(game.result < 0 for game in self.games)

    @property
    def forfeits(self) -> list[str]:
        """The reason for each game that the first agent forfeited."""
        reasons = []
        for game in self.games:
            has_lost = self.alone or game.result < 0
            if game.forfeit and has_lost:
                reasons.append(game.forfeit)
        return reasons

    @property
    def trials(self) -> list[list[Game]]:
        """The games, in groups that are independent of each other.

        Two games with the same opening go together. So do all those from one seat, if they were
        the very same game every time.
        """
        groups: dict[tuple[str, int], list[Game]] = defaultdict(list)
        for seat in (0, 1):
            games = self.as_player(seat).games
            if are_repeats(games):
                groups["seat", seat] = list(games)
            else:
                for game in games:
                    groups["seed", game.dice_seed].append(game)
        return list(groups.values())

    @property
    def score(self) -> Estimate:
        """The mean, with 1 for a win and 1/2 for a draw; or alone, the mean score."""
        if not self.alone:
            return score_of(self.trials)
        results = [game.result for game in self.games]
        if len(self.trials) == 1:  # there are no dice, and the agent never varies
            return exactly(results[0], n=1)
        return mean_of_returns(results)

    @property
    def for_scores(self) -> bool:
        """Whether any game ended in something other than a plain win, draw or loss."""
        return not only_win_or_lose([game.returns for game in self.games])

    @property
    def mean_return(self) -> Estimate:
        """The mean of the first agent's own returns, in the game's unit."""
        if self.alone:
            return self.score
        if not self.for_scores:  # a score runs from 0 to 1, and a return from -1 to 1
            return self.score.scaled(2, -1)
        return mean_return_of([self])

    @property
    def own_returns(self) -> list[float]:
        """The first agent's return in each game."""
        return [game.returns[0] for game in self.games]

    @property
    def pair_means(self) -> list[float]:
        """The first agent's mean return in each pair of games, one from each seat.

        The pairs are independent and alike, even if the seats are unequal or share an opening.
        """
        first = self.as_player(0).own_returns
        second = self.as_player(1).own_returns
        if not first or not second:
            return first + second
        return [(x + y) / 2 for x, y in zip(first, second, strict=False)]

    @property
    def is_exact(self) -> bool:
        """Whether no random number was drawn, and each seat repeated one game."""
        return len(self.trials) <= 2 and all(game.deterministic for game in self.games)

    def as_player(self, seat: int) -> "Match":
        """Only the games in which the first agent was player `seat`."""
        games = [game for game in self.games if game.seat == seat]
        return Match(tuple(games))

    def reversed(self) -> "Match":
        """The same games from the other agent's side."""
        games = [game.reversed() for game in self.games]
        return Match(tuple(games))

    def __repr__(self) -> str:
        score = self.score
        if self.alone:
            return f"mean score {score}"
        text = f"won {self.wins}, drew {self.draws}, lost {self.losses}: "
        if self.for_scores:
            text += f"mean return {self.mean_return}"
        else:
            text += f"score {score}"
        if score.n != len(self.games):
            text += f"\nOnly {score.n:,} of the {len(self.games):,} games count: "
            text += "the rest were repeats. Try opening=2."
        return text


def are_repeats(games: Sequence[Game]) -> bool:
    """Whether these games all had the very same moves."""
    different = {game.moves for game in games}
    return len(different) == 1 and None not in different


def score_of(trials: Sequence[Sequence[Game]]) -> Estimate:
    """The score over groups of games. Repeats of one game add only 1 to its `n`."""
    if not trials:
        raise ValueError("There is no score, since no games were played.")
    counts: Counter[tuple[float, int]] = Counter()  # how many trials had each (points, games)
    n = 0
    for trial in trials:
        points = sum(game.points for game in trial)
        counts[points, len(trial)] += 1
        if trial[0].moves is None:
            n += len(trial)
        else:
            n += 1
    return replace(Estimate.of_sets(counts), n=n)


def mean_return_of(matches: Sequence[Match]) -> Estimate:
    """An agent's mean return over its matches, each against another opponent."""
    returns = []
    n = 0
    for match in matches:
        returns += match.own_returns
        n += match.score.n
    value = statistics.fmean(returns)

    uncertain = [match for match in matches if not match.is_exact]
    if not uncertain:
        return exactly(value, n)
    samples = [match.pair_means for match in uncertain]
    weights = [len(match.games) / len(returns) for match in uncertain]
    return stratified_mean(value, n, samples, weights)
