"""Finds places for a map's letters that lie well inside their regions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from novus_widgets.dice.distribution import Ints

# The map is divided into tiles. On the narrowest page, each is about 4 by 2.5 pixels.
ROWS, COLUMNS = 120, 50
ROWS_APART, COLUMNS_APART = 30, 14  # for two letters of one region
STAR_ROWS, STAR_COLUMNS = 4, 2  # on each side of its middle


class Place(NamedTuple):
    """Where a region's letter goes. `x` and `y` are fractions of the map's width and height."""

    region: int
    x: float
    y: float


def _depths(tiles: Ints) -> Ints:
    """Return each tile's distance from another region or the map's edge, which is at least 1."""
    around = [np.s_[j : j + ROWS, i : i + COLUMNS] for j in range(3) for i in range(3)]
    depths, inner = np.zeros_like(tiles), tiles
    while (is_left := inner >= 0).any():
        depths += is_left
        padded = np.pad(inner, 1, constant_values=-1)
        inner = np.where(np.all([padded[each] == inner for each in around], axis=0), inner, -1)
    return depths


def _near(row: int, column: int, rows: int, columns: int) -> tuple[slice, slice]:
    return np.s_[
        max(row - rows, 0) : row + rows + 1, max(column - columns, 0) : column + columns + 1
    ]


def _middle(is_wanted: np.ndarray) -> tuple[int, int]:
    """Return the row and column of the wanted entry that is nearest to the middle of them all."""
    found = np.argwhere(is_wanted)
    row, column = found[((found - found.mean(axis=0)) ** 2).sum(axis=1).argmin()].tolist()
    return row, column


def letter_places(grid: Ints, letters: Sequence[str], star: tuple[int, int]) -> list[Place]:
    """Return a place for each region's letter where it has most room, and more where they fit.

    `grid` holds indexes into `letters`. No letter is put on the cell `star`, an x and a y from 1,
    unless its region has no other room.
    """
    height, width = grid.shape
    ys, xs = ((np.arange(count) + 0.5) / count for count in (ROWS, COLUMNS))
    tiles = grid[np.ix_((ys * height).astype(int), (xs * width).astype(int))].astype(np.int64)
    row, column = int((star[1] - 0.5) / height * ROWS), int((star[0] - 0.5) / width * COLUMNS)
    tiles[_near(row, column, STAR_ROWS, STAR_COLUMNS)] = -1
    depths, places = _depths(tiles), []
    for region, letter in enumerate(letters):
        room = np.where(tiles == region, depths, 0)
        if not room.any():  # It is smaller than a tile, or under the star.
            row, column = _middle(grid == region)
            places.append(Place(region, (column + 0.5) / width, (row + 0.5) / height))
            continue
        needed = len(letter) + 2
        while room.any():
            row, column = _middle(room == room.max())
            places.append(Place(region, float(xs[column]), float(ys[row])))
            room[_near(row, column, ROWS_APART, COLUMNS_APART)] = 0
            room[room < needed] = 0
    return places
