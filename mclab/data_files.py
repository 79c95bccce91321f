"""Where the course keeps its sample files."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the folder inside the package; a checkout keeps it next door.
_DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"


def data_path(name: str) -> Path:
    """The path of a file that ships with the course, whatever the working folder."""
    path = _DATA / name
    if not path.is_file():
        known = ", ".join(sorted(file.name for file in _DATA.iterdir()))
        raise ValueError(f"The course has no data file {name!r}. It has: {known}.")
    return path
