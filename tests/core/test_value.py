import json

import numpy as np
import pytest

from novus_widgets import novus
from novus_widgets.core.question import from_data, to_data
from novus_widgets.novus.ruleset.rules import HouseRules

AIDED = novus.Aided(
    task=novus.Save(bonus=2, rules=HouseRules(changes=[("rolls.save_tn", 16)])),
    helpers=[novus.Check(modifiers={"Rope": 2}), novus.Check(bonus=1)],
)


def test_replace_reaches_nested_fields_and_leaves_the_original():
    changed = AIDED.replace(task__bonus=np.int64(9), **{"helpers.0.modifiers.0.on": False})
    assert (changed.task.bonus, changed.helpers[0].total_bonus) == (9, 0)
    assert (AIDED.task.bonus, AIDED.helpers[0].total_bonus) == (2, 2)
    assert type(changed.task.bonus) is int


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"helpers__1__bonus": 0.5}, "helpers.1.bonus: must be a whole number"),
        ({"helpers__2__bonus": 1}, "helpers.2: there is no such field"),
        ({"taks__bonus": 1}, "Did you mean 'task'"),
        ({"task__bonus__x": 1}, "2 has no fields"),
    ],
)
def test_replace_validates(changes, message):
    with pytest.raises(ValueError, match=message):
        AIDED.replace(**changes)


def test_values_are_frozen_and_hashable():
    with pytest.raises(ValueError, match="frozen"):
        AIDED.task.bonus = 3
    assert len({AIDED, AIDED.replace(), AIDED.replace(helpers=[])}) == 2


def test_a_question_round_trips_through_json():
    assert from_data(json.loads(json.dumps(to_data(AIDED)))) == AIDED
    assert AIDED.task.tn == 16


def test_every_fault_is_reported_at_once():
    with pytest.raises(ValueError, match=r"(?s)bonus: .*tn: "):
        novus.Check(bonus="x", tn="y")
