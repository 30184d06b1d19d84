"""Reports on a turn's weapon attacks, and on rolling them."""

from novus_widgets.core.modifiers import terms_text
from novus_widgets.core.wording import counted, decimal, percent, signed
from novus_widgets.nord.attack import Attack, AttackResult
from novus_widgets.nord.d20 import ordinal
from novus_widgets.nord.damage import DamageRoll
from novus_widgets.nord.strike import MissRoll, StrikeRoll, Volley
from novus_widgets.views.blocks import Answer, Facts, Fold, Items, Note, Table, Text, chance_answer
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.charts.distributions import counts_chart, likely_outcomes
from novus_widgets.views.nord.mishap import mishap_note
from novus_widgets.views.nord.parts import roll_note, roll_text, stance_cards
from novus_widgets.views.nord.protection import (
    dropping_chart,
    protection_cards,
    protection_note,
    turns_text,
)
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import warning_notes

MOST_POINTS = 200
RULES = ("nord.dex-attack", "pf1.attack-roll", "pf1.ac", "nord.attack-step", "pf1.critical")


def volley_table(volley: Volley, caption: str = "") -> Table:
    """Return a table with the bonus, chances and mean damage of each attack roll."""
    rows = [
        [
            ordinal(nth).title(),
            signed(strike.bonus),
            percent(strike.chance),
            percent(strike.critical_chance, 1),
            *([decimal(strike.mean_damage)] if strike.blow else []),
        ]
        for nth, strike in enumerate(volley.strikes, 1)
    ]
    return Table(["Attack", "Bonus", "Lands", "Critical", "Damage"][: len(rows[0])], rows, caption)


def damage_chart(volley: Volley) -> Chart:
    damage = volley.damage
    top = max(likely_outcomes(damage).stop, 2)
    amounts = range(1, top, 1 + top // MOST_POINTS)
    series = Series("", amounts, [damage.at_least(amount) for amount in amounts])
    return Chart("The chance of at least this much damage", [series], "Damage in the turn")


def _working(attack: Attack) -> Blocks:
    volley, effect = attack.volley, attack.effect
    yield volley_table(volley)
    yield effect.ac > 0 and Note(
        f"The stance gives you {signed(effect.ac)} AC until your next turn."
    )
    yield warning_notes(attack.warnings)
    sums = [
        f"{ordinal(nth).title()} attack: {terms_text(strike.terms)}."
        + (
            f" Damage {signed(blow.bonus.value)}."
            if (blow := strike.blow) and blow.bonus.value
            else ""
        )
        for nth, strike in enumerate(volley.strikes, 1)
    ]
    dice = " and ".join(filter(None, (attack.damage_dice, attack.extra_dice))) or "not given"
    weapon = (
        f"Damage: {dice}. A die of {attack.threat} or more threatens a ×{attack.multiplier} "
        "critical."
    )
    if attack.deals_damage:
        weapon += " The damage in the table is an average, in which a miss counts as 0."
    yield Fold("Working", [Items(sums), Text(weapon)])


def target_notes(attack: Attack) -> Blocks:
    yield protection_note(attack.volley.strikes[0].blow)
    if attack.hit_points is not None and not attack.deals_damage:
        yield Note(
            "Enter the damage too, to see how many turns it takes to drop the target.", "warn"
        )


@view(Attack)
def _attack(attack: Attack) -> Report:
    volley = attack.volley
    facts = {"attacks land on average": decimal(attack.hits.mean, 2)} if attack.attacks > 1 else {}
    rules = [*RULES, *stance_cards(attack.stance_taken), *protection_cards(attack.protection)]
    if attack.opportunity:
        rules += ["pf1.aoo", "nord.opportunity"]
    if attack.spell_level is not None and attack.magic_fumbles:
        facts["for a mishap"] = percent(attack.mishap_chance, 1)
        rules.append("nord.magic-fumble")
    if attack.deals_damage:
        facts["damage on average"] = decimal(volley.mean_damage)
        rules += ["pf1.str-damage", "pf1.min-damage", "pf1.multipliers"]
        chart = damage_chart(volley)
    else:
        chart = counts_chart("How many attacks land", "Attacks that land", {"": attack.hits})
    if attack.counts_turns:
        facts["turns to drop the target, on average"] = turns_text(attack.dropping())
        facts["to drop it in one turn"] = percent(attack.drop_chance)
        rules.append("nord.turns-to-drop")
        chart = dropping_chart({"": attack.dropping()})
    if attack.miss_chance:
        rules.append("pf1.blinded")
    answer = chance_answer(
        attack.chance, "to hit at least once" if attack.attacks > 1 else "to hit"
    )
    return Report([answer, Facts(facts), target_notes(attack)], chart, _working(attack), rules)


def _damage_note(damage: DamageRoll) -> Note:
    added = terms_text(damage.terms + damage.adjustments)
    parts = "; ".join(filter(None, [*map(roll_text, damage.rolls), added]))
    kind = "nonlethal damage" if damage.nonlethal else "damage"
    return Note(f"{damage.total} {kind}: {parts}.")


def miss_note(roll: MissRoll) -> Note:
    verdict = "so the attack misses" if roll.misses else "so the hit stands"
    text = f"Miss chance of {roll.chance}%: the d100 shows {roll.face}, {verdict}."
    return Note(text, "bad" if roll.misses else "good")


def strike_notes(strike: StrikeRoll, more: str = "", is_maneuver: bool = False) -> Blocks:
    """Yield a note for each roll that one attack made. `more` is added to the first."""
    made, missed = ("success", "failure") if is_maneuver else ("hit", "miss")
    verdict = "critical hit" if strike.critical else made if strike.hit else missed
    yield roll_note(strike.attack, verdict, strike.hit, more)
    yield strike.miss_roll and miss_note(strike.miss_roll)
    if strike.confirmation:
        yield roll_note(strike.confirmation, "yes" if strike.critical else "no")
    if strike.fumble:
        yield roll_note(strike.fumble, "yes" if strike.mishap else "no", good=not strike.mishap)
    yield strike.mishap and mishap_note(strike.mishap)
    yield strike.damage and _damage_note(strike.damage)


@view(AttackResult)
def _result(result: AttackResult) -> Report:
    headline = counted(result.hits, "attack lands", "attacks land") if result.hits else "No hit"
    damage = f"for {result.damage} damage" if result.damage else ""
    answer = Answer(headline, damage, "good" if result.hits else "bad")
    return Report(answer, working=[strike_notes(strike) for strike in result.strikes])
