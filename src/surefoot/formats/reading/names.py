"""Names from a file: how they are printed, and how they are split into words."""

import re
from collections.abc import Iterable
from functools import lru_cache

_LONGEST_QUOTED = 60
_IN_WRITING = "\xa0\u200c\u200d\u202f\u3000"  # spaces and joiners that French, Persian and Japanese need
_WORD = re.compile(r"[A-Z]+s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\W0-9A-Za-z_]+")


def plain(text: object) -> str:
    """`text`, made safe to print: control characters, and so terminal escapes, are spelled out."""
    text = str(text)
    if text.isprintable():
        return text
    return "".join(
        letter if letter.isprintable() or letter in _IN_WRITING else ascii(letter)[1:-1] for letter in text
    )


def quoted(value: object) -> str:
    """A name or value as a message shows it: plain, short, and in quotes if it is text."""
    if isinstance(value, (list, dict)):
        return "a list" if isinstance(value, list) else "an object"
    text = str(value)
    text = plain(text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "...")
    return f"'{text}'" if isinstance(value, str) else text


def listed(values: Iterable[object], most: int = 12) -> str:
    """As in "'a', 'b' and 'c'", without repeats."""
    distinct = list(dict.fromkeys(values))
    shown = [quoted(value) for value in distinct[:most]]
    if len(distinct) > most:
        shown.append(f"{len(distinct) - most} more")
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """The words of a name, in lower case and singular: "OneWay_Platforms" is one, way, platform."""
    return tuple(_singular(word.casefold()) for word in _WORD.findall(name[:200]))


def loosely(name: str) -> str:
    """A spelling that ignores case, separators and plurals, so that `change_x` and `changeX` share it."""
    return "".join(words(name))


def _singular(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes", "heroes")):
        return word[:-2]
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word
