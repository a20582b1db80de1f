"""How leaps turn out where nothing moves. A pack falls into step, so most of its rehearsals have been made before."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from surefoot.movers.chasing.piloting.leaps import Leap
from surefoot.movers.chasing.staging.rehearsal import Moment, Rehearsal
from surefoot.movers.chasing.staging.stand_in import StandIn, fields_for_acting
from surefoot.movers.platformer import Platformer

MOST_KEPT: Final = 512


@final
class Outcome:
    """`ticks` is what `Rehearsal.run` gave, on that edition of the stage, for a mover with those fields."""

    def __init__(self, fields: list[object], edition: i64, ticks: i64, path: list[Moment]) -> None:
        self.fields = fields
        self.edition = edition
        self.ticks = ticks
        self.path = path


@final
class Foresight:
    def __init__(self, stand_in: StandIn) -> None:
        self._stand_in = stand_in
        self._outcomes: dict[object, Outcome] = {}

    def of(self, chaser: Platformer, leap: Leap, progress: i64) -> Outcome:
        box, stand_in, edition = chaser._body._box, self._stand_in, self._stand_in.stage.edition
        key = (
            box.x,
            box.y,
            box.vx,
            box.vy,
            progress,
            leap.style,
            leap.u,
            leap.v,
            leap.du,
            leap.dv,
            leap.run_up,
            leap.kind,
        )
        fields, is_plain = fields_for_acting(chaser, stand_in.body), not (box.stirred or box.dropping)
        outcome = self._outcomes.get(key) if is_plain else None
        if outcome is not None and outcome.edition == edition and outcome.fields == fields:
            return outcome
        stand_in.take_over_from(chaser, False)
        rehearsal = Rehearsal(stand_in, leap, None, progress)
        path: list[Moment] = []
        rehearsal.path = path
        outcome = Outcome(fields, edition, rehearsal.run(), path)
        if len(self._outcomes) >= MOST_KEPT:
            self._outcomes.clear()
        if is_plain:
            self._outcomes[key] = outcome
        return outcome
