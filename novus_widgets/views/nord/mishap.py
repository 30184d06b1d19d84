"""Reports on the mishap table."""

from novus_widgets.core.wording import capital, decimal, percent
from novus_widgets.nord.mishap import Mishap, MishapResult, faces_of
from novus_widgets.nord.tables import MISHAPS
from novus_widgets.views.blocks import Answer, Facts, Note, Table, Text
from novus_widgets.views.charts.distributions import counts_chart
from novus_widgets.views.nord.parts import roll_text
from novus_widgets.views.registry import Report, view


def effect_text(result: MishapResult) -> str:
    """Return the text of what a mishap does, including the dice that it rolled."""
    row = result.row
    amount = (
        f"{capital(row.dice.unit)}: {roll_text(result.amount)}."
        if result.amount and row.dice
        else ""
    )
    return " ".join(filter(None, [row.effect, row.reading, amount]))


def mishap_note(result: MishapResult) -> Note:
    return Note(f"Mishap, die {result.face}: {result.row.label}. {effect_text(result)}", "warn")


@view(Mishap)
def _table(mishap: Mishap) -> Report:
    rows = [
        [f"{'–'.join(map(str, faces_of(key)))}: {row.label}", f"{row.effect} {row.reading}".strip()]
        for key, row in MISHAPS.items()
    ]
    figures = mishap.figures()
    facts = {"damage from an overload, on average": decimal(figures["mean_overload_damage"])}
    astray = "of mishaps change where, when or how the spell works"
    return Report(
        [Answer(percent(figures["spell_astray_chance"]), astray), Facts(facts)],
        counts_chart("An overload's damage to the caster", "Damage", {"": mishap.overload}),
        Table(
            ["Mishap, by d20", "Effect"],
            rows,
            cards=[f"nord.mishap-{key}" for key in MISHAPS],
            stacks=True,
        ),
        ["nord.mishap", "nord.magic-fumble", "pf1.stunned", "pf1.ability-damage"],
    )


@view(MishapResult)
def _result(result: MishapResult) -> Report:
    answer = Answer(result.row.label, f"die {result.face}", "warn")
    return Report(answer, working=Text(effect_text(result)))
