"""The results of matches and tournaments, and their error bars."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from mclab.estimate import Estimate
from mclab.games._playing import only_win_or_lose
from mclab.games.state import Returns

ALONE = "alone"  # in place of the opponent's name, in a game for one


class Game(NamedTuple):
    """One game, from the first agent's side."""

    seat: int  # the player that the agent was
    result: float  # half its lead over the other, so +1 for a plain win; or alone, its score
    forfeit: str = ""  # why the loser forfeited, if it did
    luck: int = 0  # the seed of its opening and its dice
    line: tuple[int, ...] | None = None  # its moves, if it had neither
    turns: tuple[int, ...] = (0, 0)  # the legal moves that each agent made
    returns: Returns = ()  # the agent's own, and then any opponent's
    certain: bool = False  # whether no random number was drawn, by the dice or by an agent

    @property
    def points(self) -> float:
        return 1 if self.result > 0 else 0 if self.result < 0 else 0.5


def range_of(games: Sequence[Game], at_random: Sequence[Returns]) -> tuple[float, float]:
    """The lowest and the highest return that anyone got, in `games` or in some random ones."""
    results = [*at_random, *(game.returns for game in games if game.returns)]
    if only_win_or_lose(results):
        return -1, 1
    return min(map(min, results)), max(map(max, results))


def priced(game: Game, worst: float, best: float, alone: bool = False) -> Game:
    """A forfeit must never pay, so its loser gets the `worst` return, and its winner the `best`."""
    if not game.forfeit:
        return game
    if alone:
        return game._replace(result=worst, returns=(worst,))
    return game._replace(returns=(worst, best) if game.result < 0 else (best, worst))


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
        return [g.forfeit for g in self.games if g.forfeit and (self.alone or g.result < 0)]

    @property
    def trials(self) -> list[list[Game]]:
        """The games, in groups that are independent of each other.

        Two games with the same opening go together. So do all those from one seat, if they were
        the very same game every time.
        """
        groups = defaultdict(list)
        for seat in (0, 1):
            games = self.as_player(seat).games
            repeats = len({game.line for game in games}) == 1 and games[0].line is not None
            for game in games:
                groups[(seat, None) if repeats else game.luck].append(game)
        return list(groups.values())

    @property
    def score(self) -> Estimate:
        """The mean, with 1 for a win and 1/2 for a draw; or alone, the mean score."""
        if not self.alone:
            return score_of(self.trials)
        if len(self.trials) == 1:  # with no dice, and an agent that never varies, it is exact
            result = self.games[0].result
            return Estimate(result, 0, result, result, 1)
        return Estimate.of_mean([game.result for game in self.games])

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
    def pair_means(self) -> list[float]:
        """The first agent's mean return in each pair of games, one from each seat.

        The pairs are independent and alike, even if the seats are unequal or share an opening.
        """
        first = [game.returns[0] for game in self.as_player(0).games]
        second = [game.returns[0] for game in self.as_player(1).games]
        if not first or not second:
            return first + second
        return [(x + y) / 2 for x, y in zip(first, second, strict=False)]

    def as_player(self, seat: int) -> "Match":
        """Only the games in which the first agent was player `seat`."""
        return Match(tuple(game for game in self.games if game.seat == seat))

    def reversed(self) -> "Match":
        """The same games from the other agent's side."""
        games = []
        for game in self.games:
            game = game._replace(seat=1 - game.seat, result=-game.result)
            games.append(game._replace(turns=game.turns[::-1], returns=game.returns[::-1]))
        return Match(tuple(games))

    def __repr__(self) -> str:
        if self.alone:
            return f"mean score {self.score}"
        verdict = f"mean return {self.mean_return}" if self.for_scores else f"score {self.score}"
        text = f"won {self.wins}, drew {self.draws}, lost {self.losses}: {verdict}"
        return text + _repeats(self.score, len(self.games))


