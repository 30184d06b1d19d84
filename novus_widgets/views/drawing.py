"""Draws boxes, lines and text as an SVG image, since an untrusted notebook strips inline SVG."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from novus_widgets.core.display import Shown
from novus_widgets.views.blocks import Image
from novus_widgets.views.page import TEMPLATES

WIDTH = 350  # in pixels, to fit a phone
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
    has_arrowhead: bool = True


class Caption(NamedTuple):
    x: float
    y: float
    text: str
    bold: bool = False
    anchor: str = "middle"


Shape = Box | Stroke | Caption


def labels(x: float, y: float, lines: Sequence[str], anchor: str = "middle") -> list[Shape]:
    """Return a caption for each line of text, from `y` downward. The first is bold."""
    return [Caption(x, y + LINE * n, text, n == 0, anchor) for n, text in enumerate(lines)]


def boxed(box: Box, *lines: str) -> list[Shape]:
    """Return a box with lines of text centered in it."""
    top = box.y + box.height / 2 - LINE * (len(lines) - 1) / 2 + 4.5
    return [box, *labels(box.x + box.width / 2, top, lines)]


@dataclass(frozen=True, repr=False)
class Diagram(Shown):
    """A picture made of shapes. `description` says everything in it, for a screen reader."""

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
