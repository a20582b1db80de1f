"""Gives each layer and all that is in it a meaning, from the guesses and the user's `roles`."""

from dataclasses import dataclass, field

from surefoot.formats.common.draft import Draft, DraftLayer, DraftObject
from surefoot.formats.common.overrides import Meaning, Overrides
from surefoot.formats.meaning.cells import cell_meanings
from surefoot.formats.meaning.clues import given
from surefoot.formats.meaning.coverage import fills_level
from surefoot.formats.meaning.guesses import LayerGuess
from surefoot.formats.meaning.objects import ObjectPlan, plan_object
from surefoot.formats.meaning.routes import Routes

GROUND_ROLES = ("solid", "ice")


@dataclass(eq=False)
class LayerPlan:
    """The meanings of one layer and of all that is in it."""

    guess: LayerGuess
    meaning: Meaning
    cells: list[Meaning]
    objects: list[ObjectPlan]

    @property
    def contents(self) -> list[Meaning]:
        return [*self.cells, *(one.meaning for one in self.objects)]


@dataclass(eq=False)
class RoomPlan:
    """One room of a world, or a level alone. Whatever changes a guess must call `replan`."""

    draft: Draft
    routes: Routes
    overrides: Overrides
    guesses: list[LayerGuess]
    ground_is_given: bool = False  # by `roles`, in any room, so no more is looked for
    borders: set[DraftObject] = field(default_factory=set)  # solid shapes that the level is inside
    layers: list[LayerPlan] = field(init=False)
    _filled: dict[DraftLayer, bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._drop_last_resort()
        self.replan()

    def replan(self) -> None:
        self.layers = list(map(self._plan, self.guesses))

    def roles(self) -> set[str]:
        return {meaning.role for plan in self.layers for meaning in plan.contents}

    def is_filled_by(self, guess: LayerGuess) -> bool:
        if guess.layer not in self._filled:
            self._filled[guess.layer] = fills_level(guess.layer, self.draft)
        return self._filled[guess.layer]

    def is_told_its_ground(self) -> bool:
        """Whether `roles` makes something solid, or gives the guessed ground another role."""
        return any(
            (plan.meaning.given and plan.guess.role == "solid" and not self.is_filled_by(plan.guess))
            or any(it.given and it.role in GROUND_ROLES for it in (plan.meaning, *plan.contents))
            for plan in self.layers
        )

    def _drop_last_resort(self) -> None:
        """A layer that was taken only for want of ground is art again once `roles` names the ground."""
        for guess in self.guesses:
            if guess.last_resort:
                others = (given(it.layer.labels, self.overrides) for it in self.guesses if it is not guess)
                if any(meaning is not None and meaning.role == "solid" for meaning in others):
                    guess.take_as_art("roles names another layer as solid")

    def _plan(self, guess: LayerGuess) -> LayerPlan:
        layer, overrides = guess.layer, self.overrides
        named = [given(labels, overrides) for labels in (layer.labels, *layer.groups)]
        meaning = next(filter(None, named), Meaning(guess.role, guess.why))
        if layer.form == "image":
            meaning = Meaning("empty", "an image is only art")
        objects = [plan_object(thing, guess, meaning, overrides, self.routes) for thing in layer.objects]
        return LayerPlan(guess, meaning, cell_meanings(guess, meaning, overrides), objects)
