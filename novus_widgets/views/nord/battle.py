"""The report on a simulated Nord battle, beside the same one in standard Pathfinder."""

from novus_widgets.core.wording import points
from novus_widgets.core.work import finish
from novus_widgets.fight.forecast.estimates import Forecast, difference
from novus_widgets.fight.targets import TARGETS
from novus_widgets.nord.forecast.battle import Battle
from novus_widgets.nord.tables import STANCES
from novus_widgets.views import forecast as parts
from novus_widgets.views.blocks import Fold, Items, Table, Text
from novus_widgets.views.estimates import mean_text, wins_answer
from novus_widgets.views.nord.forecast import (
    LASTING,
    LEAVES_OUT,
    rules_name,
    unused_abilities,
)
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import warning_notes


def _both_rules(nord: Forecast, standard: Forecast) -> Table:
    def column(found: Forecast) -> list[str]:
        shares = (parts.share(found, count) for count in (found.wins, found.unharmed))
        ends = [parts.share(found, found.undecided)] * bool(nord.undecided or standard.undecided)
        return [*shares, parts.rounds(found), mean_text(found.hits_lost), *ends]

    titles = [
        "The party wins",
        "Nobody in the party falls",
        "Rounds",
        "Hit points the party loses",
        "Called off",
    ]
    rows = [list(row) for row in zip(titles, column(nord), column(standard), strict=False)]
    return Table(["", "Nord", "Standard Pathfinder"], rows)


def _verdict(gain: float, margin: float) -> Text:
    if abs(gain) <= margin:
        return Text("In these fights, Nord's rules make no clear difference to who wins.")
    size = f"{points(abs(gain))}\u00a0±\u00a0{points(margin)} percentage points"
    return Text(f"Nord's rules {'raise' if gain > 0 else 'lower'} the party's chance by {size}.")


def _stances(battle: Battle) -> list[str]:
    taken = {"The party takes": battle.party_stance, "The foes take": battle.foe_stance}
    lines = [
        f"{who} the {STANCES[stance].name.lower()} stance on every turn."
        for who, stance in taken.items()
        if stance != "balanced"
    ]
    if not lines:
        return []
    if not battle.optional_rules["stances"]:
        lines = ["Stances are switched off, so in Nord nobody takes one."]
    feats = "Power Attack, Deadly Aim or Combat Expertise"
    return [
        *lines,
        f"In standard Pathfinder, whoever qualifies uses {feats} in place of the stance.",
    ]


@view(Battle)
def _battle(battle: Battle) -> Report:
    samples, lineup = finish(battle.settled_work()), battle.lineup()
    found, (nord, standard) = samples[0].forecast, samples[:: -1 if battle.standard else 1]
    beside = f"Wins in {rules_name(not battle.standard)}", battle.counterpart_by_foes()
    chart, by_count = parts.curve(battle, battle.by_foes(), beside)
    sides = ([(e.sheet.name, e.hits) for e in side] for side in (lineup.party, lineup.foes))
    party, foes = parts.falls(found, *sides)
    answer: Content = [
        wins_answer(found.share(found.wins), "fights", "the party wins"),
        warning_notes(battle.warnings_with(found)),
        unused_abilities(battle.left_out),
        _both_rules(nord.forecast, standard.forecast),
        _verdict(*difference(nord.won, standard.won)),
    ]
    model = [f"{TARGETS[battle.targets]}.", *_stances(battle), *LEAVES_OUT, LASTING]
    working = [
        party,
        Fold("The foes", foes),
        Fold("How long it takes", parts.length_chart(found)),
        Fold("Each number of foes", by_count),
        Fold("What it leaves out", Items(model)),
        parts.method(battle),
    ]
    stances = {battle.party_stance, battle.foe_stance} - {"balanced"}
    cards = [
        "nord.battle-model",
        "nord.attack-step",
        "pf1.flat-footed",
        *["nord.surprise"] * (battle.surprised != "none"),
        *(f"nord.stance-{each}" for each in sorted(stances)),
    ]
    return Report(answer, chart, working, cards)
