"""The recap of Novus fights."""

from collections.abc import Sequence

from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.recap.ledger import Ledger
from novus_widgets.novus.encounter.ledger import ledgers_of
from novus_widgets.novus.encounter.saved import FIGHT
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.roster.fighters import PARTY
from novus_widgets.views.recap.words import Terms
from novus_widgets.widgets.fight.recap import Recap


class NovusRecap(Recap):
    kind = FIGHT
    terms = Terms(hit="hit", extra="Boons", extras_done="Boons bought")
    how_it_counts = (
        "Undone steps and attacks that were taken back do not count.",
        "Damage is what got through armor, in full. Overkill is the part of it beyond the hits "
        "that the foe had left.",
        "Bleeding counts as dealt by whoever caused it, for as long as the foe is fighting.",
        "Damage to an ally is friendly fire: it counts as taken, and not as dealt.",
        "Traps and other damage from a Hurt box, and a snag's damage, count as taken, and as "
        "dealt by nobody. Healing takes nothing off.",
        "Hits that the GM overrules are a correction, and not damage. A foe who falls by a "
        "ruling is dropped by nobody.",
        "The best roll is the highest dice, before bonuses. Attacks, initiative, Dodges, Blocks, "
        "Saves and skills all count, and tie-breaks and damage dice do not.",
    )

    def ledgers_of(self, steps: Sequence[Snapshot[Scene]]) -> tuple[Ledger, Ledger]:
        run_by_gm = campaign.foes if (campaign := self.context.campaign_of("novus")) else ()
        return ledgers_of(steps, {each.name for each in run_by_gm if each.side == PARTY})


RECAP = NovusRecap
