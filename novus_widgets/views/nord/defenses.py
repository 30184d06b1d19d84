"""Reports on a dodge or a parry."""

from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import counted, decimal, percent, signed
from novus_widgets.nord.d20 import ordinal
from novus_widgets.nord.defenses import Dodge, Parry
from novus_widgets.nord.incoming_attacks import Defense, DefenseResult, Exchange
from novus_widgets.views.blocks import Answer, Facts, Fold, Note, Table, chance_answer
from novus_widgets.views.charts.distributions import counts_chart
from novus_widgets.views.nord.parts import feat_cards, roll_note, stance_cards, sum_block
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import Report, view


def _verdict(defense: Defense) -> Note:
    hits, without = defense.hits.mean, defense.unopposed_hits.mean
    change = round(hits - without, 12)
    if not change:
        return Note(
            f"This {defense.noun} changes nothing: {decimal(hits, 2)} attacks land on average."
        )
    means = (
        f"{decimal(hits, 2)} attacks land on average, against {decimal(without, 2)} with no "
        "reaction"
    )
    if change > 0:
        return Note(f"This {defense.noun} does more harm than good: {means}.", "warn")
    return Note(f"This {defense.noun} helps: {means}.", "good")


@view(Dodge, Parry)
def _defense(defense: Dodge | Parry) -> Report:
    noun, nth = defense.noun, defense.react_to
    which = f"the {ordinal(nth)} attack" if defense.attacks > 1 else "the attack"
    tried = "is tried and " if defense.defense_declared == "after" else ""
    facts = {
        "with no reaction": percent(defense.unopposed_chances[nth - 1]),
        f"that the {noun} roll {tried}succeeds": percent(defense.chance),
    }
    rows = [
        [ordinal(n).title(), signed(total(defense.enemy_terms(n))), *map(percent, chances)]
        for n, chances in enumerate(zip(defense.chances, defense.unopposed_chances, strict=True), 1)
    ]
    head = ["Attack", "Bonus", f"Lands if you {noun}", "If you do not"]
    feats = feat_cards(f"improved-{noun}")
    if isinstance(defense, Parry):
        feats += ["nord.deflect-arrows", "pf1.deflect-arrows"]
    return Report(
        [chance_answer(defense.hit_chance, f"that {which} lands"), Facts(facts), _verdict(defense)],
        counts_chart(
            "How many of the enemy's attacks land",
            "Attacks that land",
            {noun.title(): defense.hits, "No reaction": defense.unopposed_hits},
        ),
        [
            defense.attacks > 1 and Table(head, rows, marked=[nth - 1]),
            Fold(f"Your bonus to {noun}", sum_block("Added to the d20", defense.terms)),
        ],
        [f"nord.{noun}", "nord.reaction-limits", *feats, *stance_cards(defense.stance)],
    )


def _exchange(exchange: Exchange) -> Blocks:
    attack, reaction = exchange.attack, exchange.reaction
    verdict = "hit" if exchange.hit else "parried" if attack.success else "miss"
    change = exchange.ac_change
    why = f"That AC includes {signed(change)} from your reaction." if change else ""
    yield roll_note(attack, verdict, not exchange.hit, why)
    yield reaction and roll_note(reaction, "success" if reaction.success else "failure")


@view(DefenseResult)
def _result(result: DefenseResult) -> Report:
    is_unspent = not any(exchange.reaction for exchange in result.exchanges)
    answer = Answer(
        counted(result.hits, "attack lands", "attacks land") if result.hits else "No attack lands",
        "and you still have your reaction" if is_unspent else "",
        "bad" if result.hits else "good",
    )
    return Report(answer, working=[_exchange(each) for each in result.exchanges])
