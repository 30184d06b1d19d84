import pytest

from novus_widgets import novus
from novus_widgets.novus.combat.linked_fields import brought_along
from novus_widgets.novus.combat.stats import with_ranks
from novus_widgets.novus.ruleset.rules import rulebook

BOOK = rulebook("standard")


@pytest.mark.parametrize("weapon", ["dagger", "long-bow"])
@pytest.mark.parametrize(("before", "after"), [(3, 4), (4, 5), (5, 6), (11, 4)])
def test_other_ranks_give_what_the_stats_would(weapon, before, after):
    built = novus.FromStats(weapon=weapon, strength=16, ranks=before)
    assert with_ranks(BOOK, built.fighter, after) == built.replace(ranks=after).fighter


def test_a_fifth_rank_adds_to_ab_and_def():
    grown = with_ranks(BOOK, novus.Fighter(ranks=4, attack_bonus=9, defense=17), 5)
    assert (grown.ranks, grown.attack_bonus, grown.defense) == (5, 10, 18)


@pytest.mark.parametrize(
    ("stat", "field"), [("constitution", "constitution"), ("dexterity", "dexterity_bonus")]
)
def test_a_stat_brings_along_what_the_stats_would(stat, field):
    before, after = novus.FromStats().fighter, novus.FromStats(**{stat: 17}).fighter
    edited = before.replace(**{field: after.at(field)})
    gains = brought_along(BOOK, before, edited)
    assert edited.replace(**{name: edited.at(name) + n for name, n in gains.items()}) == after


def test_filling_in_an_unknown_number_brings_nothing_along():
    known = novus.Fighter(constitution=16, weapon_stat_bonus=3, dexterity_bonus=2)
    assert brought_along(BOOK, novus.Fighter(), known) == {}
