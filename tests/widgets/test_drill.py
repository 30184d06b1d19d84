import pytest

import novus_widgets as nw
from novus_widgets.core.errors import InputError
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.reference.drills.topics import TOPICS
from tests.driver import Driver


def answer(page, given):
    return page.press(given) if isinstance(given, str) else page.set("Your answer", str(given))


@pytest.mark.parametrize("topic", TOPICS)
def test_right_answers_score(topic):
    page = Driver(nw.Drill(topic, seed=3))
    for _ in range(4):
        assert "The answer:" not in page.text
        assert "Right" in answer(page, page.widget.exercise.answer).text
        page.press("Next question")
    assert page.widget.value == (4, 4)


def test_a_wrong_answer_gets_the_working_and_the_rule_and_scores_once():
    page = Driver(nw.Drill("target-numbers"))
    right = page.widget.exercise.answer
    answer(page, right + 1).press("Check")
    assert f"Not quite The answer: {right}" in page.text
    assert "Base TN 15" in page.text
    assert '<div class="nw-card" data-card="target-number"' in page.html
    assert answer(page, right).widget.value == (0, 1)


def test_what_is_no_number_is_not_marked():
    page = Driver(nw.Drill("the-roll"))
    assert "number first" in page.press("Check").error
    assert "whole number" in page.set("Your answer", "many").press("Check").error
    assert page.widget.value == (0, 0)


def test_the_first_question_is_fixed_and_the_rest_are_fresh():
    def scenes():
        page = Driver(nw.Drill("the-roll"))
        return [page.text, *(page.press("Next question").text for _ in range(8))]

    one, other = scenes(), scenes()
    assert one[0] == other[0]
    assert one != other


def test_the_page_without_a_kernel_folds_the_answer():
    assert "Show the answer" in nw.Drill("the-round")._repr_mimebundle_()[0]["text/html"]


def test_house_rules_and_the_menu_of_topics():
    page = Driver(nw.Drill(rules=HouseRules(changes=[("rolls.base_tn", 40)])))
    page.set("Topic", "target-numbers").press("Next question")
    assert page.widget.exercise.terms[0] == ("Base TN", 40)


def test_an_unknown_topic_is_refused():
    with pytest.raises(InputError, match="Did you mean 'the-roll'"):
        nw.Drill("the roll")
