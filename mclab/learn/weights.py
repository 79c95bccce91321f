"""Trained networks on disk: an .npz file of plain arrays, with a JSON header. No pickles."""

import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np

from mclab.learn.network import Dense, Layer, LeakyReLU, Network, ReLU, Sigmoid
from mclab.workshop.files import save_file

FORMAT = 1
_ACTIVATIONS: dict[str, Any] = {"Sigmoid": Sigmoid, "ReLU": ReLU, "LeakyReLU": LeakyReLU}


class Saved(NamedTuple):
    """What a file holds: its networks by name, and the notes on how they were made."""

    networks: dict[str, Network]
    recipe: dict[str, Any]


def save(
    path: str | Path,
    purpose: str,
    networks: Mapping[str, Network],
    recipe: Mapping[str, Any] | None = None,
) -> None:
    """Write `networks` to `path`, each under its name.

    `purpose` is a word for what they do, which `load` checks. `recipe` holds any notes on how they
    were made, as plain numbers, strings, lists and dicts.

    It replaces an earlier weights file, but no other, and a failure harms no old file.
    """
    layers = {}
    for name, network in networks.items():
        layers[name] = [type(layer).__name__ for layer in network.layers]
    header = {"format": FORMAT, "purpose": purpose, "layers": layers, "recipe": dict(recipe or {})}
    # JSON doesn't know NumPy's numbers, so `item` makes them Python's.
    header_text = json.dumps(header, default=lambda number: number.item())

    arrays: dict[str, Any] = {"header": header_text}
    for name, network in networks.items():
        for i, array in enumerate(network.parameters):
            if not np.isfinite(array).all():
                raise ValueError(f"The network {name!r} has weights that are not finite.")
            arrays[f"{name}.{i}"] = array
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
                saved_purpose = header["purpose"]
                recipe = dict(header["recipe"])
                networks = {}
                for name, kinds in header["layers"].items():
                    networks[name] = _read_network(file, name, kinds)
    except Exception as error:  # damage can surface in zipfile, zlib, NumPy or json
        raise ValueError(f"{path} is damaged, or is not an mclab weights file.") from error
    if version != FORMAT:
        raise ValueError(f"{path} has format version {version}, which needs a newer mclab.")
    if saved_purpose != purpose:
        raise ValueError(f"{path} holds weights for {saved_purpose!r}, not for {purpose!r}.")
    return Saved(networks, recipe)


def _read_network(file: Any, name: str, kinds: list[str]) -> Network:
    layers: list[Layer] = []
    arrays_read = 0
    width = None  # the number of outputs of the last dense layer so far
    for kind in kinds:
        if kind != "Dense":
            activation = _ACTIVATIONS[kind]
            layers.append(activation())
            continue
        weights = file[f"{name}.{arrays_read}"]
        biases = file[f"{name}.{arrays_read + 1}"]
        arrays_read += 2
        n_inputs = width or len(weights)
        if biases.ndim != 1 or weights.shape != (n_inputs, len(biases)):
            raise ValueError("its layers do not fit together")
        if not np.isfinite(weights + biases).all():
            raise ValueError("its weights are not finite")
        layers.append(Dense(weights, biases))
        width = len(biases)
    return Network(layers)


@contextmanager
def loading(path: str | Path, purpose: str) -> Iterator[Saved]:
    """`load`, for a `with` block that builds a learner. An error in the block names the file."""
    saved = load(path, purpose)
    try:
        yield saved
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(f"{path} does not match this {purpose} agent. {error}") from None


class Saveable:
    """A learner that can be saved. A subclass says what goes in its file, and has a `load`."""

    purpose: ClassVar[str]

    @property
    def parts(self) -> dict[str, Network]:
        """Its networks, by name."""
        raise NotImplementedError

    def notes(self) -> dict[str, Any]:
        """Whatever, besides the weights, is needed to build it again."""
        raise NotImplementedError

    def save(self, path: str | Path, **notes: Any) -> None:
        """Write the networks to `path`, with how they were made.

        Any further keywords, such as `seed=0`, are `notes` of your own, which go in the file too.
        """
        save(path, self.purpose, self.parts, notes | self.notes())

    def take_weights(self, networks: Mapping[str, Network]) -> None:
        """Replace the weights of each part with those of the saved network of the same name."""
        for name, part in self.parts.items():
            found = networks.get(name)
            if repr(found) != repr(part):  # a network's repr lists its layers and their sizes
                raise ValueError(f"It holds another kind of network: {found}, not {part}.")
            part.layers = networks[name].layers
