"""Writes an indexed picture as a PNG, which Pillow cannot do with another deflate than its own."""

import struct
import zlib

import numpy as np
from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ZEROS = np.zeros(64)


def _deflated(data: bytes) -> bytes:
    """By ISA-L, which is several times as fast as Pillow."""
    packed = isal_zlib.compress(data, 2)
    # ISA-L leaves x86's wide registers in use, and Pillow then blends at a third of its speed. A vectorised
    # numpy loop ends by clearing them.
    np.add(_ZEROS, _ZEROS)
    return packed


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(picture: Image.Image) -> bytes:
    # Each row starts with a zero, which says that it is not filtered. Pillow pads the row before with one.
    rows = b"\0" + memoryview(picture.tobytes("raw", "P", picture.width + 1))[:-1]
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", *picture.size, 8, 3, 0, 0, 0),
        b"PLTE": bytes(picture.getpalette() or ()),
        b"IDAT": _deflated(rows),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(_chunk(kind, data) for kind, data in chunks.items())
