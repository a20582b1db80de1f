"""How the terrain differs from its level, kept in books of pages, which snapshots share.

Saving, restoring and hashing it then cost what has changed lately, and not all that ever did.
"""

from __future__ import annotations

from typing import Final, cast, final

from surefoot.core.editing.terrain import Place, Prop, Terrain, change_code, set_alive, stacked_at
from surefoot.core.geometry.grid import code_for
from surefoot.core.geometry.pieces import Source

CELL_BITS: Final = 4  # a page is this many bits of columns, and of rows
PROP_BITS: Final = 8  # or of props' numbers
BOOK_BITS: Final = 3  # a book is this many bits of pages each way
PROPS_ROW: Final = 1 << 41  # past any row of cells


@final
class Page:
    """It is never changed once it has been saved."""

    def __init__(self) -> None:
        self.stacks: dict[Place, tuple[Source, ...]] = {}
        self.toggled: dict[Prop, None] = {}
        self.digest = -1  # until a checksum needs it


@final
class Book:
    def __init__(self, pages: dict[Place, Page]) -> None:
        self.pages = pages
        self.digest = -1


@final
class SavedTerrain:
    def __init__(self, books: dict[Place, Book]) -> None:
        self.books = books
        self.digest = -1


BLANK: Final = Page()
BLANK_BOOK: Final = Book({})


def save_terrain(terrain: Terrain) -> SavedTerrain:
    last = cast("SavedTerrain | None", terrain.saved)
    if last is None:
        saved = _revised(terrain, {}, list(terrain.first_codes), list(terrain.toggled))
    elif terrain.unsaved_places or terrain.unsaved_props:
        saved = _revised(terrain, last.books, list(terrain.unsaved_places), list(terrain.unsaved_props))
    else:
        return last
    _mark_saved(terrain, saved)
    return saved


def _mark_saved(terrain: Terrain, saved: SavedTerrain) -> None:
    terrain.saved = saved
    terrain.unsaved_places.clear()
    terrain.unsaved_props.clear()


def _revised(
    terrain: Terrain, old: dict[Place, Book], places: list[Place], props: list[Prop]
) -> SavedTerrain:
    new: dict[Place, Page] = {}
    for place in places:
        stacks = _page_to_change(old, new, (place[0] >> CELL_BITS, place[1] >> CELL_BITS)).stacks
        if place in terrain.first_codes:
            stacks[place] = stacked_at(terrain, place[0], place[1])
        else:
            stacks.pop(place, None)
    for prop in props:
        toggled = _page_to_change(old, new, (prop.number >> PROP_BITS, PROPS_ROW)).toggled
        if prop in terrain.toggled:
            toggled[prop] = None
        else:
            toggled.pop(prop, None)
    books = old.copy()
    for key, page in new.items():
        title = _book_for(key)
        book = books.get(title, BLANK_BOOK)
        if book is old.get(title, BLANK_BOOK) or book is BLANK_BOOK:
            book = books[title] = Book(book.pages.copy())
        book.pages[key] = page
        if not (page.stacks or page.toggled):
            del book.pages[key]
        if not book.pages:
            del books[title]
    return SavedTerrain(books)


def _book_for(key: Place) -> Place:
    return key[0] >> BOOK_BITS, key[1] >> BOOK_BITS


def _page_to_change(old: dict[Place, Book], new: dict[Place, Page], key: Place) -> Page:
    page = new.get(key)
    if page is None:
        page, before = Page(), old.get(_book_for(key), BLANK_BOOK).pages.get(key, BLANK)
        page.stacks, page.toggled = before.stacks.copy(), before.toggled.copy()
        new[key] = page
    return page


def restore_terrain(terrain: Terrain, saved: SavedTerrain) -> None:
    now = save_terrain(terrain)
    if now is saved:
        return
    pairs = changed_pages(now, saved)
    for page, wanted in pairs:
        _undo_page(terrain, page, wanted)
    for page, wanted in pairs:
        _redo_page(terrain, page, wanted)
    _mark_saved(terrain, saved)


def changed_pages(old: SavedTerrain, new: SavedTerrain) -> list[tuple[Page, Page]]:
    pairs: list[tuple[Page, Page]] = []
    for title in {**old.books, **new.books}:
        book, other = old.books.get(title, BLANK_BOOK), new.books.get(title, BLANK_BOOK)
        for key in {**book.pages, **other.pages} if book is not other else ():
            page, wanted = book.pages.get(key, BLANK), other.pages.get(key, BLANK)
            if page is not wanted:
                pairs.append((page, wanted))
    return pairs


def _undo_page(terrain: Terrain, page: Page, wanted: Page) -> None:
    for place in page.stacks:
        if place not in wanted.stacks:
            change_code(terrain, place, terrain.first_codes[place])
    for prop in page.toggled:
        if prop not in wanted.toggled:
            set_alive(terrain, prop, prop.from_level)


def _redo_page(terrain: Terrain, page: Page, wanted: Page) -> None:
    for place, sources in wanted.stacks.items():
        if page.stacks.get(place) != sources:
            change_code(terrain, place, code_for(terrain.space.grid, sources))
    for prop in wanted.toggled:
        set_alive(terrain, prop, not prop.from_level)
