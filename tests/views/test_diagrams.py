from base64 import b64decode
from xml.etree import ElementTree

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.novus.ruleset.rules import HouseRules


def words_in(diagram):
    svg = ElementTree.fromstring(b64decode(diagram.image.data_uri.partition(",")[2]))
    return " ".join(" ".join(svg.itertext()).split())


@pytest.mark.parametrize(
    ("name", "change", "usual", "changed"),
    [
        ("round", ("round.action_points", 6), "5 AP", "6 AP"),
        ("attack", ("rolls.boon_step", 5), "1 point to spend", "2 points to spend"),
        ("sheet", ("rolls.save_tn", 12), "Against TN 15", "Against TN 12"),
        ("called-shots", ("combat.called_head", -6), "Head: −8", "Head: −6"),
    ],
)
def test_the_picture_and_its_description_follow_the_rules(name, change, usual, changed):
    for rules, words in (("standard", usual), (HouseRules(changes=[change]), changed)):
        diagram = nw.diagram(name, rules)
        assert words in words_in(diagram) and words in diagram.description


def test_a_diagram_shows_with_text_for_screen_readers():
    assert 'alt="Three bands lie outward' in nw.diagram("distance-bands")._repr_html_()
    with pytest.raises(nw.InputError, match="round"):
        nw.diagram("rounds")


def test_a_special_attack_is_drawn_over_the_plain_one():
    plain = novus.Attack()
    [usual] = nw.plot(plain).data
    bars, line = nw.plot(plain.replace(fast=True)).data
    assert (line.x, line.y) == (usual.x, usual.y) and bars.y != usual.y
