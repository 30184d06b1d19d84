"""Links leave defaults out, so each is frozen beside the whole value that it meant."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

import novus_widgets as nw
from novus_widgets.novus.player.saved import read_character
from tests.driver import Driver
from tests.released.frozen import as_frozen, assert_holds, assert_shows, frozen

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
    """The page's Share button gives back the question. nord.character is Nord's personal link."""
    link, meant = LINKS[name]["link"], LINKS[name]["meant"]
    monkeypatch.setenv("QUERY_STRING", page_query(link))
    monkeypatch.setenv("NOVUS_REPO", "owner/name")
    page = Driver(nw.PlayPage()).press("Share")
    [shared] = re.findall(r'readonly [^>]*value="([^"]*)"', page.html)
    assert_holds(nw.from_link(unescape(shared)), meant)


@pytest.mark.parametrize("name", PERSONAL)
def test_a_personal_link_brings_its_character(name, monkeypatch):
    query, meant = page_query(PERSONAL[name]["link"]), PERSONAL[name]["meant"]
    monkeypatch.setenv("QUERY_STRING", query)
    page = Driver(nw.PlayPage())
    assert_shows(page, meant["name"], *PERSONAL[name]["buttons"])
    assert_holds(page.control("Rules").value, meant["rules"])


@pytest.mark.parametrize("name", PERSONAL)
def test_a_personal_link_keeps_the_fields_that_no_page_shows(name):
    """No documented function returns a character, so this one test calls the reader itself."""
    [word] = parse_qs(page_query(PERSONAL[name]["link"]))["me"]
    assert_holds(read_character(word), PERSONAL[name]["meant"])


def test_a_changed_default_would_be_noticed():
    meant = LINKS["novus.duel, defaults"]["meant"]
    assert as_frozen(nw.novus.Duel().replace(second__head_armor=1), meant) != meant
