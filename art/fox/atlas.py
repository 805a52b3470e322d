"""Packs sprites into one page and writes its Spine atlas text."""

from collections.abc import Iterable

from image import Image
from sprites import TEXELS_PER_UNIT, Sprite

PAGE_WIDTH = 1024
GAP = 16  # Keeps neighbours out of a region's smaller mipmaps.


def _lowest_place(skyline: list[int], width: int) -> tuple[int, int]:
    steps = (x for x in range(GAP, PAGE_WIDTH - width + 1) if x == GAP or skyline[x] != skyline[x - 1])
    y, x = min((max(skyline[x : x + width]), x) for x in steps)
    return x, y


def pack(sprites: Iterable[Sprite], page_name: str, page_height: int = 1280) -> tuple[Image, str]:
    page = Image.blank(PAGE_WIDTH, page_height)
    skyline = [GAP] * PAGE_WIDTH
    entries: dict[str, str] = {}
    unique = {sprite.region: sprite.image for sprite in sprites}
    for region, image in sorted(unique.items(), key=lambda item: (-item[1].height, item[0])):
        width, height = image.width + GAP, image.height + GAP
        x, y = _lowest_place(skyline, width)
        if y + height > page_height:
            raise ValueError(f"{region}: no room left on the {PAGE_WIDTH}x{page_height} page")
        skyline[x : x + width] = [y + height] * width
        page.paste(image, x, y)
        entries[region] = f"{region}\nbounds:{x},{y},{image.width},{image.height}\n"
    page.bleed()
    settings = f"filter:MipMapLinearLinear,Linear\npma:false\nscale:{TEXELS_PER_UNIT}\n"
    header = f"{page_name}\nsize:{PAGE_WIDTH},{page_height}\n{settings}"
    return page, header + "".join(entries[region] for region in sorted(entries))
