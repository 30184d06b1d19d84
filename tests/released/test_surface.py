"""What the second release's README, docs and chapters show is still there.

surface.json holds nothing else, since whatever they do not show may change freely.
"""

import re
from pkgutil import resolve_name

import pytest

import novus_widgets as nw
from novus_widgets import dice, nord, novus
from novus_widgets.app.cli import main
from tests.chapters import STEMS
from tests.released.frozen import FOLDER, SECOND, frozen, run_python
from tests.released.surface import arguments, instance

SURFACE = frozen("surface.json")


def missing(released, now):
    return sorted(set(released) - set(now))


def lacking(thing, names):
    return [name for name in missing(names, dir(thing)) if not hasattr(thing, name)]


@pytest.mark.parametrize("module", SURFACE["names"])
def test_names(module):
    assert missing(SURFACE["names"][module], resolve_name(module).__all__) == []


@pytest.mark.parametrize("path", SURFACE["fields"])
def test_each_field_is_a_keyword_and_an_attribute(path):
    usual = instance(path)
    for name in SURFACE["fields"][path]:
        given = getattr(usual, name)
        assert getattr(instance(path, **{name: given}), name) == given
        assert getattr(usual.replace(**{name: given}), name) == given


@pytest.mark.parametrize("path", SURFACE["arguments"])
def test_arguments_keep_their_names_places_and_defaults(path):
    released, now = SURFACE["arguments"][path], arguments(resolve_name(path))
    by_place = [each for each in released if not each.startswith("*")]
    assert now[: len(by_place)] == by_place
    assert missing(released, now) == []
    newly_needed = [each for each in missing(now, released) if re.fullmatch(r"(\*, )?\w+", each)]
    assert newly_needed == []


@pytest.mark.parametrize("path", SURFACE["attributes"])
def test_attributes(path):
    assert lacking(instance(path), SURFACE["attributes"][path]) == []


@pytest.mark.parametrize("expression", SURFACE["reached"])
def test_attributes_of_what_a_call_gives(expression):
    thing = eval(expression, {"nw": nw, "dice": dice, "nord": nord, "novus": novus})
    assert lacking(thing, SURFACE["reached"][expression]) == []


@pytest.mark.parametrize("path", SURFACE["explored"])
def test_a_questions_widget_has_a_trait_for_each_field(path):
    widget = nw.explore(instance(path))
    assert missing(["value", "result", *SURFACE["fields"][path]], widget.trait_names()) == []


@pytest.mark.parametrize("path", SURFACE["imports"])
def test_import_paths(path):
    assert lacking(resolve_name(path), SURFACE["for subclasses"].get(path, [])) == []


def test_the_program_under_adding_a_calculator():
    shown = "from tests.driver import Driver\nDriver(nw.explore(asked)).set('Tries', 5)"
    run_python((SECOND / "calculator.txt").read_text("utf-8") + shown)


@pytest.mark.parametrize(
    ("listed", "call"), [("rules", nw.rule), ("diagrams", nw.diagram), ("drills", nw.Drill)]
)
def test_what_the_manual_asks_for_by_name(listed, call):
    for name in SURFACE[listed]:
        call(name)


@pytest.mark.parametrize("command", SURFACE["flags"])
def test_flags(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    assert (
        missing(SURFACE["flags"][command], re.findall(r"--[\w-]+", capsys.readouterr().out)) == []
    )


@pytest.mark.parametrize("stem", SURFACE["chapters"])
def test_chapters(stem, capsys):
    assert stem in STEMS
    assert main(["link", "--chapter", stem, "--repo", "owner/name"]) == 0
    assert f"{stem}.ipynb" in capsys.readouterr().out


def test_the_gms_page_lies_beside_the_chapters():
    assert (FOLDER.parents[1] / "workbooks" / "gm.ipynb").is_file()
