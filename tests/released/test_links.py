"""Links leave defaults out, so each is frozen beside the whole value that it meant."""

from urllib.parse import parse_qs, urlsplit

import pytest

import novus_widgets as nw
from novus_widgets.novus.player.saved import read_character
from tests.driver import Driver
from tests.released.frozen import as_frozen, frozen

LINKS = frozen("links.json")
PERSONAL = frozen("personal-links.json")


def page_query(link):
    """What Binder hands on to the page."""
    return urlsplit(parse_qs(urlsplit(link).query)["urlpath"][0]).query


@pytest.mark.parametrize("name", LINKS)
def test_a_link_means_what_it_meant(name):
    link, meant = LINKS[name]["link"], LINKS[name]["meant"]
    assert as_frozen(nw.from_link(link), meant) == meant


@pytest.mark.parametrize("name", [name for name in LINKS if name.endswith(", changed")])
def test_the_play_page_opens_on_a_link(name, monkeypatch):
    """That of nord.character is Nord's personal link."""
    link, meant = LINKS[name]["link"], LINKS[name]["meant"]
    monkeypatch.setenv("QUERY_STRING", page_query(link))
    assert as_frozen(Driver(nw.PlayPage()).widget.question, meant) == meant


@pytest.mark.parametrize("name", PERSONAL)
def test_a_personal_link_brings_its_character(name, monkeypatch):
    query, meant = page_query(PERSONAL[name]["link"]), PERSONAL[name]["meant"]
    monkeypatch.setenv("QUERY_STRING", query)
    text = Driver(nw.PlayPage()).text
    assert [button for button in PERSONAL[name]["buttons"] if button not in text] == []
    assert as_frozen(read_character(parse_qs(query)["me"][0]), meant) == meant


def test_a_changed_default_would_be_noticed():
    meant = LINKS["novus.duel, defaults"]["meant"]
    assert as_frozen(nw.novus.Duel().replace(second__head_armor=1), meant) != meant
