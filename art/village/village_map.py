"""Lays out the village: the square and the gate in the east, homes and gardens across the stream."""

from xml.etree import ElementTree as Xml

import fixtures
import houses
import plants
import terrain
from terrain import CELL, FULL, VARIANTS
from tmx import Map, element, sheet_tileset

# A character for each corner of a cell: "," is moss, "#" path, "=" path with slabs, and "~" water.
PLAN = [
    ",,,,,,,,,,,,~~,,,,,,,,,,,,,,,==,,",
    ",,,,,,,,,,,,~~,,,,,,,,,,,,,,,==,,",
    ",,,,,,,,,,,,~~,,,,,,,,,,,,,,,==,,",
    ",,,,,,,,,,,.~~~.,,,,,,,,,,,,.==.,",
    ",,,..,,,....~~~...,,,...,,,,.==.,",
    ",,..........~~~............,.==.,",
    ",,..........~~...............==.,",
    ",,..==...==..~~......==......==.,",
    ",...==.,.==..~~....########..==.,",
    ",,..==...==..~~..###########.==.,",
    ",..#========.~~.===#######=====.,",
    ",,.#========.~~.===#######=====.,",
    ",,...#==##...~~...#########......",
    ",,,...==.....~~.....#####...,,..,",
    ",,....==....~~~.,....==....,,,,,,",
    ",,....==....~~~......==..,,,,,,,,",
    ",,....==.,..~~~~.....==...,,...,,",
    ",,..====.,,.~~~~.....==.......,,,",
    ",,..====.,..~~~..======.,.....,,,",
    ",,,.......,,~~.,.======,,,,,,,,,,",
    ",,,,,,,,,,,,~~,,,,,,,,,,,,,,,,,,,",
]
BRIDGE_X, BRIDGE_ROWS = 864, (10, 11)
BRIDGED = 0  # The variant of water that stops no one.
HOUSES = {
    houses.teahouse: [(1376, 500)],
    houses.thatched: [(288, 450), (270, 1090)],
    houses.tiled: [(608, 430), (1200, 1140)],
}
CHERRIES = ((1040, 440, 1), (1690, 380, -1), (1580, 1150, 1), (600, 1140, -1), (1030, 1040, 0.85), (130, 730, 1))


def _corners(column: int, row: int, marks: str) -> int:
    around = ((0, 0), (1, 0), (1, 1), (0, 1))
    return sum((PLAN[row + down][column + right] in marks) << bit for bit, (right, down) in enumerate(around))


def ground_tileset() -> Xml.Element:
    """With the water's collision shapes, and brushes for Tiled's terrain tool."""
    root = sheet_tileset("ground", terrain.ground())
    for variant in range(BRIDGED + 1, VARIANTS):
        for corners in range(1, 16):
            tile = element("tile", root, id=terrain.index("water", corners, variant), type="Water")
            outline = " ".join(f"{round(point.real)},{round(point.imag)}" for point in terrain.footprint(corners))
            solid = element("object", element("objectgroup", tile, draworder="index"), id=1, x=0, y=0)
            element("polygon", solid, points=outline)
    brushes = element("wangsets", root)
    for name, color in zip(terrain.TERRAINS, (terrain.MOSS, terrain.EARTH, terrain.WATER), strict=True):
        brush = element("wangset", brushes, name=name, type="corner", tile=-1)
        element("wangcolor", brush, name=name, color=color, tile=-1, probability=1)
        for variant in range(BRIDGED + 1 if name == "water" else 0, VARIANTS):
            for corners in range(1, 16):
                wang = ",".join(f"0,{corners >> bit & 1}" for bit in (1, 2, 3, 0))
                element("wangtile", brush, tileid=terrain.index(name, corners, variant), wangid=wang)
    return root


def _ground(village: Map) -> None:
    chance = village.chance

    def grass(column: int, row: int) -> int | None:
        if FULL in (_corners(column, row, "#="), _corners(column, row, "~")):
            return None
        return terrain.index("moss", _corners(column, row, ","), chance.randrange(VARIANTS))

    def path(column: int, row: int) -> int | None:
        corners = _corners(column, row, "#=")
        return terrain.index("path", corners, chance.randrange(VARIANTS)) if corners else None

    def water(column: int, row: int) -> int | None:
        corners = _corners(column, row, "~")
        variant = BRIDGED if row in BRIDGE_ROWS else chance.randrange(BRIDGED + 1, VARIANTS)
        return terrain.index("water", corners, variant) if corners else None

    def detail(column: int, row: int) -> int | None:
        middle = complex(column + 0.5, row + 0.5) * CELL
        if _corners(column, row, "=") == FULL:
            name = "slabs"
        elif any(abs(middle - complex(x, y)) < 125 for x, y, _ in CHERRIES):
            name = "petals"
        elif _corners(column, row, "#=") == FULL and chance.random() < 0.4:
            name = chance.choice(("petals", "gravel"))
        elif not _corners(column, row, "#=~") and chance.random() < 0.3:
            name = chance.choice(("flowers", "flowers", "flowers", "gravel"))
        else:
            return None
        return terrain.detail(name, chance.randrange(VARIANTS))

    for name, tile_at in (("ground", grass), ("paths", path), ("water", water), ("details", detail)):
        village.tiles(name, tile_at)
    flat = [(plants.cliff, x, 150) for x in range(128, 1800, 256)]
    flat += [(plants.waterfall, 800, 151), (fixtures.paving, 1420, 690), (fixtures.bridge, BRIDGE_X, 762)]
    flat += [(plants.garden, 1820, 1170), (plants.lilies, 860, 1080), (plants.lilies, 830, 290)]
    flat += [(houses.doorlight, x, y) for spots in HOUSES.values() for x, y in spots]
    for draw, x, y in flat:
        village.put(draw, x, y, layer="floor")


