"""The results of matches and tournaments, and their error bars."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from mclab.estimate import Estimate

ALONE = "alone"  # in place of the opponent's name, in a game for one


class Game(NamedTuple):
    """One game, from the first agent's side."""

    seat: int  # the player that the agent was
    result: float  # half its lead over the other, so +1 for a plain win; or alone, its score
    forfeit: str = ""  # why the loser forfeited, if it did
    luck: int = 0  # the seed of its opening and its dice
    line: tuple[int, ...] | None = None  # its moves, if it had neither
    turns: tuple[int, ...] = (0, 0)  # the legal moves that each agent made

    @property
    def points(self) -> float:
        return 1 if self.result > 0 else 0 if self.result < 0 else 0.5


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

    def as_player(self, seat: int) -> "Match":
        """Only the games in which the first agent was player `seat`."""
        return Match(tuple(game for game in self.games if game.seat == seat))

    def reversed(self) -> "Match":
        """The same games from the other agent's side."""
        return Match(
            tuple(
                g._replace(seat=1 - g.seat, result=-g.result, turns=g.turns[::-1])
                for g in self.games
            )
        )

    def __repr__(self) -> str:
        if self.alone:
            return f"mean score {self.score}"
        text = f"won {self.wins}, drew {self.draws}, lost {self.losses}: score {self.score}"
        return text + _repeats(self.score, len(self.games))


def score_of(trials: Sequence[Sequence[Game]]) -> Estimate:
    """The score over groups of games. Repeats of one game add only 1 to its `n`."""
    if not trials:
        raise ValueError("There is no score, since no games were played.")
    sets = Counter((sum(game.points for game in trial), len(trial)) for trial in trials)
    n = sum(len(trial) if trial[0].line is None else 1 for trial in trials)
    return replace(Estimate.of_sets(sets), n=n)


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

    @classmethod
    def of(
        cls,
        results: Sequence[tuple[tuple[str, ...], Game]],
        withdrawn: Mapping[str, str],
        worst: float,
    ) -> Self:
        """From each game and its agents' names. Alone, a forfeit scores `worst` at the most."""
        games = defaultdict[str, Any](lambda: defaultdict(list))
        for (a, *others), game in results:
            games[a][others[0] if others else ALONE].append(game)
            for b in others:
                games[b][a] += Match((game,)).reversed().games
        alone, out = any(len(names) == 1 for names, _ in results), dict(withdrawn)
        worst = min([worst] + [game.result for _, game in results if not game.forfeit])
        for name, row in games.items():
            own = Match(tuple(game for some in row.values() for game in some), alone)
            if own.forfeits and not any(game.turns[0] for game in own.games):
                out[name] = "it never made a legal move"

        def counted(game: Game, a: str, b: str) -> Game:
            if a in out or b in out:
                own = game.forfeit if (alone or game.result < 0) == (a in out) else ""
                game = game._replace(result=-1 if a in out else 1, forfeit=own or "withdrawn")
            return game._replace(result=worst) if alone and game.forfeit else game

        matches = {
            a: {b: Match(tuple(counted(g, a, b) for g in some), alone) for b, some in row.items()}
            for a, row in games.items()
        }
        return cls(matches, out)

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

    @property
    def ranking(self) -> dict[str, Estimate]:
        """Each agent's score, the best first, and the withdrawn last."""
        scores = {name: self.score(name) for name in self.matches}
        order = sorted(scores, key=lambda name: (name in self.withdrawn, -scores[name].value))
        return {name: scores[name] for name in order}

    @property
    def table(self) -> Any:
        """The cross-table, as a DataFrame: the score of each row against each column."""
        import pandas as pd  # only now, since every process that plays a game imports this file

        order = list(self.ranking)
        if self.alone:
            return pd.DataFrame({ALONE: [self.score(name).value for name in order]}, order)
        rows = {a: {b: m.score.value for b, m in row.items()} for a, row in self.matches.items()}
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

    def __repr__(self) -> str:
        import pandas as pd

        ranking = pd.Series({name: str(score) for name, score in self.ranking.items()})
        with pd.option_context("display.unicode.east_asian_width", True):  # 李 takes two columns
            table = self.table.to_string(float_format="%.2f", na_rep="-")
            lines = [table, "", ranking.to_string()]
        matches = [m for row in self.matches.values() for m in row.values() if not m.alone]
        if any(m.score.n < len(m.games) for m in matches):
            lines += ["Some games were mere repeats, and n leaves them out. Try an opening."]
        lines += [f"{name} was withdrawn: {why}" for name, why in self.withdrawn.items()]
        lines += [f"{name} forfeited {n}: {why}" for (name, why), n in self.forfeits.items()]
        return "\n".join(lines)
