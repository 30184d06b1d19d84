"""What `help`, completion and a type checker tell a user."""

import copy
import doctest
import inspect
import pickle
import pydoc
import re
import subprocess
import sys
from pathlib import Path

import pytest

import novus_widgets as nw
from novus_widgets import dice, nord, novus
from novus_widgets.core.documented import all_fields, meaning
from novus_widgets.core.value import Value
from novus_widgets.core.wording import label

ROOT = Path(__file__).parents[1]
PUBLIC = {
    f"{module.__name__}.{name}": found
    for module in (nw, dice, novus, nord)
    for name in module.__all__
    if callable(found := getattr(module, name))
}
VALUES = {name: it for name, it in PUBLIC.items() if inspect.isclass(it) and issubclass(it, Value)}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_signature_is_short(name):
    signature = inspect.signature(PUBLIC[name])
    assert len(str(signature)) <= 40 + 30 * len(signature.parameters)


@pytest.mark.parametrize("name", VALUES)
def test_every_field_has_a_meaning(name):
    """A title that only repeats the name is none: add a line under "Args:" in the docstring."""
    model = VALUES[name]
    fields = list(all_fields(model))
    assert list(inspect.signature(model).parameters) == fields
    assert [each for each in fields if meaning(model, each) in ("", f"{label(each)}.")] == []


@pytest.mark.parametrize("name", VALUES)
def test_every_meaning_has_a_field(name):
    written = vars(VALUES[name])["__doc__"]
    named = re.findall(r"^ +(\w+): ", written.partition("Args:")[2], re.MULTILINE)
    assert set(named) <= set(all_fields(VALUES[name]))


def test_help_gives_meaning_limits_and_default_and_none_of_pydantic():
    novus.Check()  # pydantic sets its own signature on first use
    text = " ".join(
        pydoc.render_doc(novus.Check, renderer=pydoc.plaintext).replace("|", "").split()
    )
    text = text.replace("( ", "(")  # Python 3.13 gives each argument a line
    assert "Check(*, rules=..., bonus=0, tn=..., modifiers=(), name='', use='skill'," in text
    assert "added to the dice. A whole number from -1,000 to 1,000. Default: 0." in text
    assert "'skill' or 'spell'. Default: 'skill'." in text
    assert "model_dump" not in text
    assert "check: The roll whose margin says how much gets done. A Check. Required." in (
        novus.PercentageTotal.__doc__
    )


def test_a_fresh_kernel_completes_fields():
    code = """
from IPython import InteractiveShell
from IPython.core.completer import provisionalcompleter
shell = InteractiveShell.instance()
shell.run_cell("import novus_widgets as nw; from novus_widgets import novus")
for typed in ("novus.Battle(foes", "nw.WhatIf(rule"):
    with provisionalcompleter():
        print(*(each.text for each in shell.Completer.completions(typed, len(typed))))
"""
    offered = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"foes=", "rules="} <= set(offered)


SLIPS = [
    "novus.Chek()",
    "novus.Check(bonsu=5)",
    "novus.Check(bonus='x')",
    "novus.Check().chanse",
    "nord.Attack(bonus=7).chance.upper()",
    "nw.explor(novus.Check())",
    "nw.explore(novus.Check()).value.chanse",
    "nw.solve(novus.Check(), 'tn', chance=0.5).chanse",
    "novus.read_roster('party.csv')['Ivy'].hitz",
]
RIGHT = """
import novus_widgets as nw
from novus_widgets import nord, novus
tn: int = nw.explore(novus.Check(modifiers={"Rope": 2})).value.tn
nw.explore(novus.Check()).tn = 25
nw.RollBuilder().tn = nw.RollBuilder().bonus
novus.Battle(party=[novus.Fighter(skills={"Stealth": 9})], foes=nw.Roster().foes)
novus.Fighter().skills["Stealth"] + 1
nord.Character(weapon={"dice": "1d8"})
raise nw.InputError(nw.__version__)
"""


@pytest.mark.slow
def test_a_type_checker_rejects_slips_and_passes_the_manual(tmp_path):
    head = "import novus_widgets as nw\nfrom novus_widgets import nord, novus\n"
    scripts = {"slips": head + "\n".join(SLIPS), "right": RIGHT}
    for page in ("python", "what-ifs", "nord"):
        examples = doctest.DocTestParser().get_examples(
            (ROOT / f"docs/{page}.md").read_text("utf-8")
        )
        script = "".join(each.source for each in examples if not each.exc_msg)
        scripts[f"manual_{page.replace('-', '_')}"] = script
    for name, script in scripts.items():
        (tmp_path / f"{name}.py").write_text(script, "utf-8")
    command = [sys.executable, "-m", "mypy", *map(str, tmp_path.glob("*.py"))]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1, done.stderr
    report = done.stdout
    faults = set(re.findall(r"(\w+)\.py:(\d+): error", report))
    assert faults == {("slips", str(line)) for line, _ in enumerate(SLIPS, 3)}, report


@pytest.mark.parametrize("name", ["low", "chances", "endless", "other"])
def test_a_distribution_is_frozen(name):
    odds = dice.odds("2d6")
    with pytest.raises(AttributeError, match="frozen"):
        setattr(odds, name, 100)
    with pytest.raises(AttributeError, match="frozen"):
        delattr(odds, name)
    assert dice.odds("2d6").mean == pytest.approx(7)


def test_a_distribution_can_be_copied():
    odds = dice.odds("d6!")
    for copied in (copy.deepcopy(odds), pickle.loads(pickle.dumps(odds))):
        assert (copied, copied.endless) == (odds, (False, True))


def test_the_error_and_the_version_are_public():
    with pytest.raises(nw.InputError):
        novus.Check(bonus=0.5)
    assert re.fullmatch(r"\d+\.\d+\.\d+", nw.__version__)
