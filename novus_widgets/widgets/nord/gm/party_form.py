"""The parts of the Prepare tab in which a Nord party rests, or the GM sets a member's state."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from novus_widgets.core.fields import Whole
from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.encounter import commands, rest
from novus_widgets.nord.encounter.party import ENDS_WITH_THE_FIGHT
from novus_widgets.nord.encounter.scene import Combatant, Effect, Scene
from novus_widgets.nord.hit_points import AMOUNTS
from novus_widgets.views.blocks import Text
from novus_widgets.views.nord.party import effect_name
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Number, Toggle
from novus_widgets.widgets.fight.party_form import PartyForm
from novus_widgets.widgets.fight.rest_form import RestForm

POINTS = Whole(0, 10_000)


class NordRestForm(RestForm[Scene, Combatant]):
    def needs_rest(self, each: Combatant) -> bool:
        return rest.needs_rest(each)

    def why_no_rest(self, each: Combatant) -> str:
        return rest.why_no_rest(each)

    def gain(self, each: Combatant, nights: int) -> int:
        was, now = each.wounds, rest.after_resting(each, nights).wounds
        return max(was.damage - now.damage, was.nonlethal - now.nonlethal)

    def remarks(self, sleepers: Sequence[Combatant]) -> Content:
        unknown = (each for each in sleepers if each.sheet.hit_dice is None)
        lines = [f"{f.name}'s sheet has no level, so {f.sheet.level} is assumed." for f in unknown]
        if any(f.health == "dying" or (f.wounds.bleed and f.health != "dead") for f in self._party):
            lines.append(
                "If a Heal check or magic helps someone who is dying or bleeding, record it "
                "under “Set by hand”."
            )
        return bool(lines) and Text(" ".join(lines), quiet=True)

    @property
    def _party(self) -> Sequence[Combatant]:
        return self.scene.members


class NordPartyForm(PartyForm[Scene, Combatant]):
    def _set(self, each: Combatant, **wounds: Any) -> None:
        changes = {f"wounds.{k}": new for k, new in wounds.items() if new != each.wounds.at(k)}
        if changes:
            self.tracker.do(commands.Overrule(who=each.id, changes=changes))

    def _set_one(self, each: Combatant, name: str, new: Any) -> None:
        self._set(each, **{name: new})

    def _set_left(self, each: Combatant, full: int, left: int) -> None:
        self._set(each, damage=full - left, stable=each.wounds.stable and left < 0)

    def _set_dead(self, each: Combatant, is_dead: bool) -> None:
        self._set(each, **{"killed": True} if is_dead else dict(each.vitals.brought_back().wounds))

    def _set_effects(self, each: Combatant, effects: Sequence[Effect]) -> None:
        self.tracker.do(commands.Overrule(who=each.id, changes={"effects": tuple(effects)}))

    def fields(self, each: Combatant) -> Blocks:
        on = partial(partial, self._set_one, each)
        if full := each.sheet.hit_points:
            limits = Whole(min(-POINTS.high, each.hits), full)
            yield Number("Hit points left", each.hits, partial(self._set_left, each, full), limits)
        else:
            yield Number("Damage", each.wounds.damage, on("damage"), POINTS)
        for name, label in AMOUNTS.items():
            yield Number(label, each.wounds.at(name), on(name), POINTS)

    def extras(self, each: Combatant) -> Blocks:
        if each.health in ("dying", "stable"):
            yield Toggle("Stable", each.wounds.stable, partial(self._set_one, each, "stable"))
        yield Toggle("Dead", each.health == "dead", partial(self._set_dead, each))
        for effect in each.effects:
            others = [other for other in each.effects if other is not effect]
            yield Button(f"End {effect_name(effect)}", partial(self._set_effects, each, others))
        left_out = {*ENDS_WITH_THE_FIGHT, *(effect.name for effect in each.effects)}
        options = {key: row.name for key, row in CONDITIONS.items() if key not in left_out}

        def add(name: str) -> None:
            self._set_effects(each, [*each.effects, Effect(name=name)])

        yield Choice("Add a lasting condition", options, None, add)
