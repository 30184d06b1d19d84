"""Reports on a counterspell."""

from novus_widgets.core.wording import percent, signed
from novus_widgets.nord.counterspell import Counterspell, CounterspellResult
from novus_widgets.views.blocks import Answer, Facts, Fold, Note, Text, chance_answer
from novus_widgets.views.charts import bars_chart
from novus_widgets.views.nord.parts import feat_cards, roll_note, sum_block
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import warning_notes

RULES = (
    "nord.counterspell",
    "nord.reaction-limits",
    "pf1.dc",
    "pf1.opposed",
    "pf1.naturals",
    "pf1.counterspell",
)


def _on_you(counter: Counterspell) -> Blocks:
    if text := counter.effect_compared:
        yield warning_notes(counter.warnings) or Note(text, "good")


@view(Counterspell)
def _counterspell(counter: Counterspell) -> Report:
    facts = {
        "to spend your spell and still fail": percent(counter.wasted_chance),
        "to counter in standard Pathfinder, with a readied action": percent(
            counter.standard_chance
        ),
    }
    outcomes = {
        "Not identified": 1 - counter.identify_chance,
        "Check lost": counter.wasted_chance,
        "Countered": counter.chance,
    }
    working = [
        Text(
            f"Spellcraft {signed(counter.spellcraft)} against DC {counter.identify_dc} identifies "
            f"the spell {percent(counter.identify_chance, 1)} of the time. You then win the check "
            f"against caster level {counter.enemy_caster_level} {percent(counter.win_chance, 1)} "
            f"of the time. A tie goes to the {counter.counterspell_tie}."
        ),
        sum_block("Added to your d20", counter.terms),
    ]
    return Report(
        [chance_answer(counter.chance, "to counter the spell"), Facts(facts), _on_you(counter)],
        bars_chart("How the attempt can end", "Outcome", outcomes),
        Fold("Working", working),
        [*RULES, *feat_cards(counter.improved and "improved-counterspell")],
    )


@view(CounterspellResult)
def _result(result: CounterspellResult) -> Report:
    known = roll_note(result.identification, "success" if result.slot_spent else "failure")
    if result.check is None:
        return Report(Answer("Not identified", "only your reaction is spent", "bad"), working=known)
    enemy = f"The enemy threw {result.enemy_face}, for a total of {result.enemy_total}."
    check = roll_note(result.check, "won" if result.countered else "lost", more=enemy)
    spent = "your own spell is spent"
    if result.save_penalty:
        spent += f", and your saves against this one are {result.save_penalty} lower"
    headline = "Countered" if result.countered else "Not countered"
    return Report(
        Answer(headline, spent, "good" if result.countered else "bad"), working=[known, check]
    )
