"""The critical path method, for many trials at once.

Every array here has a row for each node and a column for each trial. The first nodes are the
tasks that do work. A summary adds three that take no time: a gate that holds its children back,
the moment when the first of them starts, and the moment when the last one finishes.
"""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mclab.schedule.durations import Days
from mclab.schedule.tasks import Link, Task

TIE = 1e-11  # times this close, relative to the project's length, differ only by rounding


class _Edge(NamedTuple):
    source: int
    kind: str = "FS"
    lag: float = 0.0


class TaskGraph:
    """Tasks put in an order where each comes after all that it waits for."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        self.work = [task for task in tasks if task.duration is not None]
        summaries = [task for task in tasks if task.duration is None]
        self._nodes = nodes = self.work + 3 * summaries
        self.size, self._summaries = len(nodes), len(summaries)
        self._gates = {task.name: node for node, task in enumerate(self.work + summaries)}
        # For each summary's start: the day on which it began, if that is past.
        self._began = {self._node(task.name, "S"): np.inf for task in summaries}
        self._edges: list[list[_Edge]] = [[] for _ in nodes]
        for task in tasks:
            self._connect(task)
        graph = {node: [edge.source for edge in edges] for node, edges in enumerate(self._edges)}
        try:
            self._order = list(TopologicalSorter(graph).static_order())
        except CycleError as error:
            cycle = " -> ".join(str(nodes[node]) for node in error.args[1])
            raise ValueError(f"These tasks wait for each other in a cycle: {cycle}.") from None

    def _node(self, name: str, end: str) -> int:
        """The node of a task, or that of a summary's Gate, Start or Finish."""
        gate = self._gates[name]
        return gate + (gate >= len(self.work)) * self._summaries * "GSF".index(end)

    def _connect(self, task: Task) -> None:
        edges = self._edges[self._gates[task.name]]
        for link in task.links:
            source = self._node(link.after, link.kind[0])
            if still_holds(link, self._nodes[source], task):
                worked = self._nodes[source].worked * (link.kind[0] == "S")  # counts toward a lag
                edges.append(_Edge(source, link.kind, link.lag - worked))
        if task.parent is not None:
            gate, start, finish = (self._node(task.parent, end) for end in "GSF")
            if task.status != "finished":
                edges.append(_Edge(gate))
            if task.status != "waiting":
                self._began[start] = min(self._began[start], -task.worked)
            self._edges[start].append(_Edge(self._node(task.name, "S"), "SS"))
            self._edges[finish].append(_Edge(self._node(task.name, "F")))

    def forward(self, days: Days) -> Days:
        """When each node finishes, if each starts as early as it may, and never before day 0."""
        finish = np.zeros_like(days)
        for node in self._order:
            start, pick = finish[node], np.maximum
            if node in self._began:
                start[:], pick = self._began[node], np.minimum  # type: ignore[assignment]
            for edge in self._edges[node]:
                pick(start, _allowed_start(node, edge, days, finish), out=start)
            start += days[node]  # `start` is a view, so this leaves the finish in its row
        return finish

    def critical(self, days: Days, finish: Days) -> NDArray[np.bool_]:
        """Which nodes could not slip without delaying the end. Tied paths all count."""
        end = finish[: len(self.work)].max(axis=0)
        tie = TIE * end
        critical: NDArray[np.bool_] = finish >= end - tie
        critical[len(self.work) :] = False  # a summary matters only through what waits for it
        for node in reversed(self._order):
            if not critical[node].any():
                continue
            start = finish[node] - days[node]
            for edge in self._edges[node]:
                tight = abs(_allowed_start(node, edge, days, finish) - start) <= tie
                critical[edge.source] |= critical[node] & tight
        critical[[node for node, task in enumerate(self.work) if task.status == "finished"]] = False
        return critical


def still_holds(link: Link, before: Task, task: Task) -> bool:
    """Whether a link binds the work that is left. A task that began early must wait to go on."""
    if task.status == "finished":
        return False
    if before.status == "finished" and task.status == "started" and link.kind[1] == "S":
        return False
    if link.kind[0] == "S" and before.status != "waiting" and before.duration:
        return link.lag > before.worked
    return True


def _allowed_start(node: int, edge: _Edge, days: Days, finish: Days) -> Days:
    """The earliest start for `node` that one link allows."""
    time: Days = finish[edge.source]
    if edge.kind[0] == "S":
        time = time - days[edge.source]
    if edge.kind[1] == "F":
        time = time - days[node]
    return time + edge.lag if edge.lag else time
