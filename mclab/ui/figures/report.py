"""A plan's forecast as a page to send."""

import html
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from mclab.ui.figures import schedule, tasks
from mclab.ui.figures.forecast import Forecast
from mclab.ui.kit.picture import SCREEN_WIDTH, Picture
from mclab.workshop.files import begins_with, save_file

MARK = '<!doctype html>\n<meta charset="utf-8">\n<meta name="generator" content="mclab forecast">'
"""How every page begins, so that a new report can tell an old one from any other file."""

_STYLE = f"""<style>
.mclab-report {{ max-width: {SCREEN_WIDTH}px; line-height: 1.45; overflow-wrap: break-word; }}
.mclab-report h1 {{ font-size: 1.4em; }}
.mclab-report h2 {{ font-size: 1.15em; margin-top: 1.3em; }}
.mclab-report .promise {{ font-size: 1.25em; border-left: 5px solid #0072B2; padding: .4em .7em; }}
.mclab-report table {{ border-collapse: collapse; font-size: .9em; width: 100%; }}
.mclab-report td, .mclab-report th {{
  text-align: left; padding: .2em .6em; border-bottom: 1px solid #8885; }}
.mclab-report img {{ break-inside: avoid; margin-top: 1em; }}
</style>"""


class Report(Forecast):
    """A forecast with its charts."""

    @cached_property
    def curve(self) -> Picture:
        return schedule.forecast(self.run, self.promise if self.deadline is None else self.deadline)

    @cached_property
    def _sections(self) -> str:
        promise, *more = self._promise()
        parts = [_tag("h1", self._title()), _tag("p", promise, ' class="promise"')]
        parts += [*(_tag("p", line) for line in more), _list(self.plan.notes)]
        parts += [_table(self._percentiles()), self.curve.html()]
        parts += ["<h2>Which tasks decide the date</h2>", tasks.criticality(self.run).html()]
        if self.run.varies and np.any(np.ptp(self.run.durations, axis=0)):
            parts.append(tasks.tornado(self.run).html())
        parts += ["<h2>When each task happens</h2>", tasks.gantt(self.run).html()]
        return "\n".join([*parts, "<h2>Assumptions</h2>", _list(self._assumptions())])

    def html(self, folded: bool = True) -> str:
        """The report, for a page that has other things on it."""
        plan = self.plan.table().rename_axis("task").reset_index()
        table = _table([list(plan.columns), *plan.to_numpy().tolist()])
        return (
            f'{_STYLE}<div class="mclab-report tex2jax_ignore mathjax_ignore">{self._sections}'
            f"<details{'' if folded else ' open'}><summary>How the table was read</summary>"
            f"{table}</details></div>"
        )

    def page(self) -> str:
        """One HTML file that needs no other, and no network."""
        return (
            f'{MARK}\n<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"{_tag('title', f'Forecast of {self.name}')}\n"
            f'<body style="font-family: system-ui, sans-serif; max-width: {SCREEN_WIDTH}px; '
            f'margin: 2em auto; padding: 0 1em">\n{self.html(folded=False)}\n</body>\n'
        )

    def save(self, path: str | Path) -> None:
        """Write the page. It replaces an earlier report, but no other file."""
        content = self.page().encode(errors="replace")
        save_file(path, content, "report", lambda old: begins_with(old, MARK))


def _tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{html.escape(text)}</{name}>"


def _list(lines: Sequence[str]) -> str:
    return f"<ul>{''.join(_tag('li', line) for line in lines)}</ul>" if lines else ""


def _table(rows: list[list[str]]) -> str:
    lines = ("".join(_tag("td" if y else "th", cell) for cell in row) for y, row in enumerate(rows))
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>" if rows else ""
