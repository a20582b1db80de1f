"""The size of an image, from its header alone."""

import os
import struct
from typing import BinaryIO

_JPEG_FRAME_MARKS = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MAX_JPEG_SEGMENTS = 1024
_OLDEST_BMP_HEADER = 12  # bytes


def image_size(path: str) -> tuple[int, int] | None:
    """Of a PNG, GIF, BMP, WebP or JPEG file. None if it cannot be told."""
    try:
        if not os.path.isfile(path):
            return None
        with open(path, "rb") as file:
            width, height = _size_in(file)
    except (OSError, struct.error):
        return None
    return (width, height) if width > 0 and height > 0 else None


def _size_in(file: BinaryIO) -> tuple[int, ...]:
    head = file.read(30)
    if head.startswith(b"\x89PNG\r\n\x1a\n"):
        return struct.unpack_from(">II", head, 16)
    if head.startswith((b"GIF87a", b"GIF89a")):
        return struct.unpack_from("<HH", head, 6)
    if head.startswith(b"BM"):
        width, height = struct.unpack_from(
            "<HH" if head[14:15] == bytes([_OLDEST_BMP_HEADER]) else "<ii", head, 18
        )
        return width, abs(height)  # negative if its top row comes first
    if head.startswith(b"RIFF") and head[8:12] == b"WEBP":
        return _webp_size(head)
    if head.startswith(b"\xff\xd8"):
        return _jpeg_size(file)
    return 0, 0


def _webp_size(head: bytes) -> tuple[int, ...]:
    if head[12:16] == b"VP8X":
        return tuple(int.from_bytes(side, "little") + 1 for side in struct.unpack_from("3s3s", head, 24))
    if head[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", head, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", head, 26))


def _jpeg_size(file: BinaryIO) -> tuple[int, int]:
    start = 2
    for _ in range(_MAX_JPEG_SEGMENTS):
        file.seek(start)
        lead, mark, length, height, width = struct.unpack(">BBHxHH", file.read(9))
        if lead != 0xFF:
            break
        if mark in _JPEG_FRAME_MARKS:
            return width, height
        start += 1 if mark == 0xFF else 2 + length  # a mark may be padded
    return 0, 0
