"""The overlay's lines for routes and attachments. Either may be in view when its body is not."""

from surefoot.api.body import Body
from surefoot.api.shuttle import Shuttle
from surefoot.api.world import World
from surefoot.model import rects
from surefoot.model.constants import Point, Rect
from surefoot.view.drawing.contour import Contour
from surefoot.view.drawing.pen import Pen
from surefoot.view.drawing.place_index import PlaceIndex, Slot

LIFT_PATH, OTHER_PATH, ATTACHMENT = "#b8d93f", "#ff5c3d", "#9b30ff"
DOT = 4  # screen px
ROUND = 32  # far bodies that are looked at on each frame


class Ties:
    """A world does not say when a body gets a route or a parent. So a few far ones are looked at in turn."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._index: PlaceIndex[Body] = PlaceIndex()
        self._filed: dict[Body, tuple[Rect, Slot]] = {}
        self._routes: dict[Body, tuple[Contour, Rect]] = {}  # with its bounds
        self._turns: list[Body] = []
        self._newest = 0  # the number of the last body that has been looked at

    def catch_up(self, near: list[Body]) -> None:
        boxes = self._world._space.boxes
        due = dict.fromkeys(near)
        for body in near:
            due.update((part.source.target, None) for part in (body._box.root or body._box).parts)
        for box in reversed(boxes):
            if box.number <= self._newest:
                break
            due[box.source.target] = None
        self._newest = boxes[-1].number if boxes else 0
        self._turns = self._turns or list({*self._filed, *self._world.bodies})
        due.update(dict.fromkeys(self._turns[-ROUND:]))
        del self._turns[-ROUND:]
        for body in due:
            self._file(body)

    def draw(self, pen: Pen) -> None:
        px = 1 / pen.camera.zoom
        view = rects.grown(pen.camera.rect, 2 * DOT * px)
        for body in self._index.within(view):
            self._file(body)
            if body not in self._filed:
                continue
            if isinstance(mover := body.mover, Shuttle) and body in self._routes:
                color, dx, dy = LIFT_PATH if body.solid else OTHER_PATH, body.width / 2, body.height / 2
                near = self._routes[body][0].near((view[0] - dx, view[1] - dy, *view[2:]))
                stops = [(x + dx, y + dy) for x, y in near]
                pen.line(color, stops, width=2 * px, closed=bool(mover.loop))
                for stop in stops:
                    pen.circle(color, stop, DOT * px)
            if line := _attachment(body):
                pen.line(ATTACHMENT, line, width=2 * px)
                pen.circle(ATTACHMENT, line[1], DOT * px)

    def _file(self, body: Body) -> None:
        """Under the bounds of its lines as they are now."""
        here = body._box.alive and body.world is self._world
        line, mover = _attachment(body) if here else None, body.mover if here else None
        places = [rects.bounds(line)] if line else []
        if isinstance(mover, Shuttle) and len(points := mover.points) > 1:
            if body not in self._routes or self._routes[body][0].points is not points:
                self._routes[body] = Contour(points), rects.bounds(points)
            x, y, width, height = self._routes[body][1]
            places.append((x + body.width / 2, y + body.height / 2, width, height))
        else:
            self._routes.pop(body, None)
        bounds, filed = rects.bounds_of(places), self._filed.get(body)
        if filed and filed[0] != bounds:
            self._index.remove(self._filed.pop(body)[1])
        if bounds and body not in self._filed:
            self._filed[body] = bounds, self._index.add(bounds, body, body._box.number)


def _attachment(body: Body) -> tuple[Point, Point] | None:
    parent = body._box.parent
    return None if parent is None else (body.draw_center, parent.source.target.draw_center)
