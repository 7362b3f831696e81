"""ISA-L's deflate, which is several times as fast as Pillow's."""

import numpy as np
from isal import isal_zlib

_ZEROS = np.zeros(64)


def _settle() -> None:
    """ISA-L leaves x86's wide registers in use, and Pillow then blends at a third of its speed. A vectorised
    numpy loop ends by clearing them."""
    np.add(_ZEROS, _ZEROS)


def compress(data: bytes, level: int) -> bytes:
    packed = isal_zlib.compress(data, level)
    _settle()
    return packed


def decompress(packed: bytes, most: int) -> bytes:
    """`most` is more bytes than the result has."""
    data = isal_zlib.decompress(packed, bufsize=most)
    _settle()
    return data
