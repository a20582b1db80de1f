"""Turns cell values into the palette-indexed strings of the model, with no Python loop over cells."""

import struct
import sys
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from operator import itemgetter
from typing import Any

from surefoot.formats.reading.limits import MAX_KINDS
from surefoot.model.cells import Run
from surefoot.model.errors import LevelError

_BATCH = 1 << 14  # cells converted at once: enough to hide the call, few enough to stay in the cache
_SIGN_FILL = bytes(128) + b"\xff" * 128


class Packer:
    """Gives each different value of one layer a code, from 1 up. The `empty` values share code 0."""

    def __init__(self, empty: Iterable[Hashable] = (0,)) -> None:
        self._codes: defaultdict[Any, str] = defaultdict(map(chr, range(1, MAX_KINDS + 1)).__next__)
        self._codes.update(dict.fromkeys(empty, "\0"))
        self._empties = len(self._codes)
        # For unsigned and for signed bytes: those met so far, and the code of each.
        self._known_bytes = {False: bytearray(), True: bytearray()}
        self._byte_codes = {False: bytearray(256), True: bytearray(256)}

    @property
    def values(self) -> list[Any]:
        """The values that have codes 1, 2, 3 and so on. Only these need checking, not every cell."""
        return list(self._codes)[self._empties :]

    def pack_any(self, values: Sequence[Any]) -> str:
        """Raises TypeError for a value that cannot be hashed."""
        parts: list[str] = []
        try:
            for start in range(0, len(values), _BATCH):
                parts.append("".join(itemgetter(*values[start : start + _BATCH])(self._codes)))
        except StopIteration:
            raise LevelError(
                f"too large: the limit is {MAX_KINDS:,} different tiles; split the level"
            ) from None
        return "".join(parts)

    def pack_numbers(self, values: list[Any] | tuple[Any, ...]) -> str:
        """As `pack_any`, but several times faster where the values are small integers."""
        try:
            return self._pack_bytes(bytes(bytearray(values)), signed=False)
        except (TypeError, ValueError):
            pass
        try:
            return self._pack_bytes(struct.Struct(f"{len(values)}b").pack(*values), signed=True)
        except (TypeError, struct.error):
            return self.pack_any(values)

    def pack_buffer(self, data: bytes, item_format: str) -> str:
        """From native integers, of the type that `struct` calls `item_format`."""
        size, signed = struct.calcsize(item_format), item_format.islower()
        start = 0 if sys.byteorder == "little" else size - 1
        if size == 1:
            return self._pack_bytes(data, signed=signed)
        low = data[start::size]
        for negative in (False, True) if signed else (False,):
            if data == _widened(low, size, start, negative):
                return self._pack_bytes(low, signed=negative)
        return self.pack_any(memoryview(data).cast(item_format))  # type: ignore[call-overload]

    def _pack_bytes(self, data: bytes, *, signed: bool) -> str:
        known, table = self._known_bytes[signed], self._byte_codes[signed]
        while fresh := data.translate(None, known):
            for byte in dict.fromkeys(fresh[:_BATCH]):
                code = ord(self.pack_any([byte - 256 if signed and byte > 127 else byte]))
                if code > 255:
                    return self.pack_any(memoryview(data).cast("b" if signed else "B"))
                known.append(byte)
                table[byte] = code
        return data.translate(table).decode("latin-1")


def _widened(low: bytes, size: int, start: int, negative: bool) -> bytearray:
    """What integers of `size` bytes look like if each fits in its low byte."""
    wide = bytearray(len(low) * size)
    if negative:
        fill = low.translate(_SIGN_FILL)
        for plane in range(size):
            wide[plane::size] = fill
    wide[start::size] = low
    return wide


def split_rows(codes: str, width: int, column: int = 0, row: int = 0) -> list[Run]:
    """One run for each row of a block of cells whose top left is (column, row)."""
    starts = range(0, len(codes), width or 1)
    return [Run(row + index, column, codes[start : start + width]) for index, start in enumerate(starts)]
