"""What surrounds a save's contents: the magic, the format, the size and the checksum."""

from __future__ import annotations

import struct
from typing import BinaryIO

from .cursor import SaveError, require

_MAGIC = b"MORTISE\x1a"
_HEADER = struct.Struct("<8sIQ")
_CHECKSUM_SIZE = 8
_NEWEST_FORMAT = 2
_LARGEST_SAVE = 16 << 30
_CHUNK = 1 << 20
_KEYS = (0x6A09E667F3BCC909, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1)
_U64 = (1 << 64) - 1


def _mix(a: int, b: int) -> int:
    product = a * b
    return ((product >> 64 ^ product) + a + b) & _U64


def digest(data: bytes) -> int:
    lanes = list(reversed(_KEYS))
    for words in struct.iter_unpack("<8Q", data + bytes(64 - len(data) % 64)):
        lanes = [_mix(words[2 * i] ^ _KEYS[i], words[2 * i + 1] ^ lanes[i]) for i in range(4)]
    result = len(data)
    for lane, key in zip(lanes, _KEYS):
        result = _mix(lane, result ^ key)
    return result


def _format1_digest(data: bytes) -> int:
    result = 0
    for (word,) in struct.iter_unpack("<Q", data + bytes(-len(data) % 8)):
        result = ((result ^ word) * 0x9E3779B97F4A7C15 + 1) & _U64
        result ^= result >> 32
    return result


def checksum(format_: int, data: bytes) -> bytes:
    return (_format1_digest if format_ == 1 else digest)(data).to_bytes(_CHECKSUM_SIZE, "little")


def read_contents(file: BinaryIO) -> tuple[int, bytes]:
    """Returns the format, and what lies between the header and the checksum."""
    data = bytearray(file.read(_HEADER.size))
    if not data:
        raise SaveError("it is empty")
    if not _MAGIC.startswith(data[: len(_MAGIC)]):
        raise SaveError("it is not a Mortise save")
    if len(data) < _HEADER.size:
        raise SaveError("it is truncated inside its header")
    _, format_, size = _HEADER.unpack(data)
    if format_ > _NEWEST_FORMAT:
        raise SaveError(f"it is in format {format_}, and this release reads up to format {_NEWEST_FORMAT}")
    require(format_ != 0 and size >= _HEADER.size + _CHECKSUM_SIZE, "its header is impossible")
    if size > _LARGEST_SAVE:
        raise SaveError(f"it claims {size:,} bytes, and a save is at most {_LARGEST_SAVE >> 30} GiB")
    # In chunks, because the size is only a claim, and a pipe has no size to check it against.
    while len(data) <= size and (chunk := file.read(_CHUNK)):
        data += chunk
    if len(data) < size:
        raise SaveError(f"it is truncated: it has {len(data):,} of its {size:,} bytes")
    require(len(data) == size, "there is more after its end")
    checked = bytes(data[:-_CHECKSUM_SIZE])
    require(checksum(format_, checked) == data[-_CHECKSUM_SIZE:], "its checksum is wrong")
    return format_, checked[_HEADER.size :]
