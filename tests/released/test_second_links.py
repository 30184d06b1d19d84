"""Links of the second release, as far as they differ from those of the first."""

import pytest

import novus_widgets as nw
from novus_widgets import novus
from tests.released.frozen import assert_holds, frozen

LINKS = frozen("second/links.json")
WITH_CONDITIONS = frozen("second/condition-links.json")


@pytest.mark.parametrize("name", LINKS)
def test_a_link_means_what_it_meant(name):
    """One named "defaults" has the defaults of the fields that this release added."""
    assert_holds(nw.from_link(LINKS[name]["link"]), LINKS[name]["meant"])


@pytest.mark.parametrize("name", WITH_CONDITIONS)
def test_keywords_and_conditions_give_the_same_answers(name):
    """Where a question has both, only its figures say what its `conditions` come to."""
    was = WITH_CONDITIONS[name]
    linked = nw.from_link(was["link"])
    assert_holds(linked, was["meant"])
    assert linked.describe() == was["describe"]
    figures = linked.figures()
    assert {name: figures[name] for name in was["figures"]} == pytest.approx(was["figures"])
    assert getattr(novus, was["class"])(**was["given"]) == linked


def test_a_comparison():
    frame = nw.from_link(frozen("second/addresses.json")["comparison"]).to_frame()
    assert frame["chance"].to_dict() == pytest.approx({"Climb": 0.398, "Cut": 0.55})
