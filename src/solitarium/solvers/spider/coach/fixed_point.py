"""The network as it plays: in 16-bit integers.

Play waits on memory, and these take half as much as floats. Every machine also adds them up alike.
The rounding moves the log-odds by about a thousandth.
"""

from typing import Any

import numpy as np

from solitarium.solvers.spider.coach.network import (
    NETWORK,
    TABLE_WIDTH,
    TOP_WIDTH,
    Record,
    new_record,
)

#: Each layer's weights have so many bits after the point.
_BITS = {
    "column_rows": 12,
    "table_rows": 12,
    "detail_rows": 10,
    "column_to_table": 12,
    "table_to_top": 12,
    "detail_to_top": 14,
    "outputs": 12,
}
#: The bits to drop after a dense layer, which leaves 12 in the table's units and 11 in the top's.
TABLE_SHIFT, TOP_SHIFT = 12, 13
#: What 1 stands for in an output.
OUTPUT_UNIT = 2.0**-23
#: A row of sums is at least this wide.
PADDED_OUTPUTS = 16

_ROWS = ("column_rows", "table_rows", "detail_rows")
_DENSE = {
    **{
        layer: NETWORK[layer].shape
        for layer in ("column_to_table", "table_to_top", "detail_to_top")
    },
    "outputs": (TOP_WIDTH, PADDED_OUTPUTS),
}

#: A row of a dense layer holds the weights of two inputs, in turns. Its sums begin at its bias,
#: which has half of what is dropped later, so that they are rounded.
_PLAYER = np.dtype(
    [
        *((layer, np.int16, NETWORK[layer].shape) for layer in _ROWS),
        *((layer, np.int16, (ins // 2, 2 * outs)) for layer, (ins, outs) in _DENSE.items()),
        ("table_bias", np.int32, (TABLE_WIDTH,)),
        ("top_bias", np.int32, (TOP_WIDTH,)),
        ("output_bias", np.int32, (PADDED_OUTPUTS,)),
    ]
)


def for_play(network: Record) -> Any:
    """The record that the search's kernels take as their network."""
    player = new_record(_PLAYER)[0]
    for layer, bits in _BITS.items():
        weights = np.rint(network[layer][0] * 2**bits).clip(1 - 2**15, 2**15 - 1)
        if layer == "outputs":
            weights = np.pad(weights.T, ((0, 0), (0, PADDED_OUTPUTS - len(weights))))
        if layer in _DENSE:
            weights = np.stack([weights[::2], weights[1::2]], axis=2)
        player[layer] = weights.reshape(player[layer].shape)
    player["table_bias"] = 2**TABLE_SHIFT // 2
    player["top_bias"] = np.rint(network["top_bias"][0] * 2**24) + 2**TOP_SHIFT // 2
    return player
