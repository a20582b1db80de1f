"""Times loading a 2000x500 Tiled map beside pytmx and pytiled-parser, in one run.

Each figure is the least CPU time of several turns, which the loaders take in rotation. No images are read.
"""

import base64
import gc
import json
import random
import struct
import tempfile
import time
import zlib
from collections.abc import Callable
from pathlib import Path

import pytiled_parser
import pytmx

import surefoot as sf

COLUMNS, ROWS = 2000, 500
TURNS = 5
FLIP_X = 1 << 31
SIZE = {"width": COLUMNS, "height": ROWS}
HEADER = SIZE | {"tilewidth": 16, "tileheight": 16, "orientation": "orthogonal", "renderorder": "right-down"}
HEADER |= {"version": "1.10", "tiledversion": "1.10.2", "nextlayerid": 2, "nextobjectid": 1}
TILESET = {"firstgid": 1, "name": "tiles", "tilewidth": 16, "tileheight": 16, "tilecount": 1024}
TILESET |= {"columns": 32, "margin": 0, "spacing": 0}


def make_gids(highest: int, flipped: float) -> list[int]:
    """30% of the cells are filled, in stretches, from 60 different tiles."""
    chance = random.Random(1)
    tiles = chance.sample(range(1, highest + 1), 60)
    gids: list[int] = []
    while len(gids) < COLUMNS * ROWS:
        gids += [0] * chance.randint(1, 27)
        for tile in chance.choices(tiles, k=chance.randint(1, 11)):
            gids.append(tile | FLIP_X if chance.random() < flipped else tile)
    return gids[: COLUMNS * ROWS]


def attributes(fields: dict) -> str:
    return " ".join(f'{key}="{value}"' for key, value in fields.items())


def tmx(data: str) -> str:
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<map {attributes(HEADER)} infinite="0">\n'
        f'<tileset {attributes(TILESET)}><image source="tiles.png" width="512" height="512"/></tileset>\n'
        f'<layer id="1" name="ground" {attributes(SIZE)}>{data}</layer>\n</map>\n'
    )


def tmx_csv(gids: list[int]) -> str:
    rows = (",".join(map(str, gids[start : start + COLUMNS])) for start in range(0, len(gids), COLUMNS))
    return tmx('<data encoding="csv">\n' + ",\n".join(rows) + "\n</data>")


def tmx_zlib(gids: list[int]) -> str:
    packed = base64.b64encode(zlib.compress(struct.pack(f"<{len(gids)}I", *gids))).decode()
    return tmx(f'<data encoding="base64" compression="zlib">\n{packed}\n</data>')


def json_array(gids: list[int]) -> str:
    layer = SIZE | {"id": 1, "name": "ground", "type": "tilelayer", "opacity": 1, "visible": True}
    tileset = TILESET | {"image": "tiles.png", "imagewidth": 512, "imageheight": 512}
    layers = [layer | {"x": 0, "y": 0, "data": gids}]
    return json.dumps(HEADER | {"type": "map", "infinite": False, "tilesets": [tileset], "layers": layers})


def least_times(loaders: dict[str, Callable], path: Path) -> dict[str, float]:
    least = dict.fromkeys(loaders, float("inf"))
    for _ in range(TURNS):
        for name, load in loaders.items():
            gc.collect()
            start = time.process_time()
            loaded = load(path)
            least[name] = min(least[name], time.process_time() - start)
            del loaded
    return least


def main() -> None:
    print(f"Loading a {COLUMNS}x{ROWS} map: ms of CPU, least of {TURNS}. pytmx does not read JSON.")
    print(f"{'tile ids':<22}{'encoding':<12}{'Surefoot':>9}{'pytiled':>9}{'pytmx':>9}  against the faster")
    encodings = {"TMX csv": tmx_csv, "TMX zlib": tmx_zlib, "JSON array": json_array}
    maps = {"to 255": make_gids(255, 0), "to 1024, 10% flipped": make_gids(1024, 0.1)}
    with tempfile.TemporaryDirectory() as folder:
        for ids, gids in maps.items():
            for encoding, write in encodings.items():
                path = Path(folder, "map.json" if write is json_array else "map.tmx")
                path.write_text(write(gids))
                if len(sf.load(path).layers[0].cells) != len(gids) - gids.count(0):
                    raise SystemExit(f"Surefoot misread the {encoding} map")
                loaders = {"Surefoot": sf.load, "pytiled": pytiled_parser.parse_map}
                if write is not json_array:
                    loaders["pytmx"] = lambda path: pytmx.TiledMap(str(path))
                times = least_times(loaders, path)
                figures = "".join(f"{seconds * 1000:9.0f}" for seconds in times.values())
                ours = times.pop("Surefoot")
                print(f"{ids:<22}{encoding:<12}{figures:<27}  {min(times.values()) / ours:.1f}x")


if __name__ == "__main__":
    main()
