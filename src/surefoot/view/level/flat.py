"""Art for levels that have none: how each role looks, and how it looks as what collides."""

import math
from collections.abc import Callable, Iterator
from itertools import product

import pygame

from surefoot.model import rects
from surefoot.model.constants import UP, Point
from surefoot.view.drawing import areas
from surefoot.view.drawing.colors import Palette, darker, faded, lighter
from surefoot.view.drawing.pen import Pen
from surefoot.view.level.pieces import Piece, open_edges

ANIMATED = ("coin", "conveyor_left", "conveyor_right", "goal", "key", "moving_hazard")
SEE_THROUGH = ("water", "zone")
ICONS = ("coin", "key", "goal", "ladder", "spawn", "enemy")  # drawn in their bounds, whatever their outline
EDGE_DEPTH = 5  # units; nothing is painted further than this from its edge
SAW_TEETH = 8


class Painting:
    """Paints one piece about its origin. `unit` is a sixteenth of a tile; `phase` runs from 0 to 1."""

    def __init__(self, pen: Pen, piece: Piece, colors: Palette, unit: float, phase: float = 0.0) -> None:
        self.pen, self.piece, self.colors, self.unit, self.phase = pen, piece, colors, unit, phase
        self.color = colors.get(piece.role, colors["solid"])
        self.x, self.y, self.width, self.height = self.rect = piece.rect
        self.is_box = not piece.whole and all(
            closed and set(points) == set(rects.corners(self.rect)) for points, closed in piece.outlines
        )

    def flat(self) -> None:
        """The piece itself, which stays within its bounds unless it is a marker or a flag."""
        anywhere: dict[str, Callable[[], None]] = {
            "empty": self._scenery,
            "coin": self._coin,
            "key": self._key,
            "goal": self._flag,
            "ladder": self._ladder,
            "spawn": self._marker,
            "enemy": self._marker,
            "trigger": self._outline,
            "water": self._water,
            "zone": self._zone,
        }
        in_boxes: dict[str, Callable[[], None]] = {
            "hazard": self._spikes,
            "one_way": self._cloud,
            "ice": self._ice,
            "conveyor_left": self._conveyor,
            "conveyor_right": self._conveyor,
            "spring": self._spring,
            "door": self._door,
            "platform": self._lift,
            "crate": self._crate,
            "moving_hazard": self._saws,
        }
        role = self.piece.role
        (anywhere.get(role) or (in_boxes.get(role) if self.is_box else None) or self._ground)()

    def trim(self) -> None:
        """Grass. It is drawn after all the ground, as that on a slope hangs into the cell below."""
        depth = min(4 * self.unit, max(self.height / 2, 2 * self.unit))
        grass = self.colors["grass"]
        for a, b, normal in self._open_edges():
            if normal[1] < -0.5:
                for color, drop in ((darker(grass), depth + self.unit), (grass, depth)):
                    self.pen.polygon(color, (a, b, (b[0], b[1] + drop), (a[0], a[1] + drop)))

    def collision(self) -> None:
        """Exactly what collides. What blocks is opaque; of a one-way, only the face is."""
        tile = self.piece.tile
        blocks = self.piece.role == "crate" or (tile is not None and tile.solid and not tile.one_way)
        self._fill(self.color if blocks else faded(self.color, 120))
        face = None if not tile or not tile.one_way else UP if tile.one_way is True else tile.one_way
        for a, b, normal in self._open_edges():
            if face is None:
                self._edge(lighter(self.color) if blocks else self.color, a, b, normal, self.unit)
            elif normal[0] * face[0] + normal[1] * face[1] > 0.01:
                self._edge(self.color, a, b, normal, 2 * self.unit)
        self._flow(lighter(self.color, 0.7))

    def _open_edges(self) -> list[tuple[Point, Point, Point]]:
        camera = self.pen.camera
        return open_edges(self.piece, rects.grown(camera.rect, EDGE_DEPTH * self.unit + 4 / camera.zoom))

    def _fill(self, color: pygame.Color) -> None:
        if self.is_box:
            self.pen.rect(color, self.rect)
            return
        for points, closed in self.piece.outlines:
            if closed:
                self.pen.polygon(color, points)
            else:
                self.pen.line(color, points, width=self.unit)

    def _edge(self, color: pygame.Color, a: Point, b: Point, normal: Point, depth: float) -> None:
        depth = max(depth, 1 / self.pen.camera.zoom)
        dx, dy = -normal[0] * depth, -normal[1] * depth
        band = (a, b, (b[0] + dx, b[1] + dy), (a[0] + dx, a[1] + dy))
        if dx and dy:
            self.pen.polygon(color, band)
        else:
            self.pen.rect(color, rects.bounds(band))

    def _repeats(self, axis: int, spacing: float) -> Iterator[tuple[float, float]]:
        """The start and length of each of the equal parts, about `spacing` units long, that are in view."""
        start, length, view = self.rect[axis], self.rect[axis + 2], self.pen.camera.rect
        count = max(1, round(length / max(spacing * self.unit, 2 / self.pen.camera.zoom)))
        step = length / count or 1
        first = max(0, int((view[axis] - start) / step) - 1)
        for number in range(first, min(count, first + int(view[axis + 2] / step) + 3)):
            yield start + number * step, step

    def _ground(self) -> None:
        self._fill(self.color)
        if self.is_box and self.piece.cell_size:
            for x, y, size in ((0.18, 0.5, 3), (0.66, 0.72, 2.2), (0.58, 0.16, 1.8)):
                pebble = (self.x + x * self.width, self.y + y * self.height)
                size *= min(self.width, self.height) / 16
                self.pen.rect(darker(self.color, 0.12), (*pebble, size, size * 0.7), radius=size / 3)
        is_line = not all(closed for _, closed in self.piece.outlines)
        for a, b, normal in self._open_edges():
            if is_line:  # it needs some body to be seen
                self._edge(darker(self.color), a, b, normal, 4 * self.unit)
                self._edge(self.color, a, b, normal, 3 * self.unit)
            else:
                self._edge(darker(self.color), a, b, normal, 1.2 * self.unit)

    def _scenery(self) -> None:
        self._fill(faded(darker(self.colors["sky"], 0.6), 36))

    def _outline(self) -> None:
        for points, closed in self.piece.outlines:
            self.pen.line(self.color, points, width=self.unit, closed=closed)

    def _water(self) -> None:
        self._fill(faded(self.color, self.color.a * 45 // 100))
        pale = faded(lighter(self.color, 0.75), self.color.a * 75 // 100)
        for a, b, normal in self._open_edges():
            if normal[1] < -0.5:
                self._edge(pale, a, b, normal, 1.5 * self.unit)
        self._flow(pale)

    def _zone(self) -> None:
        self._fill(faded(self.color, self.color.a // 5))
        pale = faded(self.color, self.color.a * 3 // 5)
        for a, b, normal in self._open_edges():
            self._edge(pale, a, b, normal, self.unit / 2)
        self._flow(pale)

    def _flow(self, color: pygame.Color) -> None:
        """An arrow in each tile's worth of a zone that flows."""
        flow = self.piece.tile.flow if self.piece.tile else (0.0, 0.0)
        if not any(flow):
            return
        degrees = math.degrees(math.atan2(flow[1], flow[0]))
        for (left, width), (top, height) in product(self._repeats(0, 16), self._repeats(1, 16)):
            x, y, unit = left + width / 2, top + height / 2, min(width, height) / 16
            if any(closed and areas.encloses(points, (x, y)) for points, closed in self.piece.outlines):
                for stroke in (((-4, 0), (4, 0)), ((1, -3), (4, 0), (1, 3))):
                    points = [areas.rotated((x + u * unit, y + v * unit), (x, y), degrees) for u, v in stroke]
                    self.pen.line(color, points, width=unit)

    def _crate(self) -> None:
        unit = min(self.unit, min(self.rect[2:]) / 12)
        x, y, width, height = panel = rects.grown(self.rect, -3 * unit)
        self.pen.rect(darker(self.color, 0.55), self.rect)
        self.pen.rect(self.color, rects.grown(self.rect, -0.8 * unit))
        self.pen.rect(darker(self.color), panel)
        for start, end in ((y, y + height), (y + height, y)):
            self.pen.line(self.color, ((x, start), (x + width, end)), width=2 * unit)
        for corner in rects.corners(rects.grown(self.rect, -2 * unit)):
            self.pen.circle(darker(self.color, 0.55), corner, 0.6 * unit)

    def _saws(self) -> None:
        """As many as fill its length."""
        axis, size = int(self.height > self.width), min(self.rect[2:])
        steel = lighter(self.colors["platform"], 0.6)
        for start, step in self._repeats(axis, size / self.unit):
            x, y = (self.x + size / 2, start + step / 2) if axis else (start + step / 2, self.y + size / 2)
            radius = min(size, step) / 2
            teeth = [
                areas.rotated((x + reach * radius, y), (x, y), (tooth + 3 * self.phase) * 360 / SAW_TEETH)
                for tooth in range(SAW_TEETH)
                for reach in (1.0, 0.68)
            ]
            self.pen.polygon(self.color, teeth)
            for color, part in ((darker(self.color), 0.7), (steel, 0.58), (darker(self.color, 0.6), 0.2)):
                self.pen.circle(color, (x, y), part * radius)

    def _cloud(self) -> None:
        if self.piece.tile and self.piece.tile.one_way not in (True, UP):
            self.collision()
            return
        depth = min(self.height, 7 * self.unit)
        for color, inset in ((darker(self.color, 0.16), 0.0), (self.color, depth / 6)):
            for x, step in self._repeats(0, 8):
                self.pen.ellipse(color, (x, self.y, step, depth - inset))
            self.pen.rect(color, (self.x, self.y, self.width, depth * 0.6 - inset))

    def _ice(self) -> None:
        self._fill(self.color)
        for x, step in self._repeats(0, 16):
            top = self.y + self.height * 0.3
            glint = ((x + step * 0.3, top + self.height * 0.4), (x + step * 0.65, top))
            self.pen.line(lighter(self.color, 0.7), glint, width=self.unit)
        for a, b, normal in self._open_edges():
            up = normal[1] < 0
            self._edge(
                lighter(self.color, 0.9) if up else darker(self.color, 0.2), a, b, normal, 1.5 * self.unit
            )

    def _conveyor(self) -> None:
        way = 1 if self.piece.role == "conveyor_right" else -1
        belt = min(self.height, 8 * self.unit)
        self._fill(self.color)
        self.pen.rect(darker(self.color, 0.6), (self.x, self.y, self.width, belt))
        for start, step in self._repeats(0, 8):
            for lap in (-1, 0, 1):
                x = start + step * (0.5 + lap + way * (self.phase * 4 % 1))
                arrow = [(0, 0), (2, 0), (4, 1), (2, 2), (0, 2), (2, 1)]
                points = [(x + way * (u - 2) * step / 8, self.y + belt * (0.2 + 0.3 * v)) for u, v in arrow]
                self.pen.polygon(self.colors["coin"], rects.clipped(points, self.rect))
            if self.height > belt:
                wheel = (start + step / 2, self.y + belt + min(self.height - belt, belt) / 2)
                self.pen.circle(lighter(self.color), wheel, min(step, self.height - belt) / 4)

    def _spring(self) -> None:
        pad, steel = self.height / 4, self.colors["platform"]
        for x, step in self._repeats(0, 16):
            coil = [
                (x + step * (0.75 if turn % 2 else 0.25), self.y + pad * (1 + turn / 2)) for turn in range(5)
            ]
            self.pen.line(darker(steel), coil, width=1.5 * self.unit)
        self.pen.rect(darker(steel, 0.5), (self.x, self.y + 3 * pad, self.width, pad))
        self.pen.rect(self.color, (self.x, self.y, self.width, pad), radius=1.5 * self.unit)

    def _door(self) -> None:
        self._fill(darker(self.color, 0.45))
        for x, step in self._repeats(0, 5):
            self.pen.rect(self.color, (x + step * 0.1, self.y, step * 0.8, self.height))
        x, y, unit = self.x + self.width / 2, self.y + self.height / 2, min(self.rect[2:]) / 16
        self.pen.circle(self.colors["key"], (x, y), 4 * unit)
        self.pen.circle(darker(self.color, 0.8), (x, y - 0.8 * unit), 1.4 * unit)
        self.pen.rect(darker(self.color, 0.8), (x - 0.7 * unit, y, 1.4 * unit, 2.4 * unit))

    def _lift(self) -> None:
        self.pen.rect(darker(self.color, 0.45), self.rect, radius=2 * self.unit)
        self.pen.rect(self.color, rects.grown(self.rect, -self.unit), radius=self.unit)
        for x, step in self._repeats(0, 8):
            self.pen.circle(lighter(self.color), (x + step / 2, self.y + self.height / 2), self.unit)

    def _ladder(self) -> None:
        rail = min(2 * self.unit, self.width / 6)
        for y, step in self._repeats(1, 5.3):
            self.pen.rect(self.color, (self.x + 2 * rail, y + step / 6, self.width - 4 * rail, step / 3))
        for x in (self.x + rail, self.x + self.width - 2 * rail):
            self.pen.rect(darker(self.color, 0.25), (x, self.y, rail, self.height))

    def _spikes(self) -> None:
        tooth = min(self.height, 8 * self.unit)
        base = self.y + tooth
        self.pen.rect(darker(self.color, 0.2), (self.x, base, self.width, self.height - tooth))
        for x, step in self._repeats(0, 8):
            tip = (x + step / 2, self.y)
            self.pen.polygon(self.color, ((x, base), tip, (x + step / 2, base)))
            self.pen.polygon(darker(self.color, 0.2), ((x + step / 2, base), tip, (x + step, base)))

    def _icon(self) -> tuple[float, float, float]:
        """The centre and unit of a pick-up, which fills at most a tile."""
        unit = max(min(self.unit, max(self.width, self.height) / 12), self.unit / 2)
        return self.x + self.width / 2, self.y + self.height / 2, unit

    def _coin(self) -> None:
        x, y, unit = self._icon()
        turn = unit * (0.3 + 0.7 * math.sqrt(abs(math.cos(math.pi * self.phase))))
        for color, across, down in (
            (darker(self.color), 5, 5),
            (self.color, 4, 4),
            (lighter(self.color), 1, 2.5),
        ):
            self.pen.ellipse(color, (x - across * turn, y - down * unit, 2 * across * turn, 2 * down * unit))

    def _key(self) -> None:
        x, y, unit = self._icon()
        y += math.sin(math.tau * self.phase) * unit
        for color, extra in ((darker(self.color, 0.5), 0.7 * unit), (self.color, 0.0)):
            self.pen.circle(color, (x - 3.5 * unit, y), 3.2 * unit + extra, width=1.8 * unit + 2 * extra)
            for left, width, height in ((-1, 7.5, 1.8), (2.2, 1.5, 4), (5, 1.5, 4)):
                part = (x + left * unit, y - 0.9 * unit, width * unit, height * unit)
                self.pen.rect(color, rects.grown(part, extra))

    def _flag(self) -> None:
        unit = self.unit
        x, foot = self.x + self.width / 2 - 4 * unit, self.y + self.height
        top = foot - max(self.height, 16 * unit) + unit
        wave = [(u, math.sin(u * 0.6 - math.tau * self.phase) * u / 12) for u in range(12)]
        cloth = [(x + u * unit, top + (1 + u / 3 + sway) * unit) for u, sway in wave]
        cloth += [(x + u * unit, top + (9 - u / 3 + sway) * unit) for u, sway in reversed(wave)]
        self.pen.polygon(self.color, cloth)
        self.pen.rect(darker(self.colors["platform"], 0.5), (x - 1.5 * unit, top, 1.5 * unit, foot - top))
        self.pen.circle(self.colors["coin"], (x - 0.75 * unit, top + unit / 2), 1.5 * unit)

    def _marker(self) -> None:
        unit = self.unit
        x, y = self.x + self.width / 2, self.y + self.height
        self.pen.rect(self.color, (x - 6 * unit, y - 13 * unit, 12 * unit, 13 * unit), radius=4 * unit)
        for side in (-1, 3):
            self.pen.ellipse("white", (x + (side - 1.5) * unit, y - 10 * unit, 3 * unit, 4 * unit))
