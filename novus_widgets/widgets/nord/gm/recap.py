"""The recap of Nord fights."""

from collections.abc import Sequence

from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.recap.ledger import Ledger
from novus_widgets.nord.encounter.ledger import ledgers_of
from novus_widgets.nord.encounter.saved import FIGHT
from novus_widgets.nord.encounter.scene import Scene
from novus_widgets.views.recap.words import Terms
from novus_widgets.widgets.fight.recap import Recap


class NordRecap(Recap):
    kind = FIGHT
    terms = Terms(
        hit="hit point",
        extra="Criticals",
        extras_done="Critical hits",
        for_players="Damage dealt is what was rolled, before anything that a foe shrugged off.",
    )
    how_it_counts = (
        "Undone steps do not count.",
        "Damage is what got through damage reduction and resistance, nonlethal damage too. "
        "Overkill is the part of it beyond the hit points that the foe had left.",
        "The players' page has the damage that they rolled instead, since what got through would "
        "tell them of a foe's protection.",
        "Damage to an ally is friendly fire: it counts as taken, and not as dealt.",
        "Damage from a Hurt box, bleeding, dying, a strenuous action or a mishap counts as taken, "
        "and as dealt by nobody. Healing takes nothing off.",
        "A foe is dropped by whoever makes it unconscious or dead. One that falls by a ruling is "
        "dropped by nobody, and hit points that the GM overrules are not damage.",
        "The best roll is the highest d20, before bonuses. Attacks, maneuvers, magic attacks, "
        "initiative, dodges, parries, concentration and rolls to become stable all count. "
        "Confirmations, counterspells, tie-breaks and damage dice do not.",
    )

    def ledgers_of(self, steps: Sequence[Snapshot[Scene]]) -> tuple[Ledger, Ledger]:
        return ledgers_of(steps)


RECAP = NordRecap
