"""A Nord campaign's site leads to Nord's pages and cards."""

import json
import re

import pytest

import novus_widgets as nw
from novus_widgets.app.campaign.serving import served_heading
from novus_widgets.app.export.look_up import BONUSES, TNS, nord_look_up
from novus_widgets.app.export.site import SiteRenderer
from novus_widgets.campaign.reading import read_campaign
from novus_widgets.hosts.host import Host
from novus_widgets.page_context import PageContext
from novus_widgets.reference.chapters import INDEX
from tests.campaigns import nord_campaign
from tests.driver import Driver, text_of


@pytest.fixture
def folder(tmp_path):
    nord_campaign(tmp_path / "campaign")
    return tmp_path / "campaign"


def test_the_contents_the_aid_and_the_screen_are_nords(folder):
    site = SiteRenderer("standard", None, folder, live=False)
    pages = {name: page.decode() for name, page in site.of_the_game().items()}
    assert "10-nord-turns-and-distance.html" in pages["index.html"]
    assert "01-the-roll" not in pages["index.html"]
    assert "Ayuda de juego de Nord" in pages["players-aid.html"]
    assert "Entangled" in pages["gm-screen.html"] and "Enmarañado" in pages["gm-screen.html"]
    assert not any(
        "Boon" in page or "Target Number" in page for page in [*pages.values(), site.odds()]
    )


def test_the_sites_search_and_index_put_nord_first(folder):
    page = SiteRenderer("standard", None, folder, live=False).chapter(INDEX)
    assert json.loads(re.search('id="index">(.*?)</script>', page)[1])["ownGame"] == "Nord"
    assert re.search('<details [^>]*data-card="(.*?)"', page)[1].startswith(("nord.", "pf1."))


@pytest.mark.parametrize(
    ("bonus", "ac", "chance"), [(5, 15, "55%"), (40, 1, "95%"), (-10, 60, "5%")]
)
def test_the_look_up_rolls_a_d20(bonus, ac, chance):
    table = nord_look_up()["tables"][0]
    answer = table["answers"][table["grid"][BONUSES.index(bonus)][TNS.index(ac)]]
    assert re.match(rf"{chance}\s*to hit", text_of(answer).strip())


def test_a_served_page_leads_to_nords_chapters_and_cards(folder):
    assert "10-nord-turns-and-distance.ipynb" in served_heading(read_campaign(folder), True)
    with PageContext(Host(None, campaign=folder)).active():
        search = nw.RuleSearch("dodge")
    assert "Acrobatics" in Driver(search).text