def score_of(trials: Sequence[Sequence[Game]]) -> Estimate:
    """The score over groups of games. Repeats of one game add only 1 to its `n`."""
    if not trials:
        raise ValueError("There is no score, since no games were played.")
    sets = Counter((sum(game.points for game in trial), len(trial)) for trial in trials)
    n = sum(len(trial) if trial[0].line is None else 1 for trial in trials)
    return replace(Estimate.of_sets(sets), n=n)


def mean_return_of(matches: Sequence[Match]) -> Estimate:
    """An agent's mean return over its matches, each against another opponent."""
    games = [game for match in matches for game in match.games]
    value = statistics.fmean(game.returns[0] for game in games)
    n = sum(match.score.n for match in matches)
    # A match is known exactly if it drew no random number, and each seat repeated one game.
    unsure = [m for m in matches if len(m.trials) > 2 or not all(g.certain for g in m.games)]
    if not unsure:
        return Estimate(value, 0, value, value, n)
    samples = [match.pair_means for match in unsure]
    if all(len(set(sample)) == 1 for sample in samples):  # nothing shows how far they can vary
        return Estimate(value, math.inf, -math.inf, math.inf, n)
    shares = [len(match.games) / len(games) for match in unsure]
    if len(samples) == 1 or min(map(len, samples)) == 1:
        pooled = Estimate.of_mean([x for sample in samples for x in sample])
        found = pooled.scaled(sum(shares), value - sum(shares) * pooled.value)
        return replace(found, value=value, n=n)
    # Stratified sampling: that opponents differ is not luck, so only the spread within a match
    # counts. The degrees of freedom are Welch and Satterthwaite's.
    variances = []
    for share, sample in zip(shares, samples, strict=True):
        variances.append(share**2 * statistics.variance(sample) / len(sample))
    total = sum(variances)
    parts = [(v / total) ** 2 / (len(s) - 1) for v, s in zip(variances, samples, strict=True)]
    return Estimate.with_error(value, math.sqrt(total), n, 1 / sum(parts))


def _repeats(score: Estimate, games: int) -> str:
    if score.n == games:
        return ""
    return f"\nOnly {score.n:,} of the {games:,} games count: the rest were repeats. Try opening=2."


