import numpy as np
import pytest

from novus_widgets.views.charts.lettering import letter_places


@pytest.mark.parametrize("size", [2, 40, 500])
@pytest.mark.parametrize("has_the_star", [False, True])
def test_a_region_of_one_cell_gets_its_letter(size, has_the_star):
    grid = np.zeros((size, size), dtype=int)
    grid[0, -1] = 1
    places = letter_places(grid, ["A", "B+"], (size, 1 if has_the_star else size))
    assert {each.region for each in places} == {0, 1}
    assert all(grid[int(y * size), int(x * size)] == region for region, x, y in places)
