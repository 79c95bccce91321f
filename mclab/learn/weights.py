"""Trained networks on disk: an .npz file of plain arrays, with a JSON header. No pickles."""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from mclab.learn.network import Dense, Layer, LeakyReLU, Network, ReLU, Sigmoid
from mclab.workshop.files import save_file

FORMAT = 1
_ACTIVATIONS: dict[str, Any] = {kind.__name__: kind for kind in (Sigmoid, ReLU, LeakyReLU)}


class Saved(NamedTuple):
    networks: dict[str, Network]
    recipe: dict[str, Any]


def save(
    path: str | Path,
    purpose: str,
    networks: Mapping[str, Network],
    recipe: Mapping[str, Any] | None = None,
) -> None:
    """Write `networks`, what they are for, and how they were made.

    It replaces an earlier weights file, but no other, and a failure harms no old file.
    """
    kinds = {name: [type(x).__name__ for x in net.layers] for name, net in networks.items()}
    header = {"format": FORMAT, "purpose": purpose, "layers": kinds, "recipe": dict(recipe or {})}
    arrays: dict[str, Any] = {"header": json.dumps(header, default=lambda number: number.item())}
    for name, network in networks.items():
        if not all(np.isfinite(array).all() for array in network.parameters):
            raise ValueError(f"The network {name!r} has weights that are not finite.")
        arrays |= {f"{name}.{i}": array for i, array in enumerate(network.parameters)}
    archive = io.BytesIO()
    np.savez_compressed(archive, **arrays)
    save_file(path, archive.getvalue(), "weights file", _holds_weights)


def _holds_weights(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive, archive.open("header.npy") as entry:
            header = json.loads(np.load(entry, allow_pickle=False).item())
        return "purpose" in header and "layers" in header
    except Exception:  # as in `load`
        return False


def load(path: str | Path, purpose: str) -> Saved:
    """Read what `save` wrote for `purpose`, or raise a ValueError that says what is wrong."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise ValueError(f"There is no weights file at {path}.")
    try:
        with path.open("rb") as stream, np.load(stream, allow_pickle=False) as file:
            header = json.loads(file["header"].item())
            version = header["format"]
            if version == FORMAT:
                found, recipe = header["purpose"], dict(header["recipe"])
                networks = {n: _network(file, n, kinds) for n, kinds in header["layers"].items()}
    except Exception as error:  # damage can surface in zipfile, zlib, NumPy or json
        raise ValueError(f"{path} is damaged, or is not an mclab weights file.") from error
    if version != FORMAT:
        raise ValueError(f"{path} has format version {version}, which needs a newer mclab.")
    if found != purpose:
        raise ValueError(f"{path} holds weights for {found!r}, not for {purpose!r}.")
    return Saved(networks, recipe)


def _network(file: Any, name: str, kinds: list[str]) -> Network:
    layers, i, width = list[Layer](), 0, None
    for kind in kinds:
        if kind != "Dense":
            layers.append(_ACTIVATIONS[kind]())
            continue
        weights, biases = file[f"{name}.{i}"], file[f"{name}.{i + 1}"]
        if weights.shape != (width or len(weights), *biases.shape) or biases.ndim != 1:
            raise ValueError("its layers do not fit together")
        if not np.isfinite(weights + biases).all():
            raise ValueError("its weights are not finite")
        layers.append(Dense(weights, biases))
        i, width = i + 2, len(biases)
    return Network(layers)


class Saveable:
    """A learner with `save` and `load`. It says what goes in its file, and how to build another."""

    purpose: ClassVar[str]

    @property
    def parts(self) -> dict[str, Network]:
        """Its networks, by name."""
        raise NotImplementedError

    def notes(self) -> dict[str, Any]:
        """Whatever, besides the weights, is needed to build it again."""
        raise NotImplementedError

    @classmethod
    def rebuilt(cls, saved: Saved, *needs: Any, **options: Any) -> Self:
        """An untrained learner, with the same layers and settings as the saved one."""
        raise NotImplementedError

    def save(self, path: str | Path, **notes: Any) -> None:
        """Write the networks, how they were made, and any `notes` of your own."""
        save(path, self.purpose, self.parts, notes | self.notes())

    @classmethod
    def load(cls, path: str | Path, *needs: Any, **options: Any) -> Self:
        """A saved learner. `SelfPlay` also `needs` the start of its game, and its features."""
        saved = load(path, cls.purpose)
        try:
            learner = cls.rebuilt(saved, *needs, **options)
            for name, part in learner.parts.items():
                if repr(found := saved.networks.get(name)) != repr(part):
                    raise ValueError(f"It holds another kind of network: {found}, not {part}.")
                part.layers = saved.networks[name].layers
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(f"{path} does not match this {cls.purpose} agent. {error}") from None
        return learner
