import codecs
import pickle

import numpy
import pytest
from support.map_files import cell_roles, kind_at, opened

import surefoot as sf

CAVE = "..o.G\n.P.=.\n#/^\\#\n"
TABLE = {(1, 0): 12, (0, 1): 1, (1, 1): 1, (2, 1): 3}


def cells(level):
    return dict(level.layers[0].cells)


def test_a_drawing_loses_its_indent_and_the_blank_lines_around_it():
    level = sf.from_text(r"""
        .P..E

        ##\
    """)
    assert (level.columns, level.rows, level.spawn) == (5, 3, (24, 16))
    assert [thing.feet for thing in level.find("enemy")] == [(72, 16)]
    assert kind_at(level, 2, 2).tile.shape == ((0, 0), (1, 1), (0, 1))


def test_a_list_of_rows_is_taken_as_it_is():
    level = sf.from_text(["    ", "  P ", "  # "], tile_size=(8, 10))
    assert (level.rect, level.spawn) == ((0, 0, 32, 30), (20, 20))


def test_each_symbol_has_its_role():
    roles = (
        "solid one_way ladder hazard coin goal spawn enemy ice conveyor_left conveyor_right spring key door"
    )
    level = sf.from_text("#=H^oGPE_<>TkD")
    assert cell_roles(level.layers[0]) == roles.split()
    assert kind_at(level, 3, 0).tile.shape == ((0, 0.5), (1, 0.5), (1, 1), (0, 1))


def test_roles_add_and_change_symbols():
    mud = sf.Tile(friction=3, tag="mud")
    level = sf.from_text(
        "X~o/MM1", roles={"X": "solid", "~": mud, "o": "empty", "/": "ice", "M": "platform", 1: "coin"}
    )
    assert cell_roles(level.layers[0]) == ["solid", "solid", "empty", "ice", "platform", "platform", "coin"]
    assert kind_at(level, 1, 0).tile == mud
    assert kind_at(level, 3, 0).tile.shape is not None
    assert [thing.rect for thing in level.find("platform")] == [(64, 0, 32, 16)]


def test_an_unknown_symbol_is_placed_and_mended(tmp_path):
    with pytest.raises(sf.LevelError, match=r"a\.txt: line 3, column 5: .*roles=\{'X': 'solid'\}.*'Y'"):
        opened(tmp_path, "\n  ...\n  ..XY\n", "a.txt")


@pytest.mark.parametrize("options", [{"tile_size": 0}, {"tile_size": 1.5}, {"roles": {"#": "sold"}}])
def test_bad_settings_are_refused(options):
    with pytest.raises(ValueError, match=r"tile size|does not exist"):
        sf.from_text("#", **options)


@pytest.mark.parametrize(
    "content",
    [
        CAVE.replace("\n", "\r\n"),
        CAVE.replace("\n", "\r"),
        codecs.BOM_UTF8 + CAVE.encode(),
        CAVE.encode("utf-16"),
        CAVE.encode("utf-16-be"),
        "\n \n" + CAVE + "\n\n",
        "".join(f"\t{row}  \n" for row in CAVE.split()),
        CAVE.replace("=.", "="),
        "\n".join(",".join(row) for row in CAVE.replace(".", " ").splitlines()),
    ],
)
def test_text_as_people_save_it(tmp_path, content):
    level = opened(
        tmp_path, content, "CAVE.CSV" if isinstance(content, str) and "," in content else "CAVE.LVL"
    )
    assert (level.columns, level.rows, cells(level)) == (5, 3, cells(sf.from_text(CAVE)))


@pytest.mark.parametrize("name", ["a.csv", "A.MAP"])
@pytest.mark.parametrize(
    "content",
    [
        "0,12,0\n1,1,3",
        "0;12;0;\r\n1;1;3;\r\n;;;\r\n",
        "0\t12\t0\n1\t1\t3\n",
        "   0 12  0\n   1  1  3\n",
        '"0", "12", "0",\n\n"1", "1", "3",\n',
        "sep=;\n0,0;12,0;0,0\n1,0;1,0;3,0",
        ",12\n1,1,3",
        "-1,12,-1\n1,1,3".encode("utf-16"),
        "[[0, 12], [1, 1, 3]]",
    ],
)
def test_tables_as_people_save_them(tmp_path, content, name):
    level = opened(tmp_path, content, name)
    assert (level.columns, level.rows, cells(level)) == (3, 2, TABLE)


def test_zero_is_a_tile_in_a_table_that_has_minus_one(tmp_path):
    level = opened(tmp_path, "-1,0\n0,5", "a.csv", roles={"5": "spawn"})
    assert (cells(level), level.spawn) == ({(1, 0): 0, (0, 1): 0, (1, 1): 5}, (24, 32))
    assert "0 as a tile" in level.notes[0]
    assert cells(opened(tmp_path, "-1,0\n0,5", "a.csv", roles={0: "empty"})) == {(1, 1): 5}


def test_a_blank_row_inside_a_table_is_kept(tmp_path):
    assert cells(opened(tmp_path, "1,1\n,\n2,2", "a.csv")) == {(0, 0): 1, (1, 0): 1, (0, 2): 2, (1, 2): 2}


def test_a_bad_number_is_placed(tmp_path):
    with pytest.raises(sf.LevelError, match=r"line 2, column 3: '1\.5' is not a whole number"):
        opened(tmp_path, "0,0,0\n1,1,1.5", "a.csv")


