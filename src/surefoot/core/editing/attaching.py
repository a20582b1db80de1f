"""Which bodies are attached to which. Those that are make a *whole*: a *root*, which moves it, and its *parts*."""

from __future__ import annotations

from surefoot.core.state.box import Box, root_of


def family_of(box: Box) -> list[Box]:
    """The body and all that is attached to it, each after its parent."""
    family = {box: None}
    for part in root_of(box).parts:
        if part.parent in family:
            family[part] = None
    return list(family)


def set_parent(box: Box, parent: Box | None) -> None:
    old_root, family = root_of(box), family_of(box)
    leaving = set(family)
    old_root.parts = tuple([part for part in old_root.parts if part not in leaving])
    box.parent, box.parts = parent, ()
    root = box if parent is None else root_of(parent)
    root.parts = (*root.parts, *(family[1:] if parent is None else family))
    if old_root is not box:
        regroup(old_root)
    regroup(root)


def take_apart(box: Box) -> list[Box]:
    """Detach a body, and all that is attached to it. Returns the roots that are left."""
    roots = [part for part in root_of(box).parts if part.parent is box]
    for part in roots:
        set_parent(part, None)
    roots.append(root_of(box))
    set_parent(box, None)
    return roots


def regroup(root: Box) -> None:
    """Work out all that follows from a whole's list of parts, and from which of them are solid."""
    root.root, root.whole, root.mask = None, root.number, root.given_mask
    root.blocks = root.solid
    root.moves_others = root.solid or len(root.parts) > 0
    for part in root.parts:
        part.root, part.whole = root, root.number
        part.mask = part.given_mask if part.solid else 0
        part.blocks = part.moves_others = part.solid
        root.blocks = root.blocks or (part.solid and not part.suspended)
