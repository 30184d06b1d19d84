"""Boxes, lines and words as an image. An untrusted notebook shows images, but strips inline SVG."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from novus_widgets.core.display import Shown
from novus_widgets.views.blocks import Image
from novus_widgets.views.page import TEMPLATES

WIDTH = 350  # what a phone has room for
LINE = 17
WHITE, BLUE, GOLD, GREEN = "#fff", "#d6e4f7", "#f7e2a8", "#d5ecdc"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = WHITE
    corner: float = 6


class Stroke(NamedTuple):
    x: float
    y: float
    to_x: float
    to_y: float
    points: bool = True  # with an arrowhead


class Caption(NamedTuple):
    x: float
    y: float
    text: str
    bold: bool = False
    anchor: str = "middle"


Shape = Box | Stroke | Caption


def labels(x: float, y: float, lines: Sequence[str], anchor: str = "middle") -> list[Shape]:
    """Lines of text from `y` down, the first in bold."""
    return [Caption(x, y + LINE * n, text, n == 0, anchor) for n, text in enumerate(lines)]


def boxed(box: Box, *lines: str) -> list[Shape]:
    top = box.y + box.height / 2 - LINE * (len(lines) - 1) / 2 + 4.5
    return [box, *labels(box.x + box.width / 2, top, lines)]


@dataclass(frozen=True, repr=False)
class Diagram(Shown):
    """`description` says all that it shows, for a screen reader."""

    title: str
    description: str
    height: int
    shapes: Sequence[Shape]

    @property
    def image(self) -> Image:
        template = TEMPLATES.get_template("views/templates/diagram.svg")
        svg = template.render(width=WIDTH, height=self.height, shapes=self.shapes)
        data = b64encode(svg.strip().encode()).decode()
        return Image(f"data:image/svg+xml;base64,{data}", self.description)

    def __repr__(self) -> str:
        return f"Diagram({self.title!r})"