@pytest.mark.parametrize("kind", [None, "u1", "i1", "i2", ">i4", "i8", "f8"])
@pytest.mark.parametrize("top", [3, 100, 200, 3000])
def test_grids_of_any_type_agree(kind, top):
    rows = numpy.random.default_rng(1).integers(-1, top, (20, 30)).astype(kind or int)[::-1, ::2]
    wanted = {(x, y): int(value) for (y, x), value in numpy.ndenumerate(rows) if value not in (0, -1)}
    assert cells(sf.from_grid(rows if kind else rows.tolist())) == wanted


def test_roles_apply_to_a_grid():
    level = sf.from_grid([[0, 2, -1, 7]], roles={0: "ladder", 2: "coin"})
    assert cell_roles(level.layers[0]) == ["ladder", "coin", "solid"]
    assert cells(pickle.loads(pickle.dumps(level))) == cells(level)


@pytest.mark.parametrize("bad", [1.5, "1", None, [1], float("nan")])
def test_a_bad_cell_of_a_grid_is_placed(bad):
    with pytest.raises(sf.LevelError, match=r"rows\[1\]\[0\]"):
        sf.from_grid([[0, 1], [bad, 1]])


def test_a_tile_is_terrain_even_if_its_tag_is_a_marker():
    level = sf.from_text("M", roles={"M": sf.Tile(tag="platform", one_way=True)})
    assert (level.objects, kind_at(level, 0, 0).role) == ((), "one_way")


def test_digits_drawn_as_symbols_are_not_a_table(tmp_path):
    assert len(cells(opened(tmp_path, "1 1\n111\n", "a.txt", roles={"1": "solid"}))) == 5


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_unmarked_utf_16_may_hold_any_symbol(tmp_path, encoding):
    level = opened(tmp_path, "..█\r███\r\n███\n".encode(encoding), roles={"█": "solid"})
    assert (level.columns, level.rows, len(level.layers[0].cells)) == (3, 3, 7)


def test_a_flipped_tile_in_tileds_csv_export_keeps_its_role(tmp_path):
    flipped, turned, apart = 7 - (1 << 31), 7 | 3 << 29, 7 | 1 << 30
    content = f"-1,7,{flipped},{turned},{apart},-2,{0xFF000000}"
    level = opened(tmp_path, content, "a.csv", roles={7: "hazard", apart: "coin"})
    assert list(cells(level).values()) == [7, 7, 7, apart, -2, 0xFF000000]
    assert cell_roles(level.layers[0]) == ["hazard"] * 3 + ["coin", "solid", "solid"]


@pytest.mark.parametrize(
    "place",
    [(1, 0), (1.0, 0.0), (numpy.int64(1), 0), (1.5, 0), (0, 0), (-1, 0), (float("nan"), 0), "10", 1, None],
)
def test_cells_are_looked_up_as_in_a_dict(place):
    layer_cells = sf.from_text(".#").layers[0].cells
    assert layer_cells.get(place) == {(1, 0): "#"}.get(place)


class Frame:
    """Iterates over its column names, as a data frame does."""

    columns, to_numpy = ("P", "G"), None

    def __iter__(self):
        return iter(self.columns)


@pytest.mark.parametrize(
    ("read", "rows", "message"),
    [
        (sf.from_grid, {(0, 5): 1, (1, 5): 1}, "the grid cannot be a mapping; list every cell"),
        (sf.from_grid, sf.from_text("##").layers[0].cells, "the grid cannot be a mapping"),
        (sf.from_grid, {(0, 5), (1, 5)}, "the grid cannot be a set.*use a list"),
        (sf.from_grid, {(0, 5): 1}.keys(), "the grid cannot be a set"),
        (sf.from_grid, [[0, 0], {3: 1}], r"rows\[1\] cannot be a mapping"),
        (sf.from_grid, [frozenset((0, 1))], r"rows\[0\] cannot be a set"),
        (sf.from_grid, [b"P..", b"###"], "bytes of text.*sf.from_text"),
        (sf.from_grid, [b"0,0\r\n", b"1,1\r\n"], "bytes of text.*sf.load"),
        (sf.from_grid, numpy.ma.masked_equal([[1, 1], [9, 1]], 9), r"rows\[1\] has masked cells.*filled"),
        (sf.from_text, {"P.": 0, "##": 1}, "the text cannot be a mapping"),
        (sf.from_text, {"P.", "##"}, "the text cannot be a set"),
        (sf.from_text, [{"#"}], "a list of strings"),
        (sf.from_text, Frame(), "cannot be a data frame"),
        (sf.from_text, list("P.\n##"), "whole rows, not single characters"),
    ],
)
def test_what_would_be_misread_is_refused(read, rows, message):
    with pytest.raises(TypeError, match=message):
        read(rows)


@pytest.mark.parametrize(
    "rows",
    [
        ((0, 12, 0), (1, 1, 3)),
        (iter(row) for row in ([0, 12], [1, 1, 3])),
        {"top": [0, 12], "bottom": {"a": 1, "b": 1, "c": 3}.values()}.values(),
        [b"\0\x0c", bytearray((1, 1, 3))],
        numpy.ma.masked_equal([[0, 12, 0], [1, 1, 3]], 9),
    ],
)
def test_rows_may_be_anything_that_is_in_order(rows):
    assert cells(sf.from_grid(rows)) == TABLE


def test_bytes_of_text_are_numbers_once_roles_names_one():
    assert cells(sf.from_grid([b".#"], roles={ord("."): "coin"})) == {(0, 0): 46, (1, 0): 35}


@pytest.mark.parametrize("rows", [["P", "", "#"], ["P\n", "\n", "#"], iter("P.#")])
def test_text_may_be_one_cell_wide(rows):
    assert cells(sf.from_text(rows)) == {(0, 0): "P", (0, 2): "#"}
