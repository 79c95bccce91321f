"""A form that takes anyone's project file and gives back its forecast."""

from pathlib import Path

import ipywidgets as widgets

from mclab.schedule.plans.progress import ShowsProgress, UnusableProgress
from mclab.ui.figures.forecast import WEEK, BadSetting, Settings
from mclab.ui.figures.report import Report
from mclab.ui.figures.transfer import Download, Upload
from mclab.ui.kit import Luck, choice, slider
from mclab.ui.kit.controls import button, row, typed
from mclab.ui.kit.panel import Panel, text_html
from mclab.ui.kit.picture import Bundle
from mclab.workshop.arguments import Seed
from mclab.workshop.tables import File, SeveralSheets, check_size

_ANY_SHEET = ("the one with tasks", "")
_PROGRESS = [("not chosen", ""), ("only the work left", "left"), ("the whole project", "whole")]
_UNCOVERED = "First day that the progress doesn't cover"


class OwnProject(Panel):
    """Type a path or upload a file. Any change clears the forecast until Forecast is pressed."""

    def __init__(self, path: str | Path, rng: Seed = None) -> None:
        self._seed = Luck(rng).seed
        self._source: tuple[str, File | int] = (Path(path).name, path)  # an int: only its size
        self.path = typed("Path", f"empty: {Path(path).name}")
        self.sheet = choice("Sheet", [_ANY_SHEET])
        self.start = typed("Start date", "such as 2027-01-04")
        self.deadline = typed("Deadline", "a date or a day; empty: P80")
        self.holidays = typed("Holidays", "date, date, date to date")
        self.workdays = typed("Working days", "empty: Mon-Fri")
        self.spread = slider("Spread (±%)", 0, 0, 100, 5)
        self.correlation = slider("Correlation", 0, 0, 1, 0.05)
        self.remaining = choice("If work has begun", _PROGRESS)
        self.upload, self.save, self.report = Upload(self._expect), Download(), widgets.HTML()
        settings = [self.path, self.sheet, self.remaining, self.start, self.deadline]
        settings += [self.holidays, self.workdays, self.spread, self.correlation]
        for control in settings:
            control.observe(lambda _: self._say("Press Forecast to use these settings."), "value")
        self.path.observe(lambda _: self._offer_sheets([]), "value")
        self.remaining.observe(lambda _: self._name_the_start(), "value")
        self.upload.observe(lambda _: self._take_upload(), "value")
        actions = row([self.upload, button("Forecast", self.forecast), self.save])
        self.widget = widgets.VBox([row(settings), actions, self.report])
        self.forecast()

    def still(self) -> Bundle:
        return self._still

    def _say(self, text: str) -> None:
        """Put words in place of the forecast: on screen, in the saved notebook and in Save."""
        self.report.value, self.save.page = text_html(text), ""
        self._still: Bundle = ({"text/plain": text}, {})
        self.keep_still()

    def _name_the_start(self) -> None:
        left = self.remaining.value == "left"
        self.start.description = _UNCOVERED if left else "Start date"
        self.start.style.description_width = "initial" if left else "135px"
        self.start.layout.width = "460px" if left else "370px"

    def _offer_sheets(self, names: list[str]) -> None:
        self.sheet.options, self.sheet.index = [_ANY_SHEET, *zip(names, names, strict=True)], 0

    def _switch_to(self, name: str, file: File | int) -> None:
        self._source, self.path.value, self.path.placeholder = (name, file), "", f"empty: {name}"
        self._offer_sheets([])

    def _expect(self, name: str, size: int) -> None:
        self._switch_to(name, size)
        self.forecast()

    def _take_upload(self) -> None:
        for file in self.upload.value:
            self._switch_to(file["name"], bytes(file["content"]))
            self.forecast()

    def _settings(self) -> Settings:
        return Settings(
            start=self.start.value.strip(),
            holidays=self.holidays.value.strip(),
            workdays=self.workdays.value.strip() or WEEK,
            deadline=self.deadline.value.strip(),
            remaining={"left": True, "whole": False}.get(self.remaining.value),
            spread=f"{self.spread.value}%",
            correlation=self.correlation.value,
            sheet=self.sheet.value or None,
            seed=self._seed,
        )

    def forecast(self) -> None:
        """Read the file again, and show its forecast or why there is none."""
        path = self.path.value.strip().strip("\"'")  # "Copy as path" adds quotes
        name, file = (Path(path).name, path) if path else self._source
        self._say(f"Reading {name}…")
        try:
            if isinstance(file, int):
                return check_size(file)
            report = Report(name, file, self._settings())
            self.report.value = report.html()
        except SeveralSheets as error:
            self._offer_sheets(error.names)
            self._say(f"{name} has tasks on several sheets. Choose a Sheet, and press Forecast.")
        except ShowsProgress:
            self._say(
                f"{name} shows progress. Under 'If work has begun', choose only the work left or "
                "the whole project, and press Forecast."
            )
        except UnusableProgress as error:
            self._say(
                f"No forecast for {name}.\n{error.problem} To forecast the whole project, choose "
                "that under 'If work has begun'."
            )
        except BadSetting as error:
            field = getattr(self, error.setting).description
            self._say(f"No forecast for {name}.\n{field}: {error.problem}")
        except ValueError as error:
            self._say(f"No forecast for {name}.\n{error}")
        else:
            self.save.name, self.save.page = f"{Path(name).stem}-forecast.html", report.page()
            data, metadata = report.curve._repr_mimebundle_()
            page = text_html(repr(report)) + report.curve.html()
            self._still = (data | {"text/html": page, "text/plain": repr(report)}, metadata)
            self.keep_still()
