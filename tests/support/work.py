"""Counts work, for tests of how it grows."""

import sys


def lines_run(call):
    """Of Python, with each turn of a loop counted."""
    count = 0

    def trace(frame, event, _):
        nonlocal count
        count += event == "line"
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        call()
    finally:
        sys.settrace(before)
    return count
