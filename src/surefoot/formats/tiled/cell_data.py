"""The cells of a tile layer, in every encoding and compression."""

import binascii
import sys
import zlib
from array import array
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from surefoot.formats.reading.gids import EMPTY_GIDS, is_gid, unsigned
from surefoot.formats.reading.limits import Budget
from surefoot.formats.reading.names import quoted
from surefoot.formats.reading.nodes import Node, at
from surefoot.formats.reading.packing import Packer, split_rows
from surefoot.formats.tiled.csv_data import CsvPacker
from surefoot.model.cells import Run
from surefoot.model.errors import LevelError

_GID_BYTES = 4
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32
_ZSTD_WINDOW_LOG = 28  # a frame may ask for no more memory than the largest layer takes


def count_cells(layer: Node, map_size: tuple[int, int], budget: Budget) -> None:
    """Counts a layer against the limits without decoding it."""
    for _, width, height in _chunks(layer, map_size):
        budget.cells(width, height)


def read_cells(layer: Node, map_size: tuple[int, int]) -> tuple[tuple[Run, ...], list[int]]:
    """The runs, and the gid (with its flip bits) that each code from 1 up stands for."""
    packer = Packer(EMPTY_GIDS)
    csv = CsvPacker(packer)
    runs: list[Run] = []
    for chunk, width, height in _chunks(layer, map_size):
        column, row = chunk.whole("x", 0), chunk.whole("y", 0)
        if chunk is layer:
            runs += split_rows(_codes(chunk, layer, width * height, packer, csv), width, column, row)
            continue
        with at(f"the chunk at ({column}, {row})"):
            rows = split_rows(_codes(chunk, layer, width * height, packer, csv), width, column, row)
        runs += [run for run in rows if run.codes.strip("\0")]
    for gid in packer.values:
        if not isinstance(gid, (int, float)) or not is_gid(gid):
            raise LevelError(f"its data holds {quoted(gid)}, which is not a tile id")
    runs.sort()
    for before, after in pairwise(runs):
        if before.row == after.row and before.column + len(before.codes) > after.column:
            raise LevelError(f"two chunks overlap at cell ({after.column}, {after.row})")
    return tuple(runs), [unsigned(int(gid)) for gid in packer.values]


def _chunks(layer: Node, map_size: tuple[int, int]) -> Iterator[tuple[Node, int, int]]:
    """Each with its width and height. A finite layer is its own one chunk."""
    if "chunks" in layer:
        for chunk in layer.children("chunks"):
            yield chunk, chunk.whole("width", least=1), chunk.whole("height", least=1)
    else:
        yield layer, layer.whole("width", map_size[0], least=0), layer.whole("height", map_size[1], least=0)


def _codes(chunk: Node, layer: Node, count: int, packer: Packer, csv: CsvPacker) -> str:
    data, encoding = chunk.fields.get("data"), layer.text("encoding")
    if data is None:
        raise LevelError("'data' is missing")
    try:
        if not isinstance(data, str):
            _check_count(len(chunk.items("data")), count)
            return packer.pack_numbers(data)
        if encoding == "base64":
            return packer.pack_buffer(_base64_gids(data, layer.text("compression"), count), "I")
        if encoding in ("csv", ""):
            text = data.strip().removesuffix(",")
            _check_count(text.count(",") + 1 if text else 0, count)
            return csv.pack(text)
    except TypeError:
        raise LevelError("its data must be a flat list of tile ids") from None
    raise LevelError(f"the encoding {quoted(encoding)} is unknown; Tiled writes csv or base64")


def _check_count(found: int, count: int) -> None:
    if found != count:
        raise LevelError(f"its data holds {found:,} cells, but its size calls for {count:,}")


def _base64_gids(text: str, compression: str, count: int) -> bytes:
    try:
        data = binascii.a2b_base64("".join(text.split()), strict_mode=True)
    except ValueError:
        raise LevelError("its data is not valid base64; it may be cut off") from None
    size = count * _GID_BYTES
    if compression and data:
        data, finished = _decompressed(data, compression, size + 1)
        if len(data) > size:
            raise LevelError(f"its data unpacks to more than the {count:,} cells that its size calls for")
        if not finished:
            raise LevelError(f"its {compression} data ends too soon; it may be cut off")
    if len(data) != size:
        raise LevelError(f"its data is {len(data):,} bytes, but {count:,} cells call for {size:,}")
    if sys.byteorder == "big":
        gids = array("I", data)
        gids.byteswap()
        return gids.tobytes()
    return data


def _decompressed(data: bytes, compression: str, most: int) -> tuple[bytes, bool]:
    """At most `most` bytes, and whether that was all."""
    if compression in ("zlib", "gzip"):
        decompressor: Any = zlib.decompressobj(_ZLIB_OR_GZIP)
        fault: type[Exception] = zlib.error
    elif compression == "zstd":
        zstd = _zstd()
        decompressor = zstd.ZstdDecompressor(
            options={zstd.DecompressionParameter.window_log_max: _ZSTD_WINDOW_LOG}
        )
        fault = zstd.ZstdError
    else:
        raise LevelError(f"the compression {quoted(compression)} is unknown; Tiled writes zlib, gzip or zstd")
    try:
        return decompressor.decompress(data, most), decompressor.eof
    except fault:
        raise LevelError(f"its {compression} data is damaged; save the map again from Tiled") from None


def _zstd() -> Any:
    try:
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
    except ImportError:
        raise LevelError(
            "this Python cannot unpack zstd; pip install backports.zstd, or save the map with zlib"
        ) from None
    return zstd
