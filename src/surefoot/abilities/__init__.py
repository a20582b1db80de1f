"""Moves for a `Platformer`. Each uses only the public interface of `sf.Ability`, as one of your own would."""

from surefoot.abilities.crouch import Crouch
from surefoot.abilities.dash import Dash
from surefoot.abilities.ground_pound import GroundPound
from surefoot.abilities.ledge_grab import LedgeGrab
from surefoot.abilities.swim import Swim
from surefoot.abilities.swing import Swing
from surefoot.abilities.wall_climb import WallClimb

__all__ = ["Crouch", "Dash", "GroundPound", "LedgeGrab", "Swim", "Swing", "WallClimb"]
