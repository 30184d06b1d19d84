import re
from pathlib import Path

from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.roster.reading import parse_roster

PAGE = (Path(__file__).parents[3] / "docs" / "file-formats.md").read_text("utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1].encode()


def test_the_manuals_examples_open():
    ivy, rat = parse_roster(example("csv")).fighters
    assert (dict(ivy.skills), rat.strength_bonus) == ({"Stealth": 9, "First Aid": 3}, -2)
    assert Fight.read(Fight.kind, example("json")).scene[1].hits == 37
