"""Mend the C that mypyc writes, where a compiled class would not behave as its source does."""

import re
from pathlib import Path

# `del` calls a property's setter with NULL, which would crash the interpreter.
UNGUARDED_SETTER = re.compile(
    r"(_set_\w+\(\w+ \*self, PyObject \*value, void \*closure\)\n\{\n)(?!\s*if \(value == NULL\))"
)
REFUSE_DELETION = """    if (value == NULL) {
        PyErr_SetString(PyExc_AttributeError, "this attribute cannot be deleted; assign to it instead");
        return -1;
    }
"""
# These two hide `Extensible`'s. This `__dict__` is an error until an attribute has been set, which breaks `vars`.
OWN_DICT = re.compile(r'^ *\{"__dict__", T_OBJECT_EX, .*\n', re.M)
# And this pickling loses the attributes that a subclass adds.
OWN_PICKLING = re.compile(r'^ *\{"__[gs]etstate__", \(PyCFunction\)CPyPickle_.*\n', re.M)


def repair(c_file):
    """Returns how many setters were mended. The other faults are not there for every version of Python."""
    source, setters = UNGUARDED_SETTER.subn(rf"\1{REFUSE_DELETION}", Path(c_file).read_text(encoding="utf-8"))
    Path(c_file).write_text(OWN_PICKLING.sub("", OWN_DICT.sub("", source)), encoding="utf-8")
    return setters
