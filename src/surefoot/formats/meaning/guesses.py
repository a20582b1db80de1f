"""What a layer is guessed to be, as each kind of evidence leaves it."""

from dataclasses import dataclass

from surefoot.formats.common.draft import DraftLayer, DraftObject
from surefoot.formats.reading.names import quoted, words

ART_HINTS = ("scenery", "outdoors", "passable", "other")
NEUTRAL_HINTS = ("", "generic", "main")

Family = tuple[tuple[str, ...], str, bool]


def family_of(thing: DraftObject) -> Family:
    """What objects of one sort share: a name less its numbers, a class, and being pictures or not."""
    name = tuple(word for word in words(thing.name) if not word.isdecimal())
    return name, thing.type, thing.form == "picture"


@dataclass(eq=False)
class LayerGuess:
    layer: DraftLayer
    hint: str
    why: str
    role: str = "empty"
    # Whether a tile in it that says only "solid" is believed, and one that only has a collision shape.
    trusts_solid_marks: bool = True
    trusts_tile_shapes: bool = False
    pictures_are_art: bool = False  # tile objects do not take its role
    inert: bool = False  # nothing in it is guessed to have a role
    open_tiles: frozenset[int] = frozenset()  # the ids of tiles that do not take its role
    solid_families: frozenset[Family] = frozenset()  # objects that are solid, though the layer is not
    presumed: bool = False  # no name or mark says that it is solid
    last_resort: bool = False  # it is solid only for want of other ground
    ruled_out: bool = False  # the level itself shows that its name misleads
    witnessed: bool = False  # it was settled by what stands on it or in it
    doubt: str = ""  # finishes the sentence "layer 'x' ..."
    remedy: tuple[str, str] = ("", "")  # a key and a role for `roles`; the key is empty for the layer's name

    def take(self, role: str, why: str = "") -> None:
        self.role, self.why = role, why or self.why

    def question(self, doubt: str, other_role: str = "", key: str = "") -> None:
        self.doubt, self.remedy = doubt, (key, other_role)

    def presume_solid(self, why: str) -> None:
        self.take("solid", why)
        self.presumed = True
        self.question(f"is taken as solid: {why}", "empty")

    def take_as_art(self, why: str) -> None:
        self.take("empty", why)
        self.presumed = self.last_resort = False
        self.question("")

    @property
    def is_foreground(self) -> bool:
        return self.hint == "outdoors" and not {"foreground", "fg"}.isdisjoint(words(self.layer.name))

    @property
    def is_undecided(self) -> bool:
        """Whether it has cells, and no role as yet."""
        return bool(self.layer.kinds) and self.role == "empty" and self.layer.form != "auto"

    @property
    def why_others_are_art(self) -> str:
        return f"collision comes from layer {quoted(self.layer.name)}"
