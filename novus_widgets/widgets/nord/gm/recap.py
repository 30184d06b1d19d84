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
        for_players=(
            "Damage dealt is what was rolled, before a foe's damage reduction or resistance."
        ),
    )
    how_it_counts = (
        "Steps that were undone are left out.",
        "Damage is what got through damage reduction and resistance, and includes nonlethal "
        "damage. Overkill is the part of it beyond the hit points that the foe had left.",
        "The players' page shows the damage that they rolled instead, because the amount that "
        "got through would reveal a foe's protection.",
        "Damage to an ally is friendly fire: it counts as taken, and not as dealt.",
        "Damage from a Hurt box, bleeding, dying, a strenuous action or a mishap counts as taken, "
        "and as dealt by nobody. Healing does not lower these totals.",
        "Whoever knocks a foe out or kills it has dropped it. Nobody gets the credit if the GM "
        "makes it fall by hand, and hit points that the GM overrules are not damage.",
        "The best roll is the highest d20, before bonuses. Attacks, maneuvers, magic attacks, "
        "initiative, dodges, parries, concentration and rolls to become stable are all included. "
        "Confirmations, counterspells, tie-breaks and damage dice are not.",
    )

    def ledgers_of(self, steps: Sequence[Snapshot[Scene]]) -> tuple[Ledger, Ledger]:
        return ledgers_of(steps)


RECAP = NordRecap
