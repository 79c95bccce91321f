"""The standings of a tournament: its cross-table, and its ranking with error bars."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mclab.arena.means import exactly
from mclab.arena.results import Match, mean_return_of, score_of
from mclab.estimate import Estimate

ALONE = "alone"  # in place of the opponent's name, in a game for one


@dataclass(frozen=True, repr=False)
class Tournament:
    """`matches[a][b]` is the match between two agents, from a's side.

    An agent that is `withdrawn` has lost all its games, whenever they were played. Those matches
    are walkovers: they count in a mean, but they can't vary, so they add nothing to its error.
    """

    matches: dict[str, dict[str, Match]]
    withdrawn: dict[str, str]  # with the reason
    for_scores: bool = False  # then it is ranked by mean return

    @property
    def alone(self) -> bool:
        """Whether it is a game for one."""
        return any(match.alone for match in self._all_matches())

    def score(self, name: str) -> Estimate:
        """An agent's score over all its games."""
        contested, walkovers = self._matches_of(name)
        games = _count_games(contested + walkovers)
        if not contested:  # then all its games had the same result
            match = walkovers[0]
            value = match.games[0].result if match.alone else match.score.value
            return exactly(value, games)
        if contested[0].alone:
            return contested[0].score

        trials = []
        for match in contested:
            trials += match.trials
        share = _count_games(contested) / games
        return score_of(trials).scaled(share, 1 - share)  # it won every walkover

    def mean_return(self, name: str) -> Estimate:
        """An agent's mean return over all its games, in the game's unit."""
        if self.alone:
            return self.score(name)
        if not self.for_scores:  # a score runs from 0 to 1, and a return from -1 to 1
            return self.score(name).scaled(2, -1)

        contested, walkovers = self._matches_of(name)
        games = _count_games(contested + walkovers)
        awarded = []
        for match in walkovers:
            awarded += match.own_returns
        if not contested:
            return exactly(awarded[0], games)
        share = 1 - len(awarded) / games
        return mean_return_of(contested).scaled(share, sum(awarded) / games)

    @property
    def ranking(self) -> dict[str, Estimate]:
        """Each agent's score, or in a game for scores its mean return.

        The best comes first, and the withdrawn last.
        """
        measure = self.mean_return if self.for_scores else self.score
        estimates = {name: measure(name) for name in self.matches}

        def place(name: str) -> tuple[bool, float]:
            return name in self.withdrawn, -estimates[name].value  # False comes before True

        return {name: estimates[name] for name in sorted(estimates, key=place)}

    @property
    def table(self) -> Any:
        """The cross-table, as a DataFrame: each row's score or mean return against each column."""
        import pandas as pd  # only now, since every process that plays a game imports this file

        order = list(self.ranking)
        if self.alone:
            scores = [self.score(name).value for name in order]
            return pd.DataFrame({ALONE: scores}, index=order)

        rows: dict[str, dict[str, float]] = {name: {} for name in order}
        for name, row in self.matches.items():
            for opponent, match in row.items():
                if self.for_scores:
                    rows[name][opponent] = statistics.fmean(match.own_returns)
                else:
                    rows[name][opponent] = match.score.value
        return pd.DataFrame.from_dict(rows, orient="index").loc[order, order]

    @property
    def forfeits(self) -> Counter[tuple[str, str]]:
        """How many games were lost by each (agent, reason)."""
        counts: Counter[tuple[str, str]] = Counter()
        for name, row in self.matches.items():
            for match in row.values():
                for reason in match.forfeits:
                    counts[name, reason] += 1
        return counts

    def _all_matches(self) -> list[Match]:
        matches: list[Match] = []
        for row in self.matches.values():
            matches.extend(row.values())
        return matches

    def _matches_of(self, name: str) -> tuple[list[Match], list[Match]]:
        """An agent's matches that were contested, and those that were walkovers."""
        contested = []
        walkovers = []
        for opponent, match in self.matches[name].items():
            if name in self.withdrawn or opponent in self.withdrawn:
                walkovers.append(match)
            else:
                contested.append(match)
        return contested, walkovers

    def _has_repeats(self) -> bool:
        for match in self._all_matches():
            if not match.alone and match.score.n < len(match.games):
                return True
        return False

    def __repr__(self) -> str:
        import pandas as pd

        table = self.table
        # Two decimals, unless the game's unit is so small that they would show nothing.
        largest = table.abs().max().max()
        digits = "%.2g" if self.for_scores and largest < 0.1 else "%.2f"
        ranking = pd.Series({name: str(score) for name, score in self.ranking.items()})
        with pd.option_context("display.unicode.east_asian_width", True):  # 李 takes two columns
            lines = [table.to_string(float_format=digits, na_rep="-"), "", ranking.to_string()]

        if self.for_scores and not self.alone:
            lines.append("These are mean returns, in the game's own unit.")
        if self._has_repeats():
            lines.append("Some games were mere repeats, and n leaves them out. Try an opening.")
        for name, reason in self.withdrawn.items():
            lines.append(f"{name} was withdrawn: {reason}")
        for (name, reason), count in self.forfeits.items():
            lines.append(f"{name} forfeited {count}: {reason}")
        return "\n".join(lines)


def _count_games(matches: Sequence[Match]) -> int:
    return sum(len(match.games) for match in matches)
