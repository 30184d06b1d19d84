"""A Nord character during a fight: hit points and initiative, the turn, and the reaction."""

from collections.abc import Callable
from functools import partial
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.modifiers import terms_text, total
from novus_widgets.core.wording import capital, counted, listed, percent, plain, signed
from novus_widgets.dice.sources import Dice
from novus_widgets.nord import d20
from novus_widgets.nord.attack import AttackResult
from novus_widgets.nord.combat_state import TAKE_STANCE, Combatant, CombatState
from novus_widgets.nord.defenses import Dodge
from novus_widgets.nord.steps import Step
from novus_widgets.nord.tables import ACTIONS, GRIPS, STANCES
from novus_widgets.views.blocks import Answer, Chips, Fold, HitsBar, Note, Pips, Row, Section, Text
from novus_widgets.views.nord.parts import roll_note
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import shown
from novus_widgets.widgets.controls import Button, Choice, Number, setter
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.panel import Embed, Panel

USUAL = {"walk": "Walk", "step": "Step", "charge": "Charge", "cast-standard": "Spell"}
OTHERS = {
    f"{row.id}:{way}": Step(action=row.id, way=way)
    for row in sorted(ACTIONS.values(), key=lambda row: row.name)
    if row.group != "reaction" and row.id != TAKE_STANCE
    for way in (row.ways if row.needs_way else ("", *row.ways))
}
ShownRoll = Callable[[Dice], Content]


