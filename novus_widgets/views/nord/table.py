"""Nord's words for what players may see of a fight."""

from collections.abc import Iterator

from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import plain
from novus_widgets.fight.visibility import UNSEEN, SeenStep
from novus_widgets.nord.character import SAVES
from novus_widgets.nord.encounter import events
from novus_widgets.nord.encounter.scene import Combatant
from novus_widgets.nord.encounter.visibility import FightView, rough_state
from novus_widgets.views.nord.fight import states
from novus_widgets.views.nord.own_result import own_result
from novus_widgets.views.nord.party import PARTY_VIEW
from novus_widgets.views.nord.short_lines import short_lines
from novus_widgets.views.page import Content
from novus_widgets.views.table import TableViews


class NordViews(TableViews[FightView]):
    party_view = PARTY_VIEW

    def in_order(self, view: FightView) -> list[Combatant]:
        return [each for each in view.scene.in_order if each.id != UNSEEN]

    def rough_state(self, each: Combatant) -> str:
        return rough_state(each)

    def details(self, view: FightView, each: Combatant) -> Iterator[str]:
        scene = view.scene
        if each.id not in view.known:  # its stand-in's hit points say nothing of how it is down
            yield ", ".join(states(scene, each)) if each.fighting else ""
            return
        yield ", ".join(states(scene, each))
        if each.visibility == "revealed" and each.side != "party":
            saves = {name.title(): scene.character(each.id).save(name) for name in SAVES}
            figures = {"AC": scene.ac(each.id), "CMD": scene.cmd(each.id), **saves}
            yield ", ".join(f"{name} {plain(total(terms))}" for name, terms in figures.items())

    def next_up(self, view: FightView) -> Combatant | None:
        """Initiative is rolled once, so after a round's last turn comes the next round's first."""
        scene = view.scene
        able = [f for f in self.in_order(view) if f.count is not None and (f.can_act or _rolls(f))]
        sits_out = scene.is_surprise_round
        waiting = (
            f for f in able if not (f.is_done or f.id == scene.up or (sits_out and f.surprised))
        )
        then = next(waiting, None) or next(iter(able), None)
        return None if then is None or then.id == scene.up else then

    def up_text(self, view: FightView) -> str:
        scene = view.scene
        if attack := scene.attack:
            who, foe = (
                "Someone" if n == UNSEEN else scene[n].name for n in (attack.who, attack.foe)
            )
            return f"{who} is attacking" + f" {foe}" * (attack.foe not in (UNSEEN, attack.who))
        if scene.up is None:
            return "Initiative is being rolled"
        return "It is the GM's turn" if scene.up == UNSEEN else f"{scene[scene.up].name} is up"

    def step_text(self, view: FightView, step: SeenStep) -> str:
        """Return a step in a few words, without what the order of acting shows anyway."""
        if isinstance(step.events[0], events.Joined) and not view.scene.has_started:
            return ""
        shown = (events.InitiativeRolled, events.TurnEnded)
        others = [each for each in step.events if not isinstance(each, shown)]
        return " ".join(short_lines(others or step.events, step.names))

    def own_result(self, view: FightView, who: int) -> Content:
        if view.scene.attack and view.scene.attack.foe == who:
            return None  # below the offer to dodge, an earlier result would pass for this one's
        found = (own_result(step.events, step.names, who) for step in view.recent)
        return next(filter(None, found), None)


TABLE_VIEWS = NordViews()


def _rolls(each: Combatant) -> bool:
    """Return whether a fighter gets a turn only to make their dying roll."""
    return each.side == "party" and each.health == "dying" and not each.wounds.bleed
