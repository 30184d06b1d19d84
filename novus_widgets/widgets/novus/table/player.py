"""The Me and Turn tabs of a player who sits at a shared table."""

from collections.abc import Callable
from functools import lru_cache

from markupsafe import Markup

from novus_widgets.novus.encounter.visibility import FightView, rough_state
from novus_widgets.novus.player.party_member import character_of
from novus_widgets.novus.player.saved import SavedCharacter
from novus_widgets.novus.player.state import Wounds, damage_of
from novus_widgets.novus.tactics.in_a_fight import FOE_NUMBERS
from novus_widgets.views.blocks import Chips, Fold, Note, Row, Section, Text
from novus_widgets.views.novus import table as views
from novus_widgets.views.novus.own_status import own_status
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.live_page import LivePage, Reusable
from novus_widgets.widgets.novus.player.advice import Advice
from novus_widgets.widgets.novus.table.attack import AttackForm
from novus_widgets.widgets.novus.table.open_attack import OpenAttackForm
from novus_widgets.widgets.novus.table.prompts import Prompts
from novus_widgets.widgets.novus.table.round_form import RoundForm
from novus_widgets.widgets.novus.table.seat import NovusSeat
from novus_widgets.widgets.novus.table.skills import SkillRolls
from novus_widgets.widgets.panel import Panel

STEPS_SHOWN = 4


class _ByIdentity:
    """A cache's key for a view, which is quicker to tell from another than to hash."""

    def __init__(self, view: FightView) -> None:
        self.view = view

    def __hash__(self) -> int:
        return id(self.view)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.view is self.view


@lru_cache(maxsize=2)
def _order_and_events(shown: _ByIdentity) -> Markup:
    """Draw once what is the same on every phone. It has no controls."""
    return LivePage().render(
        [views.order(shown.view), views.recent_events(shown.view, STEPS_SHOWN)]
    )


class _Forms:
    """What a player has entered for one character in one fight."""

    def __init__(self, seat: NovusSeat, panel: Panel) -> None:
        self.fighter = (seat.fight_id, seat.name, seat.me.id)
        self.prompts, self.attack = Prompts(seat), AttackForm(seat)
        self.open_attack, self.skills = OpenAttackForm(seat), SkillRolls(seat)
        self.advice, self.round = Advice(panel), RoundForm(seat)


class SeatedPlayer:
    """Draws a player's part of the table. It reads the fight only through its seat's view."""

    def __init__(self, panel: Panel) -> None:
        assert panel.context.table
        self._panel, self._seat = panel, NovusSeat(panel.context.table, panel.context.device)
        self._forms: _Forms | None = None  # None while the seat has nobody in the fight

    def look(self) -> None:
        """Take in the table as it is now. Call this once before each drawing of the page."""
        seat, forms = self._seat, self._forms
        seat.look()
        if not seat.is_in_the_fight:
            self._forms = None
        elif forms is None or forms.fighter != (seat.fight_id, seat.name, seat.me.id):
            self._forms = _Forms(seat, self._panel)
        elif forms.round.number != seat.scene.round:
            forms.round = RoundForm(seat)

    @property
    def character(self) -> SavedCharacter | None:
        """The seat's character with their wounds, for the calculators."""
        if self._seat.is_in_the_fight:
            scene, me = self._seat.scene, self._seat.me
        elif alone := self._seat.sitting_out:
            scene, me = alone, alone.fighters[0]
        else:
            return None
        conditions = me.conditions_in(scene.round).replace(health="fighting")
        wounds = Wounds(damage=damage_of(me), conditions=conditions)
        return SavedCharacter(sheet=character_of(me.sheet, scene.rules), play=wounds.as_state())

    def prompts(self) -> Content:
        """Return what stands above every tab."""
        return Section("", self._forms.prompts.compose() if self._forms else None, key="Prompts")

    def news(self) -> Content:
        """Return what last happened to the character, for a tab that does not show them."""
        return self._forms is not None and self._last_result()

    def _last_result(self) -> Content:
        return Section("", views.own_result(self._seat.view, self._seat.me.id), key="Now")

    def me_tab(self) -> Content:
        return self._tab("Me", self._me)

    def turn_tab(self) -> Content:
        return self._tab("Turn", self._turn)

    def _tab(self, name: str, content: Callable[[_Forms], Content]) -> Content:
        seat = self._seat
        if seat.name is None:
            return Section("", seat.picker(), key="Seats")
        parts: Content = [
            Section("", content(self._forms) if self._forms else self._absent(), key=name),
            _order_and_events(_ByIdentity(seat.view)),
            name == "Me" and Fold("Another character", Row(seat.leave_button())),
        ]
        return Section("", parts, id="at the table")

    def _absent(self) -> Blocks:
        if alone := self._seat.sitting_out:
            [me] = alone.fighters
            yield [Text(me.name, quiet=True), own_status(alone, me.id)]
            if me.health == "dead" or self._seat.scene.is_between_fights:
                return
        yield Note(f"{self._seat.name} is not in this fight. The GM can add them.")

    def _me(self, forms: _Forms) -> Content:
        """Most of what others do changes nothing here, and eight phones redraw at every step."""
        seat = self._seat
        view, scene = seat.view, seat.scene
        others = [(f.id, f.name, f.side, f.health, rough_state(f)) for f in view.fighters]
        whose_turn = view if scene.up == seat.me.id else scene.up is None
        of_the_round = (scene.rules, scene.has_started, scene.round, scene.attack, whose_turn)
        own = (forms, seat.me, forms.attack.target, view.attack, self._last_result())
        return Reusable("Me", (own, others, view.known, of_the_round), self._own_part(forms))

    def _own_part(self, forms: _Forms) -> Blocks:
        seat = self._seat
        scene, me = seat.scene, seat.me
        yield self._status()
        if scene.attack and scene.attack.who == me.id:
            yield Section("", forms.open_attack.compose(), boxed=True, key="Open attack")
            return
        yield Section("", forms.attack.compose(), key="Aim")
        yield scene.up == me.id and forms.round.recoveries()
        yield self._last_result()
        yield scene.up is not None and Section("", forms.round.dodge(), key="Defend")
        yield Chips([forms.attack.options(), Fold("Skills and Saves", forms.skills.compose())])

    def _status(self) -> Content:
        scene, me = self._seat.scene, self._seat.me
        return [Text(me.name, quiet=True), own_status(scene, me.id)]

    def _turn(self, forms: _Forms) -> Blocks:
        seat = self._seat
        scene, me, foe = seat.scene, seat.me, forms.attack.target
        yield self._status()
        if scene.attack and scene.attack.who == me.id:
            yield Note("Your attack is not finished. Go on with it under Me.", "warn")
            return
        yield forms.round.compose(foe)
        yield self._last_result()
        yield scene.up is not None and Text("Attacks are under Me.", quiet=True)
        if foe and me.can_act and scene.up is not None and me.turn != "done":
            unknown = () if foe.id in seat.view.known else FOE_NUMBERS
            advice = forms.advice.compose(scene, me.id, foe.id, unknown)
            yield Fold(f"Advice against {foe.name}", advice, key="Advice")
