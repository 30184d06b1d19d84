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
        "Damage is everything that got through armor. Overkill is the part of it that went beyond "
        "the hits that the foe had left.",
        "Bleeding counts as dealt by whoever caused it, for as long as the foe is fighting.",
        "Damage to an ally is friendly fire: it counts as taken, and not as dealt.",
        "Damage from a Hurt box, such as a trap's, and damage from a snag count as taken, but "
        "nobody gets credit for dealing them. Healing does not lower the damage taken.",
        "When the GM overrules a fighter's hits, that is a correction and not damage. If a ruling "
        "makes a foe fall, nobody gets credit for it.",
        "The best roll is the one with the highest dice, before bonuses. It can be an attack, "
        "initiative, a Dodge, a Block, a Save or a skill roll, but not a tie-break or a damage "
        "die.",
    )

    def ledgers_of(self, steps: Sequence[Snapshot[Scene]]) -> tuple[Ledger, Ledger]:
        run_by_gm = campaign.foes if (campaign := self.context.campaign_of("novus")) else ()
        return ledgers_of(steps, {each.name for each in run_by_gm if each.side == PARTY})


RECAP = NovusRecap
