"""The base of compiled classes that users hold."""


class Extensible:
    """Takes weak references and users' own attributes.

    This module is never compiled: a compiled class has both only if it inherits from an ordinary one.
    """
