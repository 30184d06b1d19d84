"""Reports on a magic attack."""

from collections import Counter

from novus_widgets.core.modifiers import terms_text
from novus_widgets.core.wording import counted, decimal, percent, plain
from novus_widgets.nord.damage import SpellDamage
from novus_widgets.nord.magic import MagicAttack, MagicResult, TargetRoll
from novus_widgets.views.blocks import Answer, Facts, Fold, Note, Table, Text, chance_answer
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.nord.mishap import mishap_note
from novus_widgets.views.nord.parts import STANDARD, range_around, roll_note, roll_text, sum_block
from novus_widgets.views.nord.protection import protection_cards, protection_note
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import Report, view

RULES = (
    *("nord.magic-attack", "nord.static-saves", "nord.casting-ability", "nord.magic-critical"),
    *("nord.magic-fumble", "pf1.save", "pf1.spell-critical", "pf1.paladin"),
)


def _by_score(spell: MagicAttack) -> Table:
    rows = [
        [
            plain(save),
            str(targets),
            percent(spell.chance_against(save)),
            percent(spell.mishap_chance_against(save), 1),
            *([decimal(spell.damage_against(save).mean)] if spell.damage_dice else []),
        ]
        for save, targets in Counter(spell.saves).items()
    ]
    head = ["Score", "Targets", "Full effect", "Mishap", "Damage"][: len(rows[0])]
    return Table(head, rows, "For each target")


def _working(spell: MagicAttack) -> Blocks:
    rows = [
        ["Full effect", percent(spell.chance), percent(spell.standard_chance)],
        ["Critical", percent(spell.critical_chance, 1), "none"],
        ["Mishap", percent(spell.mishap_chance, 1), "none"],
    ]
    if spell.damage_dice:
        means = (decimal(damage.mean) for damage in (spell.damage, spell.standard_damage))
        rows.append([f"Mean damage of {spell.damage_dice}", *means])
    yield Table(["One target", "Nord", STANDARD], rows)
    yield bool(spell.other_saves) and _by_score(spell)
    text = (
        f"The total has to {spell.magic_tie} {plain(spell.save)}, so it must be "
        f"{plain(spell.needs(spell.save))} or more. In standard Pathfinder the same target would "
        f"roll a saving throw against DC {plain(spell.standard_dc)}."
    )
    yield Fold("Working", [sum_block("Added to the d20", spell.terms), Text(text)])


@view(MagicAttack)
def _magic_attack(spell: MagicAttack) -> Report:
    several = len(spell.saves) > 1
    facts = {"for a critical": percent(spell.critical_chance, 1)}
    if several:
        facts = {
            f"of {len(spell.saves)} targets take the full effect, on average": decimal(
                spell.affected.mean
            )
        }
    facts["for at least one mishap" if several else "for a mishap"] = percent(
        spell.any_mishap_chance, 1
    )
    note = protection_note(SpellDamage(spell.damage_dice, spell.protection))
    if note and spell.damage_dice:
        facts["damage on average"] = decimal(spell.damage.mean)
    saves = range_around(spell.save)
    series = [
        Series("Nord", saves, [spell.chance_against(save) for save in saves]),
        Series(STANDARD, saves, [spell.standard_chance_against(save) for save in saves]),
    ]
    each = f" on a target with a score of {plain(spell.save)}" if several else ""
    return Report(
        [chance_answer(spell.chance, f"for the full effect{each}"), Facts(facts), note],
        Chart(
            "The chance of the full effect",
            series,
            "Target's save score",
            marks=[(spell.save, f"Score {spell.save}")],
        ),
        _working(spell),
        [*RULES, *protection_cards(spell.protection)],
    )


def _target(target: TargetRoll) -> Blocks:
    verdict = "critical" if target.critical else "full effect" if target.success else "resisted"
    why = f" ({terms_text(target.adjustments)})" if target.adjustments else ""
    damage = "" if target.damage is None else f"The target takes {target.damage} damage{why}."
    yield roll_note(
        target.attack, "the spell goes astray" if target.replaced else verdict, more=damage
    )
    if target.confirmation:
        yield roll_note(target.confirmation, "yes" if target.critical or target.mishap else "no")
    if target.doubling:
        yield Note(f"Second damage roll: {roll_text(target.doubling)}.")
    elif target.critical:
        yield Note("One numeric effect of the spell is doubled for this target.", "good")
    yield target.mishap and mishap_note(target.mishap)


@view(MagicResult)
def _result(result: MagicResult) -> Report:
    targets, affected = result.targets, result.affected
    headline = f"{affected} of {len(targets)} affected in full"
    if len(targets) == 1:
        headline = (
            "Full effect" if affected else "Gone astray" if targets[0].replaced else "Resisted"
        )
    events = {
        "critical": sum(target.critical for target in targets),
        "mishap": sum(target.mishap is not None for target in targets),
    }
    detail = " and ".join(counted(number, name) for name, number in events.items() if number)
    return Report(
        Answer(headline, detail and f"with {detail}", "good" if affected else "bad"),
        working=[
            result.damage and Note(f"The spell's damage: {roll_text(result.damage)}."),
            map(_target, targets),
        ],
    )
