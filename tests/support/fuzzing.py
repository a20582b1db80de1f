"""Spoils a file at random, with the values that readers most often get wrong."""

import json
import re

ODD_VALUES = [None, True, 0, -1, 0.5, 1e-300, 7, 2**24 - 9, 2**32, 1e15, -1e15, 1e308, 10**400, float("nan")]
ODD_VALUES += ["", "x", "\0", "\ud800", "\x1b[0m", "class", "list", [], [[]], [None], {}, {"x": {}}]
ODD_TEXT = [
    "",
    "0",
    "-1",
    "99999999999",
    "1e999",
    "nan",
    "²",
    '"',
    "<",
    ",",
    ";",
    "\n",
    "\t",
    " ",
    "\x1b",
    "&a;",
]


def with_odd_values(document, chance):
    document = json.loads(json.dumps(document))
    slots, pending = [], [document]
    while pending:
        node = pending.pop()
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            slots.append((node, key))
            if isinstance(node[key], (dict, list)):
                pending.append(node[key])
    for node, key in chance.sample(slots, chance.randint(1, 2)):
        node[key] = chance.choice(ODD_VALUES)
    return document


def with_odd_text(text, chance):
    parts = re.findall(r"\w+|\W", text)
    for _ in range(chance.randint(1, 2)):
        parts[chance.randrange(len(parts))] = chance.choice(ODD_TEXT)
    return "".join(parts)[: chance.choice([None] * 9 + [chance.randrange(len(text))])]
