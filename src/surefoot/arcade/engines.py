"""The two public classes. What is not collision, such as counting jumps, they inherit from Arcade's."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

import arcade

from surefoot.arcade.mirroring.nearby import check_list
from surefoot.arcade.moving.frame import platformer_frame, top_down_frame
from surefoot.arcade.moving.player import Player
from surefoot.arcade.sensing import FloorSensor, LadderSensor

SpriteLists: TypeAlias = arcade.SpriteSequence[Any] | Iterable[arcade.SpriteSequence[Any]] | None


class PhysicsEngineSimple(arcade.PhysicsEngineSimple):
    """Moves a sprite among walls, with no gravity. Speeds are in px a frame, and y is up.

    player_sprite: it collides as the bounds of its hit box.
    walls: a sprite list, or several.
    """

    def __init__(self, player_sprite: arcade.Sprite, walls: SpriteLists = None) -> None:
        super().__init__(player_sprite, _sprite_lists(walls, "walls"))
        self.__player = Player()

    def update(self) -> list[arcade.BasicSprite]:
        """Move the player by its speed, and return the sprites that it ran into."""
        return top_down_frame(self.__player, self.player_sprite, self.walls)


class PhysicsEnginePlatformer(arcade.PhysicsEnginePlatformer):
    """Moves a sprite under gravity, and moves platforms. Speeds are in px a frame, and y is up.

    player_sprite: it collides as the bounds of its hit box.
    platforms: solid sprites that go by `change_x` and `change_y`, and turn at their `boundary_left` and so on.
    gravity_constant: what each frame takes from the player's `change_y`.
    ladders: sprites on which it feels no gravity.
    walls: solid sprites that the engine does not move.
    one_way: platforms that block only from above.

    Each group is a sprite list, or several.
    """

    def __init__(
        self,
        player_sprite: arcade.Sprite,
        platforms: SpriteLists = None,
        gravity_constant: float = 0.5,
        ladders: SpriteLists = None,
        walls: SpriteLists = None,
        *,
        one_way: SpriteLists = None,
    ) -> None:
        super().__init__(
            player_sprite,
            _sprite_lists(platforms, "platforms"),
            gravity_constant,
            _sprite_lists(ladders, "ladders"),
            _sprite_lists(walls, "walls"),
        )
        self.__one_way = _sprite_lists(one_way, "one_way")
        self.__player = Player()
        self.__floor_sensor = FloorSensor()
        self.__ladder_sensor = LadderSensor()

    @property
    def one_way(self) -> list[arcade.SpriteSequence[Any]]:
        """The sprite lists that block only from above. Setting it replaces them."""
        return self.__one_way

    @one_way.setter
    def one_way(self, lists: SpriteLists) -> None:
        self.__one_way[:] = _sprite_lists(lists, "one_way")

    @one_way.deleter
    def one_way(self) -> None:
        self.__one_way.clear()

    def is_on_ladder(self) -> bool:
        """Whether the player overlaps one of `ladders`."""
        ladders = self.ladders
        return bool(ladders) and self.__ladder_sensor.finds_ladder(self.player_sprite, ladders)

    def can_jump(self, y_distance: float = 5) -> bool:
        """Whether there is a floor within `y_distance` px, or a jump left in the air. A floor resets that count."""
        solid = self.walls + self.platforms
        if self.__floor_sensor.finds_floor(self.player_sprite, solid, self.__one_way, y_distance):
            self.jumps_since_ground = 0
            return True
        return bool(self.allow_multi_jump and self.jumps_since_ground < self.allowed_jumps)

    def update(self) -> list[arcade.BasicSprite]:
        """Move the platforms and then the player, and return the sprites that it ran into or stands on."""
        sprite = self.player_sprite
        if not self.is_on_ladder():
            sprite.change_y -= self.gravity_constant
        return platformer_frame(self.__player, sprite, self.walls, self.platforms, self.__one_way)


def _sprite_lists(given: Any, name: str) -> list[Any]:
    """Unlike Arcade, this keeps a list that is empty so far."""
    if isinstance(given, arcade.SpriteSequence):
        return [given]
    lists = list(given) if isinstance(given, Iterable) else [given] if given else []
    for sprites in lists:
        check_list(sprites, name)
    return lists
