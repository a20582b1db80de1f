"""Parses JSON, or says where it is broken."""

import json
from typing import Any

from surefoot.formats.reading.counting import check_json_counts
from surefoot.formats.reading.limits import too_deep
from surefoot.model.errors import LevelError


def parse_json(text: str) -> Any:
    check_json_counts(text)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cut_off = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the JSON ends too soon; the file may be cut off" if cut_off else f"bad JSON: {error.msg}"
        raise LevelError(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except RecursionError:
        raise too_deep() from None
    except ValueError:
        raise LevelError("it holds a number with too many digits") from None
