"""Put docstrings into the C that mypyc writes, which leaves them out, so that `help()` works when compiled."""

import ast
import re
from pathlib import Path

TABLE = re.compile(
    r"^static (PyMethodDef|PyGetSetDef) \w*?(?:___)?([A-Za-z]+)_(?:methods|getseters)\[\].*?^};", re.M | re.S
)
METHOD = re.compile(r'(\{"(\w+)",\s+\(PyCFunction\)\w+,\s+[\w |]+, PyDoc_STR\()(NULL|".*")\)\}')
PROPERTY = re.compile(r'(\{"(\w+)",\s+\(getter\)\w+,\s+(?:\(setter\)\w+|NULL),\s+)NULL,')
CLASS = re.compile(r'(\.tp_name = "(\w+)",(?:\n(?!};).*)*?\n\s+\.tp_doc = PyDoc_STR\()(NULL|".*")\)')


def read_docstrings(modules):
    """Map (class name, member name or "") to its docstring."""
    found = {}
    for module in modules:
        for node in ast.parse(Path(module).read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef):
                members = [(item.name, item) for item in node.body if isinstance(item, ast.FunctionDef)]
                for name, item in [("", node), *members]:
                    if text := ast.get_docstring(item):
                        found[node.name, name] = text
    return found


def c_string(text):
    plain = "".join(chr(b) if 32 <= b < 127 and chr(b) not in '"\\?' else f"\\{b:03o}" for b in text.encode())
    return f'"{plain}"'


def add_docstrings(c_file, docstrings):
    """Returns how many were added."""
    added = 0

    def after_signature(match, key):
        nonlocal added
        if key not in docstrings:
            return match[0]
        added += 1
        signature = "" if match[3] == "NULL" else match[3] + " "
        return match[1] + signature + c_string(docstrings[key]) + match[0][match.end(3) - match.start() :]

    def in_property(match, key):
        return match[1] + c_string(docstrings[key]) + "," if key in docstrings else match[0]

    def in_table(table):
        pattern, fill = (METHOD, after_signature) if table[1] == "PyMethodDef" else (PROPERTY, in_property)
        return pattern.sub(lambda match: fill(match, (table[2], match[2])), table[0])

    source = TABLE.sub(in_table, Path(c_file).read_text(encoding="utf-8"))
    source = CLASS.sub(lambda match: after_signature(match, (match[2], "")), source)
    Path(c_file).write_text(source, encoding="utf-8")
    return added
