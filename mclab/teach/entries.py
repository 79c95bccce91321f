"""A student's agent and a teacher's game. Each carries its code, so a worker needs no files."""

import codecs
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from mclab.games import State
from mclab.games._playing import faults_of, require_game

_PYTHON = re.compile(r"\.py(\.py|\.txt)*$", re.IGNORECASE)  # Windows may add an unseen ending
_AGENT = re.compile(rb"^(def +agent\b|agent *[:=]|from .* import .*\bagent\b)", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    """A student's file."""

    name: str
    code: bytes


def entries_in(folder: Path, game_file: Path | None) -> tuple[list[Entry], dict[str, str]]:
    """The entries in a folder and its subfolders, and why each other file was not entered."""
    if not folder.is_dir():
        raise ValueError(f"There is no folder {folder}.")
    left_out: dict[Path, str] = {}
    found: dict[Path, Entry] = {}
    for item in sorted(folder.iterdir()):
        codes = dict(_python_files(item, game_file, left_out))
        agents = [path for path, code in codes.items() if _defines_agent(code)]
        chosen = agents or list(codes)  # with none, they play, and are told what is missing
        for path, code in codes.items():
            if path not in chosen:
                left_out[path] = "it defines no `agent`, and an entry is a single file"
            else:
                source = item if len(chosen) == 1 else path  # lee/agent.py is lee's
                found[path] = Entry(_PYTHON.sub("", source.relative_to(folder).as_posix()), code)
    uses = Counter(entry.name.casefold() for entry in found.values())
    entries = []
    for path, entry in found.items():
        clashes = uses[entry.name.casefold()] > 1
        entries.append(Entry(path.relative_to(folder).as_posix(), entry.code) if clashes else entry)
    reasons = {path.relative_to(folder).as_posix(): left_out[path] for path in sorted(left_out)}
    return entries, reasons


def _defines_agent(code: bytes) -> bool:
    return bool(_AGENT.search(code.removeprefix(codecs.BOM_UTF8)))


def _python_files(
    path: Path, game_file: Path | None, left_out: dict[Path, str]
) -> Iterator[tuple[Path, bytes]]:
    """Each Python file at or below `path`, with its code. Anything else goes into `left_out`."""
    try:
        if path.name.startswith(".") or path.name in ("__MACOSX", "__pycache__"):
            left_out[path] = "it is hidden, or was made by the computer"
        elif path.is_dir() and path.resolve() in [above.resolve() for above in path.parents]:
            left_out[path] = "it is a link to a folder that holds it"
        elif path.is_dir():
            inside = sorted(path.iterdir())
            if not inside:
                left_out[path] = "it is an empty folder"
            for item in inside:
                yield from _python_files(item, game_file, left_out)
        elif path.suffix.lower() in (".zip", ".7z", ".rar", ".gz", ".tar"):
            left_out[path] = "it is an archive, so unpack it first"
        elif not _PYTHON.search(path.name):
            left_out[path] = "it is not a .py file"
        elif game_file and path.samefile(game_file):
            left_out[path] = "it is the game"
        else:
            code = path.read_bytes()
            if code.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # Notepad's "Unicode"
                code = code.decode("utf-16", "replace").encode()
            yield path, code
    except OSError as error:
        left_out[path] = f"it can't be read: {error.strerror}"


@cache
def agent_of(entry: Entry) -> Any:
    module = _module(f"entry {entry.name}", f"{entry.name}.py", entry.code)
    if not callable(getattr(module, "agent", None)):
        raise ValueError("the file defines no function called `agent`")
    return module.agent


@dataclass(frozen=True)
class GameFile:
    """A class in a teacher's file, or a starting position there."""

    module: str
    code: bytes
    name: str

    @classmethod
    def read(cls, path: Path, name: str) -> "GameFile":
        """Agents may import it by the file's name, unless another module has that name."""
        known = sys.modules.get(path.stem)
        if known:
            taken = not hasattr(known, "__entered__")
        else:
            found = find_spec(path.stem) if path.stem.isidentifier() else None
            taken = bool(found and found.origin and Path(found.origin) != path.resolve())
        module = f"game {path.stem.replace('.', ' ')}" if taken or "." in path.stem else path.stem
        return cls(module, path.read_bytes(), name)


def start_of(game: State | GameFile) -> State:
    return _load(game) if isinstance(game, GameFile) else game


@lru_cache(maxsize=1)
def _load(game: GameFile) -> State:
    _load.cache_clear()  # whatever happens, the module of any earlier game is replaced
    try:
        start = getattr(_module(game.module, f"<{game.module}>", game.code), game.name)
    except Exception as error:
        raise ValueError(f"Can't load {game.name}: {type(error).__name__}: {error}") from error
    with faults_of(start):
        state: State = start() if isinstance(start, type) else start
    require_game(state)
    return state


def _module(name: str, file: str, code: bytes) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module)["__entered__"] = True
    exec(compile(code, file, "exec"), vars(module))
    return module
