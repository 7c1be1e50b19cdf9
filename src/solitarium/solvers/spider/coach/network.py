"""The network that judges a position, and the file that holds its weights.

Each column's features are summed and rectified. The ten results, added up, go through a dense
layer, where the whole table's features join them, and then through two more. The groups
of ``details`` are summed, rectified and added up in the same way, and join at the second.
"""

import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solitarium.core.errors import SolitariumError
from solitarium.core.words import phrase
from solitarium.solvers.spider.coach.details import DETAIL_FEATURES, KINDS
from solitarium.solvers.spider.coach.features import COLUMN_FEATURES, TABLE_FEATURES

COLUMN_WIDTH, TABLE_WIDTH, DETAIL_WIDTH, TOP_WIDTH = 128, 192, 64, 64

#: The outputs, as log-odds: the chance to win and the share of the game that will get done, first
#: if the player stops here for a card to turn or a row to be dealt, then if it may still move.
STOP_WIN, STOP_PROGRESS, OPEN_WIN, OPEN_PROGRESS = range(4)
OUTPUTS = 4

NETWORK = np.dtype(
    [
        ("column_rows", np.float32, (COLUMN_FEATURES, COLUMN_WIDTH)),
        ("table_rows", np.float32, (TABLE_FEATURES, TABLE_WIDTH)),
        ("column_to_table", np.float32, (COLUMN_WIDTH, TABLE_WIDTH)),
        ("table_to_top", np.float32, (TABLE_WIDTH, TOP_WIDTH)),
        ("top_bias", np.float32, (TOP_WIDTH,)),
        ("outputs", np.float32, (OUTPUTS, TOP_WIDTH)),
        ("detail_rows", np.float32, (DETAIL_FEATURES, DETAIL_WIDTH)),
        ("detail_to_top", np.float32, (KINDS * DETAIL_WIDTH, TOP_WIDTH)),
    ]
)
LAYERS = tuple(NETWORK.names or ())
#: Files of the first format have fewer layers, and a narrower top.
FIRST_NETWORK = np.dtype(
    [
        *((layer, NETWORK[layer]) for layer in LAYERS[:3]),
        ("table_to_top", np.float32, (TABLE_WIDTH, 32)),
        ("top_bias", np.float32, (32,)),
        ("outputs", np.float32, (OUTPUTS, 32)),
    ]
)
#: Each level has its own network, as ``1.npz``, ``2.npz`` and ``4.npz``.
WEIGHTS_FOLDER = Path(__file__).with_name("weights")

#: What reading a missing, cut or altered ``.npz`` file can raise.
READING_ERRORS = (
    *(OSError, EOFError, ValueError, KeyError, TypeError, RuntimeError),
    *(zipfile.BadZipFile, zlib.error),
)

_LARGE_PAGE = 2**21

#: An array of one record. Kernels take the record, which is a single pointer.
Record = NDArray[Any]


def new_record(layout: np.dtype[Any]) -> Record:
    """A record of zeros that starts on a boundary of large memory pages, which are faster."""
    memory = np.zeros(layout.itemsize + 2 * _LARGE_PAGE, np.uint8)
    start = -memory.ctypes.data % _LARGE_PAGE
    return memory[start : start + layout.itemsize].view(layout)


def untrained(seed: int) -> Record:
    """A network of small random weights."""
    network, random = new_record(NETWORK), np.random.default_rng(seed)
    for layer, spread in zip(LAYERS, (0.005, 0.005, 0.05, 0.1, 0.1, 0.1, 0.1, 0), strict=True):
        network[layer] = random.normal(0, spread, network[layer].shape)
    return network


def widened(first: Record) -> Record:
    """A network of the first format in today's. What is added changes no output until it learns."""
    network = untrained(seed=0)
    network["outputs"] = 0
    copy_first_layers(first, network)
    return network


def copy_first_layers(first: Record, network: Record) -> None:
    """Write records of the first format into their places in as many of today's."""
    for layer in FIRST_NETWORK.names or ():
        network[layer][..., : first[layer].shape[-1]] = first[layer]


def save_weights(network: Record, path: Path) -> None:
    """Write the weights at half precision, which plays as well."""
    layers: dict[str, Any] = {layer: network[layer][0].astype(np.float16) for layer in LAYERS}
    with path.open("wb") as file:
        np.savez_compressed(file, **layers)


def load_weights(path: Path) -> Record:
    """The network in that file. Raises ``SolitariumError`` if it is missing or damaged."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as layers:
            layout = FIRST_NETWORK if len(layers) == len(FIRST_NETWORK.names or ()) else NETWORK
            network = new_record(layout)
            for layer in layout.names or ():
                weights = layers[layer]
                if weights.shape != layout[layer].shape or not np.isfinite(weights).all():
                    raise ValueError(layer)
                network[layer] = weights
    except READING_ERRORS as error:
        raise SolitariumError(
            "bad_weights",
            phrase(
                "The coach cannot play: its weights file {path} is missing or damaged. "
                "Install solitarium again to restore it.",
                path=str(path),
            ),
        ) from error
    return network if layout == NETWORK else widened(network)
