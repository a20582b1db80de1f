"""Tables for the terminal and for docs/performance.md."""


def markdown(headings: list[str], rows: list[list[str]]) -> str:
    """A table, padded so that it also reads as plain text."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    lines = [headings, ["-" * width for width in widths], *rows]
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)
