"""Packs long comma-separated lists of tile ids without making a Python integer of each."""

from operator import itemgetter

from surefoot.formats.reading.nodes import as_number
from surefoot.formats.reading.packing import Packer

_BATCH = 1 << 15  # characters
_COMMAS_TO_TABS = bytes.maketrans(b",", b"\t")


def _digit_table(weight: int) -> bytes:
    return bytes(min(int(chr(byte)) * weight, 255) if chr(byte) in "0123456789" else 0 for byte in range(256))


_UNITS, _TENS, _HUNDREDS = map(_digit_table, (1, 10, 100))
_WHOLE_HUNDREDS = bytes(value // 100 * 100 for value in range(256))


class CsvPacker:
    def __init__(self, packer: Packer) -> None:
        self._packer = packer
        self._codes: dict[bytes, str] = {}  # by the text of a field

    def pack(self, text: str) -> str:
        """A field that is no number becomes one of the packer's values, as text, for the caller to refuse."""
        parts, start, small = [], 0, True
        while text and start <= len(text):
            end = text.find(",", start + _BATCH)
            end = len(text) if end < 0 else end
            batch, start = text[start:end].encode("ascii", "replace").translate(None, b" \n\r\t"), end + 1
            values = _small_numbers(batch) if small else None
            small = values is not None
            parts.append(
                self._pack_fields(batch) if values is None else self._packer.pack_buffer(values, "B")
            )
        return "".join(parts)

    def _pack_fields(self, batch: bytes) -> str:
        fields = batch.split(b",")
        try:
            return "".join(itemgetter(*fields)(self._codes))
        except KeyError:
            fresh = [field for field in dict.fromkeys(fields) if field not in self._codes]
            values = [_value(field.decode()) for field in fresh]
            self._codes.update(zip(fresh, self._packer.pack_any(values), strict=True))
            return "".join(itemgetter(*fields)(self._codes))


def _value(field: str) -> float | str:
    number = as_number(field)
    return field if number is None else int(number) if number.is_integer() else number


def _small_numbers(batch: bytes) -> bytes | None:
    """One byte for each field, if all are numbers up to 255.

    Reversed and tab-aligned, the fields have their units, tens and hundreds in columns. Each column is then
    one huge integer with a byte for each field, and the three are added at once.
    """
    table = (batch.translate(_COMMAS_TO_TABS)[::-1] + b"\t").expandtabs(4)
    units, tens, hundreds = table[0::4], table[1::4], table[2::4]
    if table[3::4].strip() or not units.isdigit() or (tens + hundreds).translate(None, b" 0123456789"):
        return None
    high = hundreds.translate(_HUNDREDS)
    total = sum(map(int.from_bytes, (units.translate(_UNITS), tens.translate(_TENS), high)))
    if 255 in high or total >> 8 * len(units):
        return None
    values = total.to_bytes(len(units))
    # A field over 255 wraps round to under 100, and so no longer agrees with its own hundreds digit.
    return values[::-1] if values.translate(_WHOLE_HUNDREDS) == high else None
