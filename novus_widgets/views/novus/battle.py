"""The report on a simulated battle."""

from collections.abc import Iterator
from typing import Any

from novus_widgets.fight.targets import TARGETS
from novus_widgets.novus.combat import stats
from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.forecast.policy import Policy, first_bought
from novus_widgets.views.blocks import Fold, Items
from novus_widgets.views.forecast import answer, curve, falls, length_chart, method
from novus_widgets.views.registry import Report, view

LEAVES_OUT = (
    "Each fighter makes at most one attack a round. Nobody Dodges, Blocks, makes a Called Shot, "
    "heals or runs.",
    "Archers start loaded, and spend the AP to reload.",
    "Distance, spells and Snags play no part.",
)


def spending(battle: Battle, policy: Policy) -> str:
    """Return the words that complete "Boon Points buy …" for a policy."""
    if policy == "none":
        return "nothing"
    boons = [battle.book.boons[each] for each in first_bought(policy)]
    titles = [each.title + ("" if each.enabled else " (not in use)") for each in boons]
    return ", then ".join([*titles, "damage"])


def _assumed(battle: Battle) -> Iterator[stats.Known[Any]]:
    """Yield the stats that surprise and the chosen boons need, which a sheet may not give."""
    sides = [
        ("party", battle.party, battle.party_boons, battle.foes),
        ("foes", battle.foes, battle.foe_boons, battle.party),
    ]
    for name, ours, policy, theirs in sides:
        boons = [battle.book.boons[each] for each in first_bought(policy)]
        if boons or battle.surprised in (name, "both"):
            yield from map(stats.weapon_kind, ours)
        for save in dict.fromkeys(each.save for each in boons):
            if save != "none":
                yield from (stats.save_bonus(battle.book, each, save) for each in theirs)


@view(Battle)
def _battle(battle: Battle) -> Report:
    forecast, (chart, by_count) = battle.settled(), curve(battle, battle.by_foes())
    sides = (
        [(each.name, each.present_hits) for each in side] for side in (battle.party, battle.foes)
    )
    party, foes = falls(forecast, *sides)
    model = [
        f"{TARGETS[battle.targets]}.",
        f"The party's Boon Points buy {spending(battle, battle.party_boons)}.",
        f"The foes' Boon Points buy {spending(battle, battle.foe_boons)}.",
        *LEAVES_OUT,
    ]
    assumed = stats.assumptions(*_assumed(battle))
    working = [
        party,
        Fold("The foes", foes),
        Fold("How long it takes", length_chart(forecast)),
        Fold("Each number of foes", by_count),
        Fold("What it leaves out", Items(model)),
        bool(assumed) and Fold("What is assumed about the fighters", Items(assumed)),
        method(battle),
    ]
    surprise = ["surprise"] if battle.surprised != "none" else []
    boons = [*first_bought(battle.party_boons), *first_bought(battle.foe_boons)]
    cards = ["battle-model", "duel", "initiative", *surprise, *boons]
    return Report(answer(forecast, battle.warnings_with(forecast)), chart, working, cards)
