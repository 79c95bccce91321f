"""The one way in which mclab writes a file: whole or not at all, and never over someone's work."""

import os
import secrets
import shutil
from collections.abc import Callable
from pathlib import Path


def save_file(path: str | Path, content: bytes, kind: str, is_kind: Callable[[Path], bool]) -> None:
    """Write a file that the user has named. It may replace only an earlier one of its own `kind`.

    `is_kind` tells whether the file that is there now is one of those.
    """
    target = Path(path).expanduser()
    if target.exists():
        replaceable = target.is_file() and (target.stat().st_size == 0 or is_kind(target))
        if not replaceable:
            raise ValueError(
                f"{path} is not an earlier {kind}, so it was left alone. Choose another name."
            )
    write_whole(target, content)


def write_new(path: Path, content: bytes) -> bool:
    """Write a file, unless there is one already. Returns whether it was written."""
    if os.path.lexists(path):
        return False
    write_whole(path, content)
    return True


def write_whole(path: Path, content: bytes) -> None:
    """Write a draft, and then rename it, so that a failure leaves any earlier file as it was.

    Call this directly only inside a folder that mclab found empty.
    """
    path = path.resolve()  # a link stays a link
    if path.exists() and not os.access(path, os.W_OK):
        raise ValueError(f"{path} is read-only, so it was left alone.")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".mclab-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)  # a private file stays private
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def begins_with(path: Path, start: str) -> bool:
    """Whether a file's first characters are `start`."""
    expected = start.encode()
    with path.open("rb") as file:
        return file.read(len(expected)) == expected
