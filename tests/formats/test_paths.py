"""A level and the files that it names are found where the system finds them."""

import os
import re

import pytest
from support.map_files import cell_roles, tiled_map, tiles, tileset, write

import surefoot as sf

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows cancels `..` before it follows links")

MAP = tiled_map(tiles("ground", "1"), tilesets=[{"firstgid": 1, "source": "../set.tsj"}])


@pytest.fixture
def link(tmp_path):
    """game/levels, which is a link to store/levels."""
    (tmp_path / "store/levels").mkdir(parents=True)
    (tmp_path / "game").mkdir()
    (tmp_path / "game/levels").symlink_to(tmp_path / "store/levels")
    return tmp_path / "game/levels"


def test_a_level_records_the_file_that_was_read(tmp_path, link, monkeypatch):
    real = write(tmp_path / "store/cave.txt", "P.\n##")
    write(tmp_path / "game/cave.txt", "###")
    monkeypatch.chdir(link.parent)
    level = sf.load("levels/../cave.txt")
    assert (level.columns, level._path) == (2, str(real))


def test_a_missing_level_is_not_said_to_be_where_another_is(tmp_path, link):
    write(tmp_path / "game/cave.txt", "###")
    with pytest.raises(sf.LevelError, match=re.escape(f"looked for {link}/../cave.txt")):
        sf.load(link / "../cave.txt")


@pytest.mark.parametrize(
    ("roles_by_folder", "wanted"),
    [({"store": "ice"}, "ice"), ({"store": "ice", "game": "ladder"}, "ice"), ({"game": "ladder"}, "ladder")],
)
def test_a_tileset_above_a_linked_folder(tmp_path, link, roles_by_folder, wanted):
    for folder, role in roles_by_folder.items():
        write(tmp_path / folder / "set.tsj", tileset({1: {"type": role}}))
    level = sf.load(write(link / "cave.tmj", MAP))
    assert cell_roles(level.layers[0]) == [wanted]
