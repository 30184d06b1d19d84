"""A character's attacks in a private fight, one after another on the same foe."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import label, percent, signed
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.combat import play
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.conditions import Spot
from novus_widgets.novus.combat.moves import Played, PlayedMove
from novus_widgets.novus.combat.setup import CalledShot
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.player import attacks
from novus_widgets.novus.player.character import weapon_name
from novus_widgets.novus.player.private_fight import PrivateFight
from novus_widgets.novus.player.state import LastAttack
from novus_widgets.novus.round.steps import Step
from novus_widgets.views.blocks import Fold, Row, Section, Text
from novus_widgets.views.novus.character import called_out
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.live_page import Item
from novus_widgets.widgets.novus.player.action_list import recoveries
from novus_widgets.widgets.novus.player.character_fields import OnChange
from novus_widgets.widgets.novus.player.character_foe import foe_details, foe_numbers
from novus_widgets.widgets.panel import Embed

if TYPE_CHECKING:
    from novus_widgets.widgets.novus.calculators.attack_play import AttackPlay

WEAPONS_IN_VIEW = 3  # with more, the first weapon and its result would not fit a phone's screen


class CharacterAttack:
    """Shows a button for each weapon, the foe and the last attack, and passes changes to `on`.

    A tap on a weapon makes a new attack. Dice from the tray below replace those of the last one.
    """

    def __init__(self, on: OnChange) -> None:
        self._on = on
        self._tray = DiceTray(self._first_roll, self._rolled, "Replace this roll")
        self._tray.is_primary = False
        self._play: AttackPlay | None = None
        self._shown: LastAttack | None = None  # the attack that `_play` shows
        self._tapped: tuple[PrivateFight, LastAttack] | None = None  # while a tap is rolled

    def sync(self, fight: PrivateFight) -> None:
        self._fight, self._last = fight, fight.state.last_attack
        last, shown = self._last, self._shown
        if not (last and shown and last.choices.played == shown.choices.played):
            self._tray.clear()  # after Undo, it holds another attack's dice
        if last:
            self._show(last)

    def _show(self, attack: LastAttack) -> "AttackPlay":
        if self._play is None:
            # The boon tables load only once an attack is made.
            from novus_widgets.widgets.novus.calculators.attack_play import AttackPlay

            self._play = AttackPlay(attacks.question(attack), practice=True, on_change=self._played)
            self._play.rolls_anew = False
        if attack != self._shown:
            played = attack.choices.played if attack.has_target else Played()
            self._play.correct(attacks.question(attack), played=played)
            self._shown = attack
        return self._play

    def _played(self) -> None:
        if self._shown and self._play:
            self._shown = attacks.with_played(self._shown, self._play.played)
            self._on(attacks.correct(self._fight, self._shown))

    # Rolling

    def _strike(self, row: int, spot: Spot | None) -> None:
        self.check_finished()
        fight = self._fight.holding(row)
        self._tapped = fight, attacks.planned(fight, fight.character.attacks[row], spot)
        try:
            self._tray.roll()
        finally:
            self._tapped = None

    @property
    def _rolling(self) -> LastAttack:
        """The attack that the tray's dice are for."""
        if attack := self._tapped[1] if self._tapped else self._last:
            return attack
        raise InputError("Tap a weapon first.")

    def _first_roll(self, dice: Dice) -> object:
        return play.start(attacks.question(self._rolling), dice)

    def check_finished(self) -> None:
        """Raise an InputError if the last attack has hit, and its damage is not yet dealt."""
        if self._last and self._show(self._last).exchange.step not in ("done", "snags", "roll"):
            raise InputError("Finish the last attack on Me, or take it back with Undo.")

    def _rolled(self, _: object) -> None:
        played = Played(moves=(PlayedMove(step="roll", dice=tuple(self._tray.dice)),))
        self._show(attack := attacks.with_played(self._rolling, played))
        if self._tapped:
            self._on(attacks.make(self._tapped[0], attack))
        else:
            self._on(attacks.correct(self._fight, attack))

    # The page

    def _button(self, row: int, weapon: Fighter, part: CalledShot | None, why_not: str) -> Button:
        spot = attacks.SPOTS[part] if part else None
        attack = attacks.question(planned := attacks.planned(self._fight, weapon, spot))
        odds = f" · {percent(attack.chance)}" if planned.has_target else ""
        name = _name(weapon, attack.own.is_brawling, is_fast=attack.fast)
        is_forced = attack.fast and not (part or self._fight.state.fast)
        text = f"{label(part) if part else name} {signed(attack.total_bonus)}{odds}"
        return Button(
            text,
            partial(self._strike, row, spot),
            primary=part is None,
            name=f"Called Shot with {name}: {text}" if part else "",
            reveals=True,
            disabled=why_not,
            hint="Only a Fast Attack still fits." if is_forced else "",
            key=f"{label(part or 'roll')} {row + 1}",
        )

    def _weapon(self, row: int, weapon: Fighter) -> Blocks:
        why_not = self._fight.why_no_attack(weapon)
        aimed = [self._button(row, weapon, part, "") for part in attacks.SPOTS if not why_not]
        plain = self._button(row, weapon, None, why_not)
        buttons = Row([plain, Section("", Row(aimed), key="Called Shots"), self._loading(row)])
        yield Section("", buttons, id=f"weapon {row}")

    def _loading(self, row: int) -> Blocks:
        """Yield the button that loads a weapon, if it needs that and the round has room."""
        fight = self._fight
        validator = fight.validator(fight.character.attacks[row])

        def load(step: Step) -> None:
            self._on(fight.holding(row).take(step))

        for step in recoveries(validator):
            if step.action in validator.loading and not validator.refusal(step):
                yield Button(step.label(validator.numbers), partial(load, step))

    def _result(self, last: LastAttack) -> Blocks:
        shown, attack = self._show(last), attacks.question(last)
        shown.weapon = _name(last.weapon, attack.own.is_brawling, attack.called_shot, attack.fast)
        yield Embed(self._tray)
        if self._tray.is_unfinished:
            return
        if last.has_target:
            yield Embed(shown)
            yield [Text(note, quiet=True) for note in _assumptions(last, attack)]
        elif roll := attacks.first_roll(last):
            yield Section(shown.weapon, called_out(attack, roll), boxed=True, key="Total")

    def weapons(self) -> Blocks:
        """Yield a row of buttons for each weapon."""
        weapons = self._fight.character.attacks
        rows = [Item("attacks", weapons, n, self._weapon(n, w)) for n, w in enumerate(weapons)]
        yield rows[:WEAPONS_IN_VIEW]
        yield Fold("More weapons", rows[WEAPONS_IN_VIEW:])

    def foe_and_result(self) -> Blocks:
        """Yield the foe's numbers, the last attack, and what else is known of the foe."""
        if self._fight.character.attacks or self._last:
            yield foe_numbers(self._fight, self._on)
            yield self._last is not None and self._result(self._last)
            yield foe_details(self._fight, self._on)


def _name(
    weapon: Fighter, is_brawling: bool, part: CalledShot | None = None, is_fast: bool = False
) -> str:
    name = "Brawling" if is_brawling else weapon_name(weapon)
    return name + (f" at the {part}" if part else "") + (", fast" if is_fast else "")


def _assumptions(last: LastAttack, attack: Attack) -> Iterator[str]:
    part = attack.called_shot
    if part is None and "armor" in last.unknown:
        yield "No AR is known, so none is taken off."
    if part and not attack.defender.at(f"{part}_armor"):
        yield f"The {part} counts as bare. You can set its AR under More about the foe."
    yield from attack.assumptions
