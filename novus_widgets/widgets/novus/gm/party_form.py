"""The controls with which the GM sets the state of a Novus party's member."""

from functools import partial
from typing import Any, get_args

from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import plain
from novus_widgets.fight.party import by_key, key_of
from novus_widgets.novus.combat.condition_table import CONDITIONS
from novus_widgets.novus.combat.conditions import Health
from novus_widgets.novus.encounter import commands
from novus_widgets.novus.encounter.scene import HITS, Combatant, Scene
from novus_widgets.views.blocks import Row, Text
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Button, Choice, Number, Toggle
from novus_widgets.widgets.fight.party_form import PartyForm


class NovusPartyForm(PartyForm[Scene, Combatant]):
    def _set(self, each: Combatant, name: str, new: Any) -> None:
        changes = {name: new}
        if name == "health" or (name == "hits" and new > 0):
            changes["stable"] = False
        if name == "health" and new == "fighting":
            changes["hits"] = max(each.hits, 1)
        if new != each.at(name):
            self.tracker.do(commands.Overrule(who=each.id, changes=changes))

    def fields(self, each: Combatant) -> Blocks:
        on, limits = partial(partial, self._set, each), CONDITIONS["bleeding"].limits
        assert limits
        hits = Whole(HITS.low, max(each.sheet.hits, each.hits))
        yield Number("Hits left", each.hits, on("hits"), hits)
        yield Choice("Health", {word: word for word in get_args(Health)}, each.health, on("health"))
        yield Number("Bleeding", each.bleeding, on("bleeding"), limits)

    def extras(self, each: Combatant) -> Blocks:
        on = partial(partial, self._set, each)
        yield each.health == "helpless" and Toggle("Stabilized", each.stable, on("stable"))
        yield bool(each.wounds) and Button("Mend the limbs and the head", partial(on("wounds"), ()))

    def remarks(self) -> Blocks:
        """Offer to use the roster's hits left, for each member whose saved hits differ."""
        known = by_key(self.scene)
        for row in self.next_fight.rows:
            each = known.get(key_of(row))
            if each and row.hits_left not in (None, each.hits):
                left = plain(row.present_hits)
                use = partial(self._set, each, "hits", row.present_hits)
                text = (
                    f"The roster sets {each.name}'s hits left to {left}, but the number saved here "
                    "is used."
                )
                yield Row([Text(text, quiet=True), Button(f"Put {each.name} at {left}", use)])
