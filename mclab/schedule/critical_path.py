"""The critical path method (Kelley and Walker, 1959), for many trials at once.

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
        self._nodes = self.work + 3 * summaries  # then the gates, the starts and the finishes
        self.size = len(self._nodes)
        self._summaries = len(summaries)
        self._gates = {task.name: node for node, task in enumerate(self.work + summaries)}
        # For each summary's start: the day on which it began, if that is past.
        self._began = {self._node(task.name, "S"): np.inf for task in summaries}
        self._edges: list[list[_Edge]] = [[] for _ in self._nodes]
        for task in tasks:
            self._add_links(task)
            if task.parent is not None:
                self._add_to_summary(task, task.parent)
        self._order = self._topological_order()

    def _node(self, name: str, end: str) -> int:
        """The node of a task, or that of a summary's Gate, Start or Finish."""
        gate = self._gates[name]
        if gate < len(self.work):  # a task that does work has only one node
            return gate
        return gate + self._summaries * "GSF".index(end)

    def _add_links(self, task: Task) -> None:
        gate = self._gates[task.name]
        for link in task.links:
            source = self._node(link.after, link.kind[0])
            before = self._nodes[source]
            if not still_holds(link, before, task):
                continue
            lag = link.lag
            if link.kind[0] == "S":  # work already done counts toward a lag from its start
                lag -= before.worked
            self._edges[gate].append(_Edge(source, link.kind, lag))

    def _add_to_summary(self, task: Task, summary: str) -> None:
        gate = self._node(summary, "G")
        start = self._node(summary, "S")
        finish = self._node(summary, "F")
        if task.status != "finished":
            own_gate = self._gates[task.name]
            self._edges[own_gate].append(_Edge(gate))
        if task.status != "waiting":
            self._began[start] = min(self._began[start], -task.worked)
        self._edges[start].append(_Edge(self._node(task.name, "S"), "SS"))
        self._edges[finish].append(_Edge(self._node(task.name, "F")))

    def _topological_order(self) -> list[int]:
        waits_for = {}
        for node, edges in enumerate(self._edges):
            waits_for[node] = [edge.source for edge in edges]
        try:
            return list(TopologicalSorter(waits_for).static_order())
        except CycleError as error:
            names = [str(self._nodes[node]) for node in error.args[1]]
            cycle = " -> ".join(names)
            raise ValueError(f"These tasks wait for each other in a cycle: {cycle}.") from None

    def forward(self, days: Days) -> Days:
        """The forward pass: when each node finishes, if it starts as early as it may."""
        finish = np.zeros_like(days)
        for node in self._order:
            start = finish[node]  # a view, so we work in the row itself; it begins at day 0
            is_summary_start = node in self._began
            if is_summary_start:
                start[:] = self._began[node]
            for edge in self._edges[node]:
                allowed = _allowed_start(node, edge, days, finish)
                if is_summary_start:  # it starts with the first of its tasks
                    np.minimum(start, allowed, out=start)
                else:  # it waits for the last of its links
                    np.maximum(start, allowed, out=start)
            start += days[node]  # this leaves the finish in the row
        return finish

    def critical(self, days: Days, finish: Days) -> NDArray[np.bool_]:
        """The backward pass: which nodes could not slip without delaying the end. Ties count."""
        working = len(self.work)
        end = finish[:working].max(axis=0)
        tie = TIE * end
        critical: NDArray[np.bool_] = finish >= end - tie
        critical[working:] = False  # a summary matters only through what waits for it
        for node in reversed(self._order):
            if not critical[node].any():
                continue
            start = finish[node] - days[node]
            for edge in self._edges[node]:
                slack = start - _allowed_start(node, edge, days, finish)
                is_tight = abs(slack) <= tie
                critical[edge.source] |= critical[node] & is_tight
        for node, task in enumerate(self.work):
            if task.status == "finished":
                critical[node] = False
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
