"""A chart that divides a grid into named regions, each with a letter and a color."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from novus_widgets.dice.distribution import Ints
from novus_widgets.views.blocks import Table
from novus_widgets.views.charts.base import Plot, cell_hover, plotly_axis, plotly_value
from novus_widgets.views.charts.lettering import letter_places
from novus_widgets.views.charts.series import legend_lines

HERE = "You are here"
MOST_CELLS = 100  # on each side; larger maps are drawn at evenly spaced values


def _spaced(count: int, most: int) -> list[int]:
    """Return at most `most` evenly spaced numbers from 1 to `count`, both included."""
    return sorted(set(np.linspace(1, count, min(count, most)).round().astype(int).tolist()))


class Region(NamedTuple):
    """An entry of a map's key."""

    letter: str  # a letter, perhaps with a mark or a digit after it
    name: str
    color: str


@dataclass(frozen=True)
class RegionMap(Plot):
    """A grid of named regions, with a star at the cell `here`.

    `region[y - 1, x - 1]` is an index into `key`, and x and y count from 1. `notes` has the same
    shape, and holds the text that follows a cell's letter when the reader points at the cell.
    """

    title: str
    key: Sequence[Region]
    region: Ints
    here: tuple[int, int]
    x_title: str
    y_title: str
    notes: np.ndarray
    height: int = 380

    @property
    def _keys(self) -> list[str]:
        return [f"{each.letter}: {each.name}" for each in self.key]

    def legend(self) -> list[tuple[str, str]]:
        colors = (each.color for each in self.key)
        return [*zip(colors, self._keys, strict=True), ("", HERE)]

    def figure(self) -> dict[str, Any]:
        (height, width), count, (x, y) = self.region.shape, len(self.key), self.here
        xs, ys = _spaced(width, MOST_CELLS), _spaced(height, MOST_CELLS)
        drawn_cells = np.ix_(np.array(ys) - 1, np.array(xs) - 1)
        z = self.region[drawn_cells].tolist()
        letters = np.take([each.letter for each in self.key], z)
        bands = [[(n + end) / count, self.key[n].color] for n in range(count) for end in (0, 1)]
        cells = {
            "type": "heatmap",
            "x": xs,
            "y": ys,
            "z": z,
            "text": np.char.add(letters, self.notes[drawn_cells]).tolist(),
            "hovertemplate": cell_hover(self.x_title, self.y_title),
            "colorscale": bands,
            "zmin": -0.5,
            "zmax": count - 0.5,
            "opacity": 0.5,
            "showscale": False,
        }
        marker = {
            "symbol": "star",
            "size": 18,
            "color": "#fff",
            "line": {"color": "#000", "width": 2},
        }
        drawn = {"type": "scatter", "hoverinfo": "skip", "cliponaxis": False}
        star = drawn | {
            "mode": "markers",
            "x": [x],
            "y": [y],
            "marker": marker,
            "name": HERE,
        }
        unlisted = drawn | {"showlegend": False}
        keys = [
            drawn | {"mode": "markers", "x": [None], "y": [None], "name": name, "marker": look}
            for key, (_, _, color) in zip(self._keys, self.key, strict=True)
            for name in ["<br>".join(map(plotly_value, legend_lines(key)))]
            for look in [{"symbol": "square", "size": 13, "color": color, "opacity": 0.5}]
        ]
        layout = {
            "xaxis": plotly_axis(self.x_title, range=[0.5, width * 1.03 + 0.5], showgrid=False),
            "yaxis": plotly_axis(self.y_title, range=[0.5, height * 1.03 + 0.5], showgrid=False),
            "legend": {
                "orientation": "h",
                "x": 0,
                "y": 1.02,
                "yanchor": "bottom",
                "itemclick": False,
                "itemdoubleclick": False,
            },
        }
        lines = unlisted | self._borders(xs, ys, np.array(z))
        return {"data": [cells, lines, unlisted | self._letters(), *keys, star], "layout": layout}

    def _borders(self, xs: list[int], ys: list[int], z: Ints) -> dict[str, Any]:
        """Return a trace of the lines between cells of different regions."""
        across, up = (
            np.convolve([0, *each, each[-1] + 1], [0.5, 0.5], "valid") for each in (xs, ys)
        )
        points: list[tuple[float | None, float | None]] = []
        for j, i in np.argwhere(z[:, 1:] != z[:, :-1]):
            points += [(across[i + 1], up[j]), (across[i + 1], up[j + 1]), (None, None)]
        for j, i in np.argwhere(z[1:] != z[:-1]):
            points += [(across[i], up[j + 1]), (across[i + 1], up[j + 1]), (None, None)]
        x, y = ([plotly_value(point[axis]) for point in points] for axis in (0, 1))
        return {"mode": "lines", "x": x, "y": y, "line": {"color": "#777", "width": 1}}

    def _letters(self) -> dict[str, Any]:
        """Return a trace of the regions' letters, with at least one in each."""
        (height, width), letters = self.region.shape, [each.letter for each in self.key]
        places = letter_places(self.region, letters, self.here)
        return {
            "mode": "text",
            "x": [round(each.x * width + 0.5, 2) for each in places],
            "y": [round(each.y * height + 0.5, 2) for each in places],
            "text": [letters[each.region] for each in places],
            "textfont": {"size": 11},
        }

    def table(self, most: int) -> Table:
        (height, width), (x, y) = self.region.shape, self.here
        xs = sorted({*_spaced(width, 8), x})
        rows = [
            [
                str(j),
                *(
                    self.key[self.region[j - 1, i - 1]].letter
                    + ("★" if (i, j) == self.here else "")
                    for i in xs
                ),
            ]
            for j in sorted({*_spaced(height, min(most, 11)), y}, reverse=True)
        ]
        head = [f"{self.y_title} \\ {self.x_title}", *map(str, xs)]
        return Table(head, rows, ". ".join([*self._keys, "★: you are here."]))
