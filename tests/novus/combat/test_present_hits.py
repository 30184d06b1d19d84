"""A fighter with 12 of 44 hits fights as one who has 12 in all."""

import pytest

from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.novus.combat.play import same_foe_after
from novus_widgets.views.registry import static_html

FRAIL = novus.Fighter(name="Ivy", hits=12, attack_bonus=16, base_damage=4, armor=5, ranks=8)
HURT = FRAIL.replace(hits=444, hits_left=12)


@pytest.mark.parametrize(
    "ask",
    [
        lambda who: novus.Attack(defender=who),
        lambda who: novus.MultipleAttacks(attack=novus.Attack(attacker=FRAIL, defender=who)),
        lambda who: novus.Duel(first=who),
        lambda who: novus.Duel(second=who),
        lambda who: novus.Tactics(attacker=who, goal="win"),
        lambda who: novus.Tactics(defender=who, goal="drop"),
    ],
)
def test_the_odds_and_the_report_use_the_hits_left(ask):
    assert ask(HURT).figures() == ask(FRAIL).figures() != ask(FRAIL.replace(hits=44)).figures()
    assert static_html(ask(HURT)) == static_html(ask(FRAIL))


def test_a_second_blow_goes_on_from_the_first():
    attack = novus.Attack(defender=HURT, boons="none")
    result = attack.resolve([3, 4])  # 17 against DEF 15 deals 8 + 2 - 5
    assert result.hits_left == same_foe_after(result, attack).defender.present_hits == 12 - 5


def test_the_fallen_can_be_struck_but_do_not_duel():
    fallen = HURT.replace(hits_left=-2)
    assert novus.Attack(defender=fallen, boons="none").resolve([3, 4]).hits_left == -7
    for ask in (lambda: novus.Duel(first=fallen), lambda: novus.Tactics(defender=fallen)):
        with pytest.raises(InputError, match="Ivy is at −2 hits, and so is out of the fight"):
            ask()
