"""Costly work waits behind a button, and all long work can be stopped."""

import math
from urllib.parse import urlencode

import pytest

import novus_widgets as nw
from novus_widgets import nord, novus
from novus_widgets.core.errors import InputError
from novus_widgets.core.work import CachedWork, Progress, for_each
from novus_widgets.novus.forecast import duel
from novus_widgets.whatif.links import question_query
from novus_widgets.widgets import jobs
from tests.driver import Driver
from tests.heaviest import HEAVIEST
from tests.test_cost import COSTLY, STRIKE


@pytest.mark.parametrize("name", COSTLY)
def test_a_costly_question_opens_without_being_worked_out(name, monkeypatch):
    question = HEAVIEST[name]()
    monkeypatch.setattr(
        "novus_widgets.core.work.CachedWork.work", lambda *_: pytest.fail("It was begun.")
    )
    assert (
        question.describe_work()
        and f"a while: {question.describe_work()}" in Driver(nw.explore(question)).text
    )


def test_a_link_to_a_long_battle_waits_too(monkeypatch):
    battle = novus.Battle(fights=100_000).replace(party__0__hits=10_000, foes__0__hits=10_000)
    monkeypatch.setenv("QUERY_STRING", urlencode(question_query(battle)))
    monkeypatch.setattr(novus.Battle, "settled_work", lambda *_: pytest.fail("It was begun."))
    assert Driver(nw.PlayPage()).control("Simulate")


@pytest.fixture
def stepping(monkeypatch):
    """Returns a driver for a question, whose every message takes one step of the work."""
    monkeypatch.setattr(jobs, "MOMENT_SECONDS", 0)
    monkeypatch.setattr(jobs, "FIRST_SECONDS", 0)
    monkeypatch.setattr(jobs, "BRIEF_SECONDS", 0)

    def driver(question):
        page = Driver(nw.explore(question))
        page.waits_for_work = False
        return page

    return driver


def until(page, text):
    while text not in page.text:
        assert page.widget._screen["isWorking"], page.text
        page.return_to_it()
    return page


def test_the_button_shows_progress_and_then_the_answer_until_the_question_changes(
    stepping, monkeypatch
):
    monkeypatch.setattr(novus.Battle, "is_costly", True)
    page = stepping(novus.Battle(fights=200, seed=77))
    assert "that the party wins" not in page.text
    assert "Simulating: " in page.press("Simulate").text
    assert "that the party wins" in page.go_on().text and "Simulating" not in page.text
    assert "that the party wins" not in page.set("Seed", 78).text
    assert "that the party wins" in page.set("Seed", 77).text


def test_stop_leaves_the_figures_so_far_and_going_on_ends_on_the_whole_answer(stepping):
    page = stepping(novus.Battle(fights=1000, seed=80))
    until(page.set("Seed", 81), "From the first 250 of 1,000").press("Stop")
    stopped = page.text
    assert "Stopped before the end" in stopped and "chance that the party wins" in stopped
    assert not page.widget._screen["isWorking"] and page.return_to_it().text == stopped
    assert "data-figure" not in page.html  # the chart was that of the other seed
    whole = Driver(nw.explore(novus.Battle(fights=1000, seed=81)))
    assert page.press("Go on").go_on().text == whole.text


def test_work_that_a_change_began_shows_its_figures_but_no_bar_at_first(stepping, monkeypatch):
    monkeypatch.setattr(jobs, "BRIEF_SECONDS", math.inf)
    page = until(
        stepping(novus.Battle(fights=1000, seed=90)).set("Seed", 91), "chance that the party wins"
    )
    assert page.widget._screen["isWorking"] and "% done" not in page.text


def test_a_second_tap_on_stop_does_not_go_on(stepping):
    page = stepping(novus.Battle(fights=300, seed=82)).set("Seed", 83)
    stop = page.aim("Stop")
    assert "Stopped" in page.post(stop, stop).text


def test_a_change_during_the_work_drops_it_and_the_old_chart_is_faded(stepping):
    page = stepping(novus.Battle(fights=300, seed=84)).set("Seed", 85)
    assert "nw-faded" in page.html and "data-figure" in page.html
    page.set("Seed", 86).go_on()
    assert page.text == Driver(nw.explore(novus.Battle(fights=300, seed=86))).text
    assert "nw-faded" not in page.html


def test_a_cell_that_shows_a_working_widget_gets_the_whole_answer(stepping):
    page = stepping(novus.Battle(fights=300, seed=87)).set("Seed", 88)
    saved = page.widget._repr_mimebundle_()[0]["text/html"]
    assert "rounds on average" in saved and "% done" not in saved


FOE = STRIKE.defender.replace(hits=63)


@pytest.mark.parametrize(
    "question",
    [
        novus.Duel(first=FOE),
        novus.Tactics(defender=FOE, goal="win"),
        novus.MultipleAttacks(attack=STRIKE.replace(defender=FOE)),
        novus.BoonChoice(attack=STRIKE.replace(defender=FOE)),
        novus.Day().replace(seed=89),
        nord.Battle(seed=89, fights=300),
        nord.Day().replace(seed=89),
    ],
    ids=lambda each: each.kind,
)
def test_every_kind_of_costly_work_can_be_stopped(question, stepping, monkeypatch):
    monkeypatch.setattr(type(question), "is_costly", True)
    page = stepping(question)
    page.press(page.widget.work_labels[0]).press("Stop")
    assert "Stopped" in page.text and not page.widget._screen["isWorking"]


def test_work_backward_can_be_stopped_and_then_changes_nothing(stepping):
    page = stepping(novus.Duel())
    page.press("Find it").return_to_it().press("Stop")
    assert page.return_to_it().widget.value == novus.Duel()
    assert "the nearest to 75%" in page.press("Go on").go_on().text
    assert page.widget.value != novus.Duel()


def test_work_backward_is_dropped_when_the_question_changes(stepping):
    page = stepping(novus.Duel()).press("Find it")
    page.widget.value = changed = novus.Duel().replace(first__hits=33)
    assert page.return_to_it().go_on().widget.value == changed


def test_an_error_late_in_the_work_is_shown_and_ends_it(stepping, monkeypatch):
    def failing(question):
        yield Progress(0.5)
        raise InputError("That cannot be worked out.")

    page = stepping(novus.Duel())
    monkeypatch.setattr(novus.Duel, "report_work", failing)
    assert "That cannot be worked out." in page.set("first/Hits", 34).go_on().text
    monkeypatch.undo()
    assert "rounds on average" in page.press("Start over").go_on().text


def test_other_work_pushes_out_no_answer_that_a_page_shows(monkeypatch):
    page = Driver(nw.explore(novus.Duel())).set("first/Hits", 35)
    shown = page.text
    nw.sweep(novus.Duel(), first__hits=range(50, 90))
    monkeypatch.setattr(duel, "_thinned", lambda *_: pytest.fail("It was worked out again."))
    assert page.return_to_it().text == shown


def test_work_that_is_dropped_pushes_out_no_result():
    cached = CachedWork(lambda key: for_each([key], lambda _: object()), 1)
    kept = cached("finished")
    next(cached.work("dropped"))
    assert cached("finished") is kept


def test_a_late_tap_on_stop_leaves_other_work_alone(stepping):
    page = stepping(novus.Battle(fights=300, seed=92)).set("Seed", 93)
    stop = page.aim("Stop")
    page.press("What is each boon worth?")
    while page.text.count("% done") > 1:
        page.return_to_it()
    assert "% done" in page.text and "Stopped" not in page.post(stop).text
