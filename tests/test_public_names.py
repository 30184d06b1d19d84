"""The public names. tests/released checks that none is ever removed."""

import subprocess
import sys

import pytest

import novus_widgets as nw
from novus_widgets import dice, nord, novus

MODULES = (nw, dice, novus, nord)
CALLABLES = [
    (m, name) for m in MODULES for name in m.__all__ if name not in ("dice", "nord", "novus")
]


@pytest.mark.parametrize(
    ("module", "name"), CALLABLES, ids=lambda each: getattr(each, "__name__", each)
)
def test_an_unknown_keyword_is_refused_by_name(module, name):
    check, fighter = novus.Check(), novus.Fighter(attack_bonus=12)
    first = {"explore": [check], "sweep": [check], "best_split": [fighter, fighter]}
    first["solve"] = [check, "tn"]
    if name not in ("Distribution", "InputError"):  # the engines make these; users only read them
        with pytest.raises(ValueError, match="no_such"):
            getattr(module, name)(*first.get(name, ()), no_such=[1])
    assert getattr(module, name).__doc__


def test_the_engines_import_no_heavy_library():
    code = """
import sys
import novus_widgets as nw
from novus_widgets import dice, nord, novus
[getattr(module, name) for module in (dice, nord, novus) for name in module.__all__]
novus.Duel().chance, nord.Attack(bonus=7, ac=17).chance, dice.odds("4d6kh3"), nw.rule("save")
print(sorted({"pandas", "plotly", "ipywidgets"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_all_that_a_link_or_a_page_may_load_imports_without_pandas():
    code = """
import sys
sys.modules["pandas"] = None  # as on the live site
from novus_widgets.core.loading import import_all
for package in ("dice", "novus", "nord", "whatif", "views", "widgets"):
    import_all(f"novus_widgets.{package}")
"""
    subprocess.run([sys.executable, "-c", code], check=True)
