"""One process serves two pages, and they share nothing."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.hosts.host import Host
from novus_widgets.page_context import PageContext
from novus_widgets.whatif.links import question_query
from tests.campaigns import edit, edited_campaign
from tests.driver import Driver


@pytest.fixture
def contexts(tmp_path):
    """Ysolde's campaign has a base TN of 18, and Wren's has 12."""
    salt, ash = (edited_campaign(tmp_path / name) for name in ("salt", "ash"))
    edit(ash / "house-rules.toml", "base_tn = 18", "base_tn = 12")
    edit(ash / "party.csv", "Ysolde", "Wren")
    return [
        PageContext(Host(None, is_table=True, campaign=salt, table="http://192.168.1.7:8866/")),
        PageContext(Host(None, is_table=True, campaign=ash, table="http://192.168.1.9:9000/")),
    ]


def opened(context, make=nw.PlayPage):
    with context.active():
        widget = make()
    return Driver(widget)


def test_each_page_has_its_own_party_rules_and_address(contexts):
    salt, ash = map(opened, contexts)
    for page, name, tn, table in ((salt, "Ysolde", 18, "1.7:8866"), (ash, "Wren", 12, "1.9:9000")):
        assert list(page.control("Who are you?").options) == [name, "Brannoc"]
        # This tab is first made now, long after the block that made the page.
        assert f"against TN {tn}" in page.open_tab("TN").text
        assert f'value="http://192.168.{table}/' in page.press("Share").html
    assert novus.Check().tn == 15
    assert "Who are you?" not in Driver(nw.PlayPage()).text


def test_each_page_opens_the_question_in_its_own_address():
    questions = [novus.Check(bonus=bonus) for bonus in (3, 9)]
    hosts = [Host(None, query=urlencode(question_query(each))) for each in questions]
    assert [opened(PageContext(host)).widget.question for host in hosts] == questions


def test_house_rules_made_on_one_page_are_not_offered_on_another(contexts):
    opened(contexts[0], nw.HouseRulesEditor).set("Base TN", 9).set("Name", "Ours alone")
    salt, ash = (opened(each, nw.RollBuilder).control("Rules").options for each in contexts)
    assert "Ours alone" in salt.values() and "Ours alone" not in ash.values()


def test_pages_in_two_threads_keep_their_own_default_rules(contexts):
    def tns(context):
        with context.active():
            return {novus.Check(bonus=bonus % 20).tn for bonus in range(300)}

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(tns, contexts)) == [{18}, {12}]


def test_a_page_can_be_served_without_a_kernel(contexts):
    with contexts[1].active():
        page = nw.PlayPage()
    sent = []
    page.open_on(lambda message, buffers: sent.append(message))
    assert "against TN 12" in sent[-1]["screen"]["html"]