@dataclass(frozen=True, repr=False)
class Tournament:
    """`matches[a][b]` is the match between two agents, from a's side.

    Those `withdrawn` have lost all their games, whenever they were played.
    """

    matches: dict[str, dict[str, Match]]
    withdrawn: dict[str, str]  # with the reason
    for_scores: bool = False  # then it is ranked by mean return

    @classmethod
    def of(
        cls,
        results: Sequence[tuple[tuple[str, ...], Game]],
        withdrawn: Mapping[str, str],
        at_random: Sequence[Returns],
    ) -> Self:
        """From each game and its agents' names, and the results of some random games."""
        games = defaultdict[str, Any](lambda: defaultdict(list))
        for (a, *others), game in results:
            games[a][others[0] if others else ALONE].append(game)
            for b in others:
                games[b][a] += Match((game,)).reversed().games
        alone, out = any(len(names) == 1 for names, _ in results), dict(withdrawn)
        played = [game for _, game in results]
        worst, best = range_of(played, at_random)
        finished = [game.returns for game in played if game.returns and not game.forfeit]
        for_scores = not only_win_or_lose([*at_random, *finished])
        for name, row in games.items():
            own = Match(tuple(game for some in row.values() for game in some), alone)
            if own.forfeits and not any(game.turns[0] for game in own.games):
                out[name] = "it never made a legal move"

        def counted(game: Game, a: str, b: str) -> Game:
            if a in out or b in out:
                a_lost = alone or game.result < 0
                # The reason for a forfeit is kept only if the game still has the same loser.
                why = game.forfeit if a_lost == (a in out) else ""
                game = game._replace(result=-1 if a in out else 1, forfeit=why or "withdrawn")
            return priced(game, worst, best, alone)

        matches = {
            a: {b: Match(tuple(counted(g, a, b) for g in some), alone) for b, some in row.items()}
            for a, row in games.items()
        }
        return cls(matches, out, for_scores)

    @property
    def alone(self) -> bool:
        """Whether it is a game for one."""
        return any(m.alone for row in self.matches.values() for m in row.values())

    def score(self, name: str) -> Estimate:
        """An agent's score over all its games. Those of a withdrawn agent owe nothing to luck."""
        row = self.matches[name]
        real = [m for other, m in row.items() if not {name, other} & self.withdrawn.keys()]
        games, first = sum(len(m.games) for m in row.values()), next(iter(row.values()))
        if not real:
            value = first.games[0].result if first.alone else first.score.value
            return Estimate(value, 0, value, value, games)
        if first.alone:
            return first.score
        share = sum(len(m.games) for m in real) / games
        return score_of([trial for m in real for trial in m.trials]).scaled(share, 1 - share)

    def mean_return(self, name: str) -> Estimate:
        """An agent's mean return over all its games, in the game's unit."""
        if self.alone:
            return self.score(name)
        if not self.for_scores:
            return self.score(name).scaled(2, -1)
        real, free = list[Match](), list[float]()
        for other, match in self.matches[name].items():
            if name in self.withdrawn or other in self.withdrawn:
                free += [game.returns[0] for game in match.games]
            else:
                real.append(match)
        if not real:
            return Estimate(free[0], 0, free[0], free[0], len(free))
        games = len(free) + sum(len(match.games) for match in real)
        return mean_return_of(real).scaled(1 - len(free) / games, sum(free) / games)

    @property
    def ranking(self) -> dict[str, Estimate]:
        """Each agent's score, or in a game for scores its mean return.

        The best comes first, and the withdrawn last.
        """
        measure = self.mean_return if self.for_scores else self.score
        scores = {name: measure(name) for name in self.matches}
        order = sorted(scores, key=lambda name: (name in self.withdrawn, -scores[name].value))
        return {name: scores[name] for name in order}

    @property
    def table(self) -> Any:
        """The cross-table, as a DataFrame: each row's score or mean return against each column."""
        import pandas as pd  # only now, since every process that plays a game imports this file

        order = list(self.ranking)
        if self.alone:
            return pd.DataFrame({ALONE: [self.score(name).value for name in order]}, order)
        rows: dict[str, dict[str, float]] = {name: {} for name in order}
        for a, row in self.matches.items():
            for b, match in row.items():
                mean = statistics.fmean(game.returns[0] for game in match.games)
                rows[a][b] = mean if self.for_scores else match.score.value
        return pd.DataFrame.from_dict(rows, orient="index").loc[order, order]

    @property
    def forfeits(self) -> Counter[tuple[str, str]]:
        """How many games were lost by each (agent, reason)."""
        return Counter(
            (name, why)
            for name, row in self.matches.items()
            for m in row.values()
            for why in m.forfeits
        )

    def _format(self) -> str:
        """Two decimals, unless the game's unit is so small that they would show nothing."""
        return "%.2f" if not self.for_scores or self.table.abs().max().max() >= 0.1 else "%.2g"

    def __repr__(self) -> str:
        import pandas as pd

        ranking = pd.Series({name: str(score) for name, score in self.ranking.items()})
        with pd.option_context("display.unicode.east_asian_width", True):  # 李 takes two columns
            table = self.table.to_string(float_format=self._format(), na_rep="-")
            lines = [table, "", ranking.to_string()]
        if self.for_scores and not self.alone:
            lines += ["These are mean returns, in the game's own unit."]
        matches = [m for row in self.matches.values() for m in row.values() if not m.alone]
        if any(m.score.n < len(m.games) for m in matches):
            lines += ["Some games were mere repeats, and n leaves them out. Try an opening."]
        lines += [f"{name} was withdrawn: {why}" for name, why in self.withdrawn.items()]
        lines += [f"{name} forfeited {n}: {why}" for (name, why), n in self.forfeits.items()]
        return "\n".join(lines)
