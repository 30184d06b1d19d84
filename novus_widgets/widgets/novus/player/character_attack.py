"""The attacks of My character, one after another on the same foe."""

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
from novus_widgets.views.blocks import Row, Section, Text
from novus_widgets.views.novus.character import called_out
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.live_page import Item
from novus_widgets.widgets.novus.player.character_fields import OnChange
from novus_widgets.widgets.novus.player.character_foe import foe_form
from novus_widgets.widgets.panel import Embed, Panel

if TYPE_CHECKING:
    from novus_widgets.widgets.novus.calculators.attack_play import AttackPlay


class CharacterAttack(Panel):
    """Shows the foe, a button for each weapon and the last attack, and passes changes to `on`.

    Each roll is a new attack, but real dice right after a tap on a weapon replace that tap's.
    """

    def __init__(self, on: OnChange) -> None:
        super().__init__()
        self._on = on
        self._tray = DiceTray(self._first_roll, self._rolled)
        self._tray.is_primary = False
        self._play: AttackPlay | None = None
        self._shown: LastAttack | None = None  # the attack that `_play` shows
        self._tapping: tuple[Fighter, Spot | None] | None = None
        self._tapped: Played | None = None  # what the last tap on a weapon rolled
        self._has_rolled_since = False

    def sync(self, fight: PrivateFight) -> None:
        self._fight, self._last = fight, fight.state.last_attack
        last, shown = self._last, self._shown
        if not (last and shown and last.choices.played == shown.choices.played):
            self._tray.clear()  # after Undo, it holds another attack's dice
            self._has_rolled_since = False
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

    def _strike(self, weapon: Fighter, spot: Spot | None) -> None:
        self._tapping = weapon, spot
        try:
            self._tray.roll()
        finally:
            self._tapping = None
        self._tapped = self._shown.choices.played if self._shown else None
        self._has_rolled_since = False

    @property
    def _replaces_tap(self) -> bool:
        """Whether the dice in the tray are the player's own, for the attack of the last tap."""
        last = self._last
        is_tap = last and last.choices.played == self._tapped and not self._has_rolled_since
        return bool(self._tray.is_own and is_tap) and not attacks.has_typed_hits(self._fight)

    def _next_attack(self) -> tuple[PrivateFight, LastAttack]:
        """Return the fight that the tray's dice go on from, and the attack that they are for."""
        fight, last, row = self._fight, self._last, attacks.weapon_row(self._fight)
        if self._tapping:
            weapon, spot = self._tapping
        elif last and row is not None:
            weapon, spot = fight.character.attacks[row], last.choices.aim.spot
        else:
            raise InputError("Tap a weapon first.")
        fight = attacks.take_back(fight) if self._replaces_tap else fight
        if why := fight.why_no_attack(weapon):
            raise InputError(why)
        return fight, attacks.planned(fight, weapon, spot)

    def _first_roll(self, dice: Dice) -> object:
        return play.start(attacks.question(self._next_attack()[1]), dice)

    def check_finished(self) -> None:
        """Raise an InputError if the last attack has hit, and its damage is not yet dealt."""
        if self._last and self._show(self._last).exchange.step not in ("done", "snags", "roll"):
            self._tray.clear()
            raise InputError("Finish the last attack below, or take it back with Undo.")

    def _rolled(self, _: object) -> None:
        if not self._replaces_tap:
            self.check_finished()
        played = Played(moves=(PlayedMove(step="roll", dice=tuple(self._tray.dice)),))
        fight, attack = self._next_attack()
        attack, self._has_rolled_since = attacks.with_played(attack, played), True
        self._show(attack)
        self._on(attacks.make(fight, attack))

    # The page

    def _button(self, row: int, weapon: Fighter, part: CalledShot | None, why_not: str) -> Button:
        spot = attacks.SPOTS[part] if part else None
        attack = attacks.question(planned := attacks.planned(self._fight, weapon, spot))
        odds = f" · {percent(attack.chance)}" if planned.has_target else ""
        name = _name(weapon, attack.own.is_brawling)
        text = f"{label(part) if part else name} {signed(attack.total_bonus)}{odds}"
        return Button(
            text,
            partial(self._strike, weapon, spot),
            primary=part is None,
            name=f"Called Shot with {name}: {text}" if part else "",
            reveals=True,
            disabled=why_not,
            key=f"{label(part or 'roll')} {row + 1}",
        )

    def _weapon(self, row: int, weapon: Fighter) -> Blocks:
        why_not = self._fight.why_no_attack(weapon)
        aimed = [self._button(row, weapon, part, "") for part in attacks.SPOTS if not why_not]
        plain = self._button(row, weapon, None, why_not)
        buttons = Row([plain, Section("", Row(aimed), key="Called Shots")])
        yield Section("", buttons, id=f"weapon {row}")  # so that it stays as the result moves

    def _again(self, part: CalledShot | None) -> Blocks:
        fight, row = self._fight, attacks.weapon_row(self._fight)
        if row is not None and not fight.why_no_attack(weapon := fight.character.attacks[row]):
            is_brawling = fight.validator(weapon).combat_modifiers().is_brawling
            self._tray.label = f"Roll again: {_name(weapon, is_brawling, part)}"
            yield Embed(self._tray)

    def _result(self, last: LastAttack) -> Blocks:
        shown, attack = self._show(last), attacks.question(last)
        shown.weapon = _name(last.weapon, attack.own.is_brawling, attack.called_shot)
        yield self._again(attack.called_shot)
        is_over = self._replaces_tap or not last.has_target or shown.exchange.step == "done"
        if self._tray.is_unfinished and is_over:
            return
        if last.has_target:
            yield Embed(shown)
            yield [Text(note, quiet=True) for note in _assumptions(last, attack)]
        elif roll := attacks.first_roll(last):
            yield Section(shown.weapon, called_out(attack, roll), boxed=True, key="Total")

    def compose(self) -> Blocks:
        weapons, last = self._fight.character.attacks, self._last
        last_row = attacks.weapon_row(self._fight)
        yield bool(weapons or last) and foe_form(self._fight, self._on)
        for row, weapon in enumerate(weapons):
            yield Item("attacks", weapons, row, self._weapon(row, weapon))
            yield last is not None and row == last_row and self._result(last)
        yield last is not None and last_row is None and self._result(last)


def _name(weapon: Fighter, is_brawling: bool, part: CalledShot | None = None) -> str:
    name = "Brawling" if is_brawling else weapon_name(weapon)
    return f"{name} at the {part}" if part else name


def _assumptions(last: LastAttack, attack: Attack) -> Iterator[str]:
    part = attack.called_shot
    if part is None and "armor" in last.unknown:
        yield "No AR is known, so none is taken off."
    if part and not attack.defender.at(f"{part}_armor"):
        yield f"The {part} counts as bare. Its AR is under More about the foe."
    yield from attack.assumptions
