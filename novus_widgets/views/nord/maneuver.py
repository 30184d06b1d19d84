"""Reports on a combat maneuver."""

from novus_widgets.core.wording import percent, signed
from novus_widgets.nord.maneuver import Maneuver, ManeuverResult
from novus_widgets.nord.tables import ACTIONS, FEATS, MANEUVERS
from novus_widgets.views.blocks import (
    Answer,
    Columns,
    Facts,
    Fold,
    Section,
    Table,
    chance_answer,
)
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.nord.attack import miss_note
from novus_widgets.views.nord.parts import STANDARD, feat_cards, roll_note, stance_cards, sum_block
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import warning_notes

RULES = (
    *("nord.cmb", "nord.cmd", "nord.maneuver-provoke", "pf1.maneuver-roll"),
    *("pf1.cmb", "pf1.cmd", "pf1.maneuver-provoke", "pf1.improved-maneuver"),
    "pf1.grapple-choices",
)


def _all_ten(move: Maneuver) -> Table:
    rows = []
    for key, row in MANEUVERS.items():
        other, action = move.replace(maneuver=key, ranged=False, nth_attack=1), ACTIONS[key]
        at_range = "possible" if "ranged" in action.ways else "no"
        odds = percent(other.chance), percent(other.provoke_chance)
        rows.append([row.label, str(action.cost), FEATS[row.feat].label, at_range, *odds])
    head = ["Maneuver", "Cost", "Feat", "At range", "Succeeds", "Provokes"]
    return Table(head, rows, marked=[list(MANEUVERS).index(move.maneuver)], stacks=True)


def _working(move: Maneuver) -> Blocks:
    nord, standard = move.strike(), move.strike(standard=True)
    rows = [
        ["CMB · BMC", signed(nord.bonus), signed(standard.bonus)],
        ["CMD · DMC", str(nord.target), str(standard.target)],
        ["Succeeds", percent(move.chance), percent(move.standard_chance)],
        [
            "Provokes the target",
            percent(move.provoke_chance),
            percent(move.standard_provoke_chance),
        ],
    ]
    yield Table(["", "Nord", STANDARD], rows)
    yield warning_notes(move.warnings)
    sums = [
        Section(
            name, [sum_block("CMB", move.cmb_terms(rules)), sum_block("CMD", move.cmd_terms(rules))]
        )
        for name, rules in (("Nord", False), (f"{STANDARD}: first attack, no stances", True))
    ]
    yield Fold("Working", Columns(sums))
    yield Fold("All ten maneuvers, as your first attack", _all_ten(move))


@view(Maneuver)
def _maneuver(move: Maneuver) -> Report:
    facts = {
        "to provoke the target": percent(move.provoke_chance),
        "to succeed in standard Pathfinder": percent(move.standard_chance),
    }
    outcomes = ["Succeeds", "Provokes"]
    series = [
        Series("Nord", outcomes, [move.chance, move.provoke_chance], "bars"),
        Series(STANDARD, outcomes, [move.standard_chance, move.standard_provoke_chance], "bars"),
    ]
    feats = feat_cards(
        *(
            feat
            for feat in (MANEUVERS[move.maneuver].feat, "brutal-maneuvers")
            if move.attacker.has(feat) or move.target.has(feat)
        ),
        move.ranged and "ranged-maneuvers",
    )
    return Report(
        [chance_answer(move.chance, "to succeed"), Facts(facts)],
        Chart("The maneuver in Nord and in standard Pathfinder", series, "", height=220),
        _working(move),
        [*RULES, *feats, *stance_cards(move.stance), *stance_cards(move.target_stance)],
    )


@view(ManeuverResult)
def _result(result: ManeuverResult) -> Report:
    verdict = "Success" if result.success else "Failure"
    detail = "and the target may react" if result.provokes else "and the target cannot react to it"
    if result.provokes and result.success:
        detail = "but the target may react first"
    answer = Answer(verdict, detail, "good" if result.success else "bad")
    note = roll_note(result.roll, verdict.lower(), result.success)
    return Report(answer, working=[note, result.miss_roll and miss_note(result.miss_roll)])
