"""The Me and Turn tabs of a player who sits at a shared table."""

from novus_widgets.novus.encounter.visibility import rough_state
from novus_widgets.novus.player.party_member import character_of
from novus_widgets.novus.player.saved import SavedCharacter
from novus_widgets.novus.player.state import Wounds, damage_of
from novus_widgets.novus.tactics.in_a_fight import FOE_NUMBERS
from novus_widgets.views.blocks import Chips, Fold, Note, Row, Section, Text
from novus_widgets.views.novus.own_status import own_status
from novus_widgets.views.novus.table import TABLE_VIEWS
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.fight.seated import Seated
from novus_widgets.widgets.live_page import Reusable
from novus_widgets.widgets.novus.player.advice import Advice
from novus_widgets.widgets.novus.table.attack import AttackForm
from novus_widgets.widgets.novus.table.open_attack import OpenAttackForm
from novus_widgets.widgets.novus.table.prompts import NovusPrompts
from novus_widgets.widgets.novus.table.round_form import RoundForm
from novus_widgets.widgets.novus.table.seat import NovusSeat
from novus_widgets.widgets.novus.table.skills import SkillRolls
from novus_widgets.widgets.panel import Panel


class _Forms:
    """What a player has entered for one character in one fight."""

    def __init__(self, seat: NovusSeat) -> None:
        self.prompts, self.attack = NovusPrompts(seat), AttackForm(seat)
        self.open_attack, self.skills = OpenAttackForm(seat), SkillRolls(seat)
        self.advice, self.round = Advice(), RoundForm(seat)


class SeatedPlayer(Seated[NovusSeat, _Forms]):
    views = TABLE_VIEWS

    def __init__(self, panel: Panel, to_improve: Button) -> None:
        assert panel.context.table
        super().__init__(NovusSeat(panel.context.table, panel.context.device))
        self._to_improve = to_improve

    def new_forms(self) -> _Forms:
        return _Forms(self.seat)

    def look(self) -> None:
        super().look()
        if self.forms and self.forms.round.number != self.seat.scene.round:
            self.forms.round = RoundForm(self.seat)

    @property
    def character(self) -> SavedCharacter | None:
        """The seat's character with their wounds, for the calculators."""
        if self.seat.is_in_the_fight:
            scene, me = self.seat.scene, self.seat.me
        elif alone := self.seat.sitting_out:
            scene, me = alone, alone.fighters[0]
        else:
            return None
        conditions = me.conditions_in(scene.round).replace(health="fighting")
        wounds = Wounds(damage=damage_of(me), conditions=conditions)
        return SavedCharacter(sheet=character_of(me.sheet, scene.rules), play=wounds.as_state())

    def me_tab(self) -> Content:
        return self.tab("Me", self._me)

    def turn_tab(self) -> Content:
        return self.tab("Turn", self._turn)

    def status_sitting_out(self) -> Content:
        alone = self.seat.sitting_out
        return alone and [own_status(alone, alone.fighters[0].id), Row(self._to_improve)]

    def _me(self, forms: _Forms) -> Content:
        """Return the Me tab, which is drawn again only after a step that changes it."""
        seat = self.seat
        view, scene = seat.view, seat.scene
        others = [(f.id, f.name, f.side, f.health, rough_state(f)) for f in view.fighters]
        whose_turn = view if scene.up == seat.me.id else scene.up is None
        of_the_round = (scene.rules, scene.has_started, scene.round, scene.attack, whose_turn)
        own = (forms, seat.me, forms.attack.target, view.attack, self.last_result())
        return Reusable("Me", (own, others, view.known, of_the_round), self._own_part(forms))

    def _own_part(self, forms: _Forms) -> Blocks:
        seat = self.seat
        scene, me = seat.scene, seat.me
        yield self._status()
        if scene.attack and scene.attack.who == me.id:
            yield Section("", forms.open_attack.compose(), boxed=True, key="Open attack")
            return
        yield Section("", forms.attack.compose(), key="Aim")
        yield scene.up == me.id and forms.round.recoveries()
        yield self.last_result()
        yield scene.up is not None and Section("", forms.round.dodge(), key="Defend")
        yield Chips([forms.attack.options(), Fold("Skills and Saves", forms.skills.compose())])
        yield scene.up is None and Row(self._to_improve)  # not in the thick of a round

    def _status(self) -> Content:
        scene, me = self.seat.scene, self.seat.me
        return [Text(me.name, quiet=True), own_status(scene, me.id)]

    def _turn(self, forms: _Forms) -> Blocks:
        seat = self.seat
        scene, me, foe = seat.scene, seat.me, forms.attack.target
        yield self._status()
        if scene.attack and scene.attack.who == me.id:
            yield Note("Your attack is not finished. Go on with it under Me.", "warn")
            return
        yield forms.round.compose(foe)
        yield self.last_result()
        yield scene.up is not None and Text("Attacks are under Me.", quiet=True)
        if foe and me.can_act and scene.up is not None and me.turn != "done":
            unknown = () if foe.id in seat.view.known else FOE_NUMBERS
            advice = forms.advice.compose(scene, me.id, foe.id, unknown)
            yield Fold(f"Advice against {foe.name}", advice, key="Advice")
