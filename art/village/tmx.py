"""Writes maps and tilesets in Tiled's XML."""

import random
from collections.abc import Callable, Mapping
from xml.etree import ElementTree as Xml

from drawing import Box, Prop
from pictures import Picture
from terrain import CELL

Draw = Callable[[], Prop]
Values = Mapping[str, str | float]
FLIPPED = 1 << 31


def element(tag: str, parent: Xml.Element | None = None, **values: str | float) -> Xml.Element:
    attributes = {key: f"{value:g}" if isinstance(value, float) else str(value) for key, value in values.items()}
    return Xml.Element(tag, attributes) if parent is None else Xml.SubElement(parent, tag, attributes)


def text(root: Xml.Element) -> bytes:
    Xml.indent(root, " ")
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + Xml.tostring(root, "unicode").encode() + b"\n"


def _properties(parent: Xml.Element, values: Values) -> None:
    if values:
        group = element("properties", parent)
        for name, value in values.items():
            kind = "float" if not isinstance(value, str) else "file" if value.endswith(".tmx") else "string"
            element("property", group, name=name, type=kind, value=value)


def file_stem(draw: Draw) -> str:
    return draw.__name__.replace("_", "-")


def sheet_tileset(name: str, picture: Picture) -> Xml.Element:
    width, height, _ = picture
    counts = {"tilecount": width * height // CELL**2, "columns": width // CELL}
    root = element("tileset", None, version="1.10", name=name, tilewidth=CELL, tileheight=CELL, **counts)
    element("image", root, source=f"{name}.png", width=width, height=height)
    return root


def prop_tileset(name: str, props: Mapping[Draw, Prop]) -> Xml.Element:
    sizes = [prop.picture()[:2] for prop in props.values()]
    largest = {"tilewidth": max(size[0] for size in sizes), "tileheight": max(size[1] for size in sizes)}
    root = element("tileset", None, version="1.10", name=name, **largest, tilecount=len(props), columns=0)
    root.set("objectalignment", "bottom")
    for number, ((draw, prop), (width, height)) in enumerate(zip(props.items(), sizes, strict=True)):
        tile = element("tile", root, id=number)
        values: dict[str, float] = {"sortOffset": -prop.down}
        if prop.flame is not None:
            tile.set("type", "Lantern")
            values |= {"glowX": 0, "glowY": prop.flame - prop.down}
        _properties(tile, values)
        element("image", tile, source=f"{name}/{file_stem(draw)}.png", width=width, height=height)
        if prop.solids:
            group = element("objectgroup", tile, draworder="index")
            for place, (x, y, across, down) in enumerate(prop.solids, 1):
                element("object", group, id=place, x=x + prop.side, y=y + prop.up, width=across, height=down)
    return root


class Map:
    """A map with one sheet of tiles and one collection of props. Layers are drawn in the order of their first use."""

    FIRST_PROP = 1001

    def __init__(self, columns: int, rows: int, sheet: str, collection: str) -> None:
        self.columns, self.rows = columns, rows
        self.props: dict[Draw, Prop] = {}
        self.chance = random.Random(1)
        self._objects = 0
        self._feet: dict[Xml.Element, float] = {}
        self._layers: dict[str, Xml.Element] = {}
        size = {"width": columns, "height": rows, "tilewidth": CELL, "tileheight": CELL, "infinite": 0}
        self._root = element("map", None, version="1.10", orientation="orthogonal", renderorder="right-down", **size)
        element("tileset", self._root, firstgid=1, source=f"{sheet}.tsx")
        element("tileset", self._root, firstgid=self.FIRST_PROP, source=f"{collection}.tsx")

    def _layer(self, tag: str, name: str, **values: int) -> Xml.Element:
        if name not in self._layers:
            self._layers[name] = element(tag, self._root, id=len(self._layers) + 1, name=name, **values)
        return self._layers[name]

    def _object(self, layer: str, properties: Values, **values: str | float) -> Xml.Element:
        self._objects += 1
        entry = element("object", self._layer("objectgroup", layer), id=self._objects, **values)
        _properties(entry, properties)
        return entry

    def tiles(self, name: str, tile_at: Callable[[int, int], int | None]) -> None:
        cells = [[tile_at(column, row) for column in range(self.columns)] for row in range(self.rows)]
        lines = (",".join("0" if tile is None else str(tile + 1) for tile in row) for row in cells)
        data = element("data", self._layer("layer", name, width=self.columns, height=self.rows), encoding="csv")
        data.text = "\n" + ",\n".join(lines) + "\n"

    def put(self, draw: Draw, x: float, y: float, *, layer: str = "things", lift: float = 0, scale: float = 1) -> None:
        """Stands a prop's foot at x and y, or hangs it `lift` above. A negative scale mirrors it."""
        if draw not in self.props:
            self.props[draw] = draw()
        prop = self.props[draw]
        gid = self.FIRST_PROP + list(self.props).index(draw) + FLIPPED * (scale < 0)
        width, height, down = (round(abs(scale) * length) for length in (*prop.picture()[:2], prop.down))
        properties = {"sortOffset": round(lift) - down} if lift or down != prop.down else {}
        place = {"x": round(x), "y": round(y - lift) + down, "width": width, "height": height}
        entry = self._object(layer, properties, gid=gid, **place)
        self._feet[entry] = y
        if prop.flame is not None:
            entry.set("type", "Lantern")

    def point(self, name: str, x: float, y: float, kind: str = "", **properties: str) -> None:
        element("point", self._object("marks", properties, name=name, **({"type": kind} if kind else {}), x=x, y=y))

    def area(self, name: str, kind: str, place: Box, layer: str = "marks", **properties: str) -> None:
        x, y, width, height = place
        self._object(layer, properties, name=name, type=kind, x=x, y=y, width=width, height=height)

    def walls(self, *places: Box) -> None:
        for place in places:
            self.area("wall", "Collision", place, "walls")

    def to_xml(self) -> Xml.Element:
        # Tiled knows no sortOffset, so it is given the order that the game finds.
        things = self._layers["things"]
        things[:] = sorted(things, key=self._feet.__getitem__)
        for name in ("floor", "things"):
            self._layers[name].set("draworder", "index")
        self._root.attrib |= {"nextlayerid": str(len(self._layers) + 1), "nextobjectid": str(self._objects + 1)}
        return self._root
