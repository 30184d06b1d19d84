"""Reports on multiple attacks."""

from novus_widgets.core.wording import counted, decimal, percent, signed
from novus_widgets.novus.combat.multiple import MultipleAttacks, MultipleResult
from novus_widgets.views.blocks import Answer, Facts, Fold, Section, Sum, Table, chance_answer
from novus_widgets.views.novus.attack import (
    attack_rules,
    caveats,
    damage_axis,
    damage_chart,
    with_plain_attack,
)
from novus_widgets.views.novus.play import blow_title
from novus_widgets.views.registry import Report, shown, view


@view(MultipleAttacks)
def _multiple(several: MultipleAttacks) -> Report:
    first, foe = several.attack, several.attack.defender
    on_first = several.first_foes_damage
    facts = {
        "damage on average": decimal(several.mean_damage),
        "blows land on average": decimal(several.mean_hits, 2),
        f"to drop {foe.name}": percent(several.drop_chance),
    }
    answer = [
        chance_answer(several.chance, "to hit at least once"),
        Facts(facts),
        caveats(first.assumptions, several.warnings),
    ]
    rows = [
        [
            f"{number}: {attack.defender.name}",
            signed(attack.total_bonus),
            percent(attack.chance),
            decimal(attack.mean_damage),
        ]
        for number, attack in enumerate(several.each, 1)
    ]
    working = [
        Sum(several.pool_terms, "Pool of AB to share", several.pool),
        Table(["Attack", "Bonus", "To hit", "Average damage"], rows),
    ]
    axis = damage_axis(several.cap, f"Damage to {foe.name}" if several.others else "Damage")
    chart = with_plain_attack(
        damage_chart(on_first, foe.name, foe.hits_to_drop, axis), first, several.cap, True
    )
    return Report(
        answer,
        chart,
        Fold("Working", working),
        ["multiple-attacks", "attack-order", *attack_rules(first)],
    )


@view(MultipleResult)
def _result(played: MultipleResult) -> Report:
    landed = sum(result.success for result in played.results)
    answer = Answer(
        f"{played.damage} damage", f"{landed} of {counted(len(played.results), 'blow')} landed"
    )
    blows = [Section(blow_title(each), shown(each), boxed=True) for each in played.results]
    return Report(answer, working=blows)