class InPlay(Panel):
    """`part` is "me", "turn" or "reaction". Each change is proposed to `on`."""

    def __init__(
        self, playing: Callable[[], Combatant], on: Callable[[CombatState], object]
    ) -> None:
        super().__init__()
        self._playing, self._on, self.part = playing, on, "me"
        self._amount = 5
        # The last roll, and what it was made in. The dice stay while a number is corrected.
        self._roll: ShownRoll = lambda dice: None
        self._rolled_in: tuple[Any, ...] = ()
        self._result: Content = None
        self._tray = DiceTray(lambda dice: self._roll(dice), setter(self, "_result"), "Roll again")
        self._initiative = DiceTray(lambda dice: dice.throw(d20.SIDES, "initiative"), self._start)
        self._tray.is_primary, self._tray.off = False, partial(setattr, self, "_result", None)

    @property
    def _fields(self) -> Fields[CombatState]:
        return Fields(self._playing().state, self._on)

    @property
    def _moment(self) -> tuple[Any, ...]:
        now = self._playing().state
        # A dodge's penalty spares the attack that was dodged, so it ends that result.
        spent = now.reactions_spent, now.opportunities_spent
        return self.part, now.actions, spent, now.off_balance

    def _make(self, state: CombatState, roll: ShownRoll | None) -> None:
        self._on(state)
        if roll:
            self._roll, self._rolled_in = roll, self._moment
            self._tray.roll()

    def _last_roll(self) -> Blocks:
        if self._rolled_in == self._moment:
            self._tray.play_again()
            yield [Section("", self._result, boxed=True, key="Result"), Embed(self._tray)]

    def _status(self) -> Blocks:
        now = self._playing()
        left, full = now.hit_points, now.character.hit_points
        turn, ac = now.turn, plain(total(now.ac))
        yield Row(
            [
                left is not None and full is not None and Text([HitsBar(left, full), " hp"]),
                Text(f"AC {ac}"),
                Text([Pips(max(turn.budget - turn.cost, 0), turn.budget), " actions"]),
                Text([Pips(now.reactions_left, now.character.reactions), " reaction"]),
            ]
        )

    # Me

    def _hurt(self, sign: int) -> None:
        self._fields.edit({"damage": max(self._playing().state.damage + sign * self._amount, 0)})

    def _start(self, face: int) -> None:
        """A fight begins: flat-footed, with nothing spent."""
        self._on(self._playing().state.next_turn().replace(initiative_die=face, flat_footed=True))

    def _me(self) -> Blocks:
        now = self._playing()
        who, die = now.character, now.state.initiative_die
        if who.hit_points is None:
            yield Text("To keep your hit points here, edit the character.", quiet=True)
        else:
            amount = Number(
                "Damage or healing", self._amount, setter(self, "_amount"), Whole(0, 10_000)
            )
            hurt, heal = (Button(x, partial(self._hurt, n)) for x, n in (("Hurt", 1), ("Heal", -1)))
            yield Row([amount, hurt, heal])
        self._initiative.label = f"Initiative {signed(total(who.initiative))}"
        yield Embed(self._initiative, "Initiative")
        if die is not None:
            how = f"for initiative: die {die}, {terms_text(who.initiative)}"
            yield Section("", Answer(plain(die + total(who.initiative)), how), key="Count")

    # The turn

    def _take(self, after: Combatant) -> None:
        if why := after.why_not:
            raise InputError(why)

        def roll(dice: Dice) -> Content:
            line = self._playing().last
            return line and shown(AttackResult(strikes=tuple(line.play(dice, line.step.name))))

        self._make(after.state, roll if after.last and after.last.strike else None)

    def _action(self, name: str, step: Step, weapon: int | None = None) -> Button | str:
        """Its button, or why it cannot be taken."""
        after = self._playing().after(step, weapon)
        if why := after.why_not:
            return why
        strike = after.last and after.last.strike
        odds = f" {signed(strike.bonus)} · {percent(strike.chance)}" if strike else ""
        press, key = partial(self._take, after), f"{step.action} {weapon}"
        return Button(name + odds, press, weapon is not None, reveals=True, key=key)

    def _turn(self) -> Blocks:
        now, fields = self._playing(), self._fields
        who, names = now.character, {key: row.name for key, row in STANCES.items()}
        taken = "It lasts until your next turn." if now.has_taken_stance else ""
        yield Row(
            [
                fields("stance", "Stance", names, style="buttons", disabled=taken),
                fields("target_ac"),
            ]
        )
        attack = Step(action="attack")
        found = [self._action(x.title, attack, n) for n, x in enumerate(who.weapons)]
        if len(who.natural_attacks) > 1:
            found.append(self._action("All natural weapons", Step(action="natural-attacks")))
        found += [self._action(name, Step(action=key)) for key, name in USUAL.items()]
        buttons = [each for each in found if isinstance(each, Button)]
        is_over = not buttons
        anew = Button("New turn", partial(self._on, now.state.next_turn()), is_over)
        yield Row([buttons, anew])
        yield isinstance(why := found[0], str) and Text(why, quiet=True)
        if line := now.last:
            done = listed([each.step.name.lower() for each in now.turn.lines])
            whom = listed(list(dict.fromkeys(each.text for each in line.provokes)))
            yield Text(f"This turn: {done}.", quiet=True)
            yield whom and Note(f"That provokes a reaction from {whom}.", "warn")
        yield self._last_roll()
        labels = {key: f"{step.label} ({step.price})" for key, step in OTHERS.items()}
        other = Choice(
            "Another action", labels, None, lambda key: self._take(now.after(OTHERS[key]))
        )
        yield Chips([Fold("Other actions", Row([other, fields("target_cmd")])), fields("surprise")])

    # The reaction

    def _defend(self, noun: str, dice: Dice) -> Content:
        now = self._playing()
        defense, attack = now.defense(noun), now.state.attack_total
        roll = defense.throw(dice, attack)
        ac = defense.ac_after(roll.success)
        if noun == "parry" and roll.success:
            return [Answer("Parried", "The attack misses.", "good"), roll_note(roll, "success")]
        does = "hits" if attack >= ac else "misses"
        fate = f"against that attack, so its total of {plain(attack)} {does}"
        pays = isinstance(defense, Dodge) and defense.lowers_later_ac(roll.success)
        return [
            Answer(f"AC {plain(ac)}", fate, "bad" if attack >= ac else "good"),
            roll_note(roll, "success" if roll.success else "failure"),
            Text("An attack's natural 20 still hits, and its natural 1 misses.", quiet=True),
            pays
            and not now.state.off_balance
            and Row(Button("Go off balance", self._pay_for_dodge, True)),
        ]

    def _pay_for_dodge(self) -> None:
        self._fields.edit({"off_balance": True})

    def _reaction_button(
        self, name: str, make: Callable[[], tuple[CombatState, int, ShownRoll]], key: str
    ) -> Button:
        try:
            state, bonus, roll = make()
        except InputError as error:
            return Button(name, lambda: None, disabled=capital(error.problems[0].text), key=key)
        press = partial(self._make, state, roll)
        return Button(f"{name} {signed(bonus)}", press, True, reveals=True, key=key)

    def _reaction(self) -> Blocks:
        now, fields = self._playing(), self._fields

        def defending(noun: str) -> tuple[CombatState, int, ShownRoll]:
            return now.after_reaction(), total(now.defense(noun).terms), partial(self._defend, noun)

        def striking(weapon: int) -> tuple[CombatState, int, ShownRoll]:
            def roll(dice: Dice) -> Content:
                return shown(self._playing().opportunity(weapon).play(dice))

            return now.after_reaction(True), now.opportunity(weapon).volley.strikes[0].bonus, roll

        yield fields.row("attack_total", "target_ac")
        buttons = [
            self._reaction_button(x.title(), partial(defending, x), x) for x in ("dodge", "parry")
        ]
        buttons += [
            self._reaction_button(
                f"Opportunity: {each.title}", partial(striking, n), f"Opportunity {n}"
            )
            for n, each in enumerate(now.character.weapons)
            if not GRIPS[each.grip].ranged
        ]
        reasons = {each.disabled for each in buttons}
        yield Note(reasons.pop()) if len(reasons) == 1 and "" not in reasons else Row(buttons)
        if extra := now.opportunities_left:
            yield Text(f"{counted(extra, 'extra attack')} of opportunity left.", quiet=True)
        yield self._last_roll()
        spend = Button("Spend it on something else", lambda: self._on(now.after_reaction()))
        more = Fold("More", Row([fields("size_gap"), spend]))
        yield Chips([fields("flat_footed"), fields("off_balance"), more])

    def compose(self) -> Blocks:
        yield Section("", self._status(), key="Status")
        yield {"me": self._me, "turn": self._turn, "reaction": self._reaction}[self.part]()
