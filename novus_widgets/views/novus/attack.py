"""The report on an attack, and the parts of it that other reports share."""

from collections.abc import Iterable
from dataclasses import replace

from novus_widgets.core.wording import decimal, percent, signed
from novus_widgets.dice.distribution import Distribution
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.damage import VAST
from novus_widgets.views.blocks import Facts, Fold, Note, Row, Sum, Text, chance_answer
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.charts.distributions import distribution_series
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import warning_notes


def damage_chart(damage: Distribution, foe: str, hits: int, x_title: str) -> Chart:
    """Return a chart of the chance of each amount of damage.

    The chance of no damage is in the title, since its bar would dwarf the others.
    """
    some = damage.chances[1:] if damage.low == 0 else damage.chances
    if not some.any():
        return Chart(
            "The chance of each amount of damage", [distribution_series("", damage)], x_title
        )
    share = float(some.sum())
    dealt = distribution_series(
        "", Distribution(max(damage.low, 1), some / share, damage.endless), tail=0.015
    )
    bars = Series("", dealt.x, [chance * share for chance in dealt.y], "bars")
    marks = [(hits - 0.5, f"{foe} drops")] if dealt.x[0] <= hits <= dealt.x[-1] else []
    title = f"The chance of each amount of damage (no damage: {percent(damage.at_most(0))})"
    return Chart(title, [bars], x_title, marks=marks)


def with_plain_attack(
    chart: Chart, attack: Attack, cap: int | None, is_special: bool = False
) -> Chart:
    """Return the chart with a line added for a plain attack between the same fighters.

    The chart is returned unchanged if the damage is capped, or if the attack is already plain and
    not `is_special`.
    """
    kept = {name: attack.at(name) for name in ("attacker", "defender", "boons", "rules")}
    plain = Attack(**kept)
    if (plain == attack and not is_special) or plain.most_damage > VAST or cap is not None:
        return chart
    usual = plain.damage
    [own], [other] = chart.series, damage_chart(usual, "", 0, "").series
    line = replace(
        other, name=f"A plain attack (no damage: {percent(usual.at_most(0))})", style="line"
    )
    return replace(chart, series=[replace(own, name="This attack"), line])


def damage_axis(cap: int | None, of: str = "Damage") -> str:
    """Return the title of a damage axis, which mentions the cap if there is one."""
    return of if cap is None else f"{of}, with anything over {cap:,} counted as {cap:,}"


def caveats(assumptions: Iterable[str], warnings: Iterable[str] = ()) -> Content:
    assumed = " ".join(assumptions)
    return [warning_notes(warnings), assumed and Note(assumed)]


def attack_rules(attack: Attack) -> list[str]:
    """Return the ids of the rule cards that apply to this attack."""
    own, foe = attack.own, attack.foe.conditions
    used = {
        "damage-policy": attack.boons == "damage",
        "brawling": own.is_brawling,
        "natural-weapons": attack.weapon in ("natural", "natural-edged"),
        "improvised-weapon": attack.style == "improvised",
        "off-hand": attack.grip == "off-hand",
        "two-hands": attack.grip == "two-hands",
        "fast-attack": attack.fast,
        "fight-defensively": own.to_defense or foe.to_defense,
        "called-shot": attack.called_shot,
        "called-shot-head": attack.called_shot == "head",
        "called-shot-limb": attack.called_shot in ("arm", "leg") or own.conditions.wounds,
        "cancel-action": own.conditions.is_hurried,
        **{
            row.card: True
            for row in (*own.conditions.active, *foe.active)
            if row.modifiers or row.forbids
        },
        "dodge": attack.foe_dodges,
        "block": attack.foe_blocks,
        "situational": attack.modifiers or attack.defense_modifiers,
    }
    return ["attack", "damage", *(card for card, is_used in used.items() if is_used)]


def _working(attack: Attack) -> Blocks:
    foe = attack.defender.name
    yield Row(
        [
            len(attack.terms) > 1 and Sum(attack.terms, "Total bonus", attack.total_bonus),
            len(attack.defense_terms) > 1 and Sum(attack.defense_terms, "DEF now", attack.target),
        ]
    )
    yield Text(
        f"With {signed(attack.total_bonus)} against DEF {attack.target}, the dice must come to "
        f"{attack.target - attack.total_bonus} or more. A hit deals Base Damage "
        f"{attack.base_damage} plus the margin, minus AR {attack.armor}. The damage is never below "
        f"{attack.profile.least}."
    )
    if dodge := attack.dodge:
        yield Text(
            f"{foe} dodges at {signed(dodge.total_bonus)}. That works {percent(dodge.chance)} of "
            f"the time, and adds {decimal(dodge.defense_bonus.mean)} to DEF on average."
        )
    if block := attack.block:
        yield Text(
            f"{foe} blocks at {signed(block.total_bonus)} against TN {block.target}, which stops "
            f"the attack {percent(block.chance)} of the time."
        )
    spent = "buy whatever deals the most damage" if attack.boons == "damage" else "are not spent"
    yield Text(f"In these odds, Boon Points {spent}, and a miss counts as 0 damage.")


@view(Attack)
def _attack(attack: Attack) -> Report:
    foe = attack.defender
    cap = foe.hits_to_drop if attack.most_damage > VAST else None
    damage = attack.damage_up_to(cap)
    facts = {
        "damage on average": decimal(attack.mean_damage),
        f"to drop {foe.name}": percent(attack.drop_chance),
        "for a Boon Point or more": percent(attack.boon_points.at_least(1)),
    }
    if attack.called_shot == "head":
        facts["extra Boon Points on average"] = decimal(attack.mean_head_points)
    elif attack.called_shot:
        facts[f"to leave the {attack.called_shot} useless"] = percent(attack.limb_chance)
    answer = [
        chance_answer(attack.chance, "to hit"),
        Facts(facts),
        caveats(attack.assumptions, attack.warnings),
    ]
    working = Fold("Working", _working(attack))
    chart = damage_chart(damage, foe.name, foe.hits_to_drop, damage_axis(cap))
    return Report(answer, with_plain_attack(chart, attack, cap), working, attack_rules(attack))