def _lantern_string(village: Map, x: int, y: int, height: int) -> None:
    village.put(fixtures.rope, x, y + 1, lift=height)
    for place, along in enumerate(range(-96, 97, 48)):
        lift = height - fixtures.rope_drop(along) - 43
        village.put((fixtures.red_lantern, fixtures.white_lantern)[place % 2], x + along, y + 2, lift=lift)


def _lanterns(village: Map) -> None:
    for x, y in ((1150, 865), (1760, 865), (448, 625)):
        _lantern_string(village, x, y, fixtures.POLE_HEIGHT)
        for side in (-1, 1):
            village.put(fixtures.pole, x + side * fixtures.ROPE_HALF, y)
    for x in (1080, 1672):  # from the tea house's eaves
        _lantern_string(village, x, 498, 222)
    for spots in HOUSES.values():
        for x, y in spots:
            for side in (-1, 1):
                village.put(fixtures.red_lantern, x + 58 * side, y + 3, lift=52)
    for x, y in ((1786, 570), (1984, 570), (712, 610), (954, 606), (1490, 905)):
        village.put(fixtures.stone_lantern, x, y)


def _things(village: Map) -> None:
    places = HOUSES | {
        houses.stall: [(1120, 560)],
        fixtures.torii: [(1888, 520)],
        fixtures.jizo: [(1696, 500)],
        fixtures.well: [(630, 870)],
        fixtures.bench: [(1548, 556)],
        fixtures.drum: [(1770, 910)],
        fixtures.barrels: [(1256, 532)],
        fixtures.logs: [(1000, 1140), (130, 480)],
        fixtures.railing: [(BRIDGE_X, 648), (BRIDGE_X, 766)],
        fixtures.fence: [(1756, 1046), (1884, 1046)],
        plants.maple: [(455, 290)],
        plants.persimmon: [(1440, 250)],
        plants.azalea: [(1610, 450), (1230, 850), (1960, 810), (520, 1200), (190, 540)],
        plants.hydrangea: [(735, 490), (735, 850), (1770, 460), (1070, 830), (1480, 1200), (448, 590)],
        plants.bush: [(1190, 420), (700, 220), (1050, 215), (1900, 930)],
        plants.rock: [(1680, 1200), (1230, 220), (1950, 980)],
        plants.reeds: [(790, 500), (940, 500), (765, 890), (945, 950), (722, 1070), (915, 1200)],
    }
    for draw, spots in places.items():
        for x, y in spots:
            village.put(draw, x, y)
    for x, y, scale in CHERRIES:
        village.put(plants.cherry, x, y, scale=scale)


def _woods(village: Map) -> None:
    spots = [(x, 200 + x % 70) for x in (90, 200, 1110, 1560, 1660)]
    spots += [(x, y) for y in range(90, 460, 90) for x in (1790, 1990)]
    spots += [(14, y) for y in range(260, 1300, 130)] + [(2056, y) for y in range(420, 1400, 130)]
    spots += [(x, 1410) for x in range(110, 2000, 125) if not 690 < x < 920] + [(1890, 120)]
    for x, y in spots:
        shift = village.chance.uniform(-14, 14)
        village.put(plants.cedar, x + shift, y + shift, scale=village.chance.uniform(0.9, 1.15))
    for x in (250, 560, 690, 905, 990, 1200, 1290, 1700):  # on top of the cliff
        village.put(village.chance.choice((plants.bush, plants.azalea)), x, village.chance.uniform(34, 50))
    width, height = village.columns * CELL, village.rows * CELL
    village.walls((0, 0, width, 176), (0, 0, 48, height), (width - 40, 0, 40, height), (0, height - 48, width, 48))
    village.walls((1760, 176, 288, 270), (1760, 446, 64, 60), (1952, 446, 96, 60))


def _marks(village: Map) -> None:
    for name, x, y in (
        ("start", 1376, 700),
        ("square", 1408, 540),
        ("from-shop", 1376, 590),
        ("from-woods", 1888, 610),
    ):
        village.point(name, x, y)
    village.point("elder", 1570, 672, "Villager")
    village.point("mother", 1184, 672, "Villager", stops="well,home,stall")
    village.point("carpenter", 1376, 992, "Villager", stops="woodpile,bridge,workshop")
    village.point("child", 1504, 768, "Villager", stops="drum,reeds,pond")
    stops = {
        "well": (544, 864),
        "home": (288, 544),
        "stall": (1120, 608),
        "woodpile": (1056, 1184),
        "bridge": (672, 672),
        "workshop": (608, 480),
        "drum": (1696, 928),
        "reeds": (992, 480),
        "pond": (672, 1184),
    }
    for name, (x, y) in stops.items():
        village.point(name, x, y, "Stop")
    village.area("shop-door", "Door", (1340, 500, 72, 48), map="shop.tmx", to="from-village")
    village.area("gate", "Gate", (1838, 470, 100, 76))
    village.point("shrine", 1696, 544, "Shrine")


def village() -> Map:
    result = Map(len(PLAN[0]) - 1, len(PLAN) - 1, "ground", "outdoors")
    for lay_out in (_ground, _things, _lanterns, _woods, _marks):
        lay_out(result)
    return result
