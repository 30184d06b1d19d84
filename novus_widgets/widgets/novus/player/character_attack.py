"""The attacks of My character, one after another on the same foe."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, get_args

from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import capital, label, listed, percent, signed
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.combat import play
from novus_widgets.novus.combat.moves import Played, PlayedMove
from novus_widgets.novus.combat.setup import CalledShot
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.player.character import weapon_name
from novus_widgets.novus.player.foe import Foe
from novus_widgets.novus.player.situation import Situation, Swing
from novus_widgets.novus.player.standing import Playing
from novus_widgets.novus.ruleset.rules import rulebook
from novus_widgets.views.blocks import Fold, Row, Section, Text
from novus_widgets.views.novus.character import called_out
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import Item
from novus_widgets.widgets.panel import Embed, Panel

if TYPE_CHECKING:
    from novus_widgets.widgets.novus.calculators.attack_play import AttackPlay

SPOTS: tuple[CalledShot, ...] = get_args(CalledShot)


class CharacterAttack(Panel):
    """Each roll is a new attack. Real dice right after a tap on a weapon replace that tap's."""

    def __init__(self, on: Callable[[Situation], object]) -> None:
        super().__init__()
        self._on = on
        self._tray = DiceTray(self._first_roll, self._rolled)
        self._tray.is_primary = False
        self._play: AttackPlay | None = None
        self._shown: Swing | None = None
        self._tapping: tuple[Fighter, CalledShot | None] | None = None
        self._tapped: Played | None = None  # what the last tap on a weapon rolled
        self._has_rolled_since = False
        self._row = 0  # of the weapon that was tapped last

    def stand_in(self, situation: Situation, playing: Playing) -> None:
        self._situation, self._playing = situation, playing
        self._last = situation.swing
        self._foe = situation.foe_of(playing.character)
        if not (self._last and self._shown and self._last.played == self._shown.played):
            self._tray.clear()  # after Undo, it holds another attack's dice
            self._has_rolled_since = False
        if self._last:
            self._show(self._last)

    def _show(self, swing: Swing) -> "AttackPlay":
        if self._play is None:
            # The boon tables load only once an attack is made.
            from novus_widgets.widgets.novus.calculators.attack_play import AttackPlay

            self._play = AttackPlay(swing.attack, practice=True, on_change=self._played)
            self._play.rolls_anew = False
        if swing != self._shown:
            self._play.correct(swing.attack, played=swing.played if swing.is_judged else Played())
            self._shown = swing
        return self._play

    def _propose(self, situation: Situation, swing: Swing) -> None:
        self._on(situation.after(swing, self._show(swing).exchange, self._playing.character))

    def _played(self) -> None:
        if self._shown and self._play:
            self._shown = self._shown.replace(played=self._play.played)
            self._propose(self._situation, self._shown)

    # Rolling

    def _strike(self, row: int, spot: CalledShot | None) -> None:
        self._tapping = self._playing.character.attacks[row], spot
        try:
            self._tray.roll()
        finally:
            self._tapping = None
        self._tapped = self._shown.played if self._shown else None
        self._has_rolled_since, self._row = False, row

    @property
    def _last_row(self) -> int | None:
        """That of the last attack's weapon, whose numbers may have been edited since."""
        last, weapons = self._last, self._playing.character.attacks
        rows = [row for row, each in enumerate(weapons) if last and each.name == last.weapon]
        return self._row if self._row in rows else next(iter(rows), None)

    @property
    def _redoes_tap(self) -> bool:
        last = self._last
        is_tap = last and last.played == self._tapped and not self._has_rolled_since
        return bool(self._tray.is_own and last and last.sets_foe and is_tap)

    @property
    def _next_swing(self) -> Swing:
        last, row = self._last, self._last_row
        if self._tapping:
            armed, spot = self._tapping
        elif last and row is not None:
            armed, spot = self._playing.character.attacks[row], last.spot
        else:
            raise InputError("Tap a weapon first.")
        if why := self._playing.why_no_attack(armed):
            raise InputError(why)
        swing = self._situation.swing_with(self._playing, armed, spot)
        return swing.replace(foe=last.foe) if last and self._redoes_tap else swing

    def _first_roll(self, dice: Dice) -> object:
        return play.start(self._next_swing.attack, dice)

    def check_finished(self) -> None:
        """Raises while the last attack has hit, and its damage is not yet dealt."""
        if self._last and self._show(self._last).exchange.step not in ("done", "snags", "roll"):
            self._tray.clear()
            raise InputError("Finish the last attack below, or take it back with Undo.")

    def _rolled(self, _: object) -> None:
        if not self._redoes_tap:
            self.check_finished()
        played = Played(moves=(PlayedMove(step="roll", dice=tuple(self._tray.dice)),))
        swing, self._has_rolled_since = self._next_swing.replace(played=played), True
        self._propose(self._situation, swing)

    # The foe

    def _face(self, foe: Foe) -> None:
        """Players often learn a foe's numbers only after they have rolled, so the dice stay."""
        before, swing = self._foe, self._last
        if foe.hits != before.hits:
            foe = foe.replace(full_hits=foe.hits)
        situation = self._situation.replace(foe=foe)
        if swing is None:
            self._on(situation)
        elif foe.standing_as(before) == foe:  # a number of its sheet was learned
            self._propose(situation, swing.replace(foe=foe.standing_as(swing.foe)))
        elif self._show(swing).exchange.step == "done":
            self._propose(situation, swing.replace(sets_foe=False))
        else:
            self._propose(situation, swing.replace(foe=foe, sets_foe=True))

    def _new_foe(self) -> None:
        self._on(self._situation.replace(foe=Foe(), swing=None, on_defense=()))

    def _foe_form(self) -> Blocks:
        foe, fields = self._foe, Fields(self._foe, self._face)
        yield Row([*map(fields, ("defense", "armor", "hits")), Button("New foe", self._new_foe)])
        if self._last and self._last.is_judged:
            hint = "A new DEF or AR corrects the last attack. For another foe, tap New foe first."
        elif foe.defense is None:
            hint = "With no DEF, an attack gives a total to call out."
        else:
            hint = "Empty the DEF if you do not know it."
        yield Text(hint, quiet=True)
        spots = [fields.row(f"{spot}_armor", f"{spot}_damage") for spot in SPOTS]
        more: Content = [fields.row("prone", "surprised"), spots, fields.row("constitution")]
        states = listed([name for name in ("prone", "surprised") if foe.at(name)])
        yield Fold("More about the foe" + (states and f", who is {states}"), more, key="The foe")
        named = rulebook(self._playing.character.rules).modifiers_for
        offers = Fields(self._situation, self._on).offers
        yield Section("Added to the foe's DEF", offers(named("defense"), "on_defense"))
        yield offers(named("attack"), "on_attack")

    # The page

    def _name(self, armed: Fighter, is_brawling: bool, spot: CalledShot | None = None) -> str:
        name = "Brawling" if is_brawling else weapon_name(armed)
        return f"{name} at the {spot}" if spot else name

    def _button(self, row: int, armed: Fighter, spot: CalledShot | None) -> Button:
        attack = self._situation.swing_with(self._playing, armed, spot).attack
        odds = "" if self._foe.defense is None else f" · {percent(attack.chance)}"
        weapon = self._name(armed, attack.own.is_brawling)
        text = f"{label(spot) if spot else weapon} {signed(attack.total_bonus)}{odds}"
        return Button(
            text,
            partial(self._strike, row, spot),
            primary=spot is None,
            name=f"Called Shot with {weapon}: {text}" if spot else "",
            reveals=True,
            disabled=self._playing.why_no_attack(armed),
            key=f"{label(spot or 'roll')} {row + 1}",
        )

    def _weapon(self, row: int, armed: Fighter) -> Blocks:
        plain = self._button(row, armed, None)
        aimed = [self._button(row, armed, spot) for spot in SPOTS if not plain.disabled]
        buttons = Row([plain, Section("", Row(aimed), key="Called Shots")])
        yield Section("", buttons, id=f"weapon {row}")  # so that it stays as the result moves

    def _again(self, last: Swing) -> Blocks:
        row, playing = self._last_row, self._playing
        if row is not None and not playing.why_no_attack(armed := playing.character.attacks[row]):
            name = self._name(armed, playing.conditions.disarmed, last.spot)
            self._tray.label = f"Roll again: {name}"
            yield Embed(self._tray)

    def _result(self, last: Swing) -> Blocks:
        shown, attack = self._show(last), last.attack
        shown.weapon = self._name(Fighter(name=last.weapon), attack.own.is_brawling, last.spot)
        yield self._again(last)
        is_over = self._redoes_tap or not last.is_judged or shown.exchange.step == "done"
        if self._tray.is_unfinished and is_over:
            return
        if last.is_judged:
            yield Embed(shown)
            yield [Text(capital(note), quiet=True) for note in _assumed(last)]
        elif roll := last.roll:
            yield Section(shown.weapon, called_out(attack, roll), boxed=True, key="Total")

    def compose(self) -> Blocks:
        weapons, last, last_row = self._playing.character.attacks, self._last, self._last_row
        yield bool(weapons or last) and self._foe_form()
        for row, armed in enumerate(weapons):
            yield Item("attacks", weapons, row, self._weapon(row, armed))
            yield last is not None and row == last_row and self._result(last)
        yield last is not None and last_row is None and self._result(last)


def _assumed(swing: Swing) -> Iterator[str]:
    if swing.spot is None and swing.foe.armor is None:
        yield "No AR is known, so none is taken off."
    if swing.spot and not swing.foe.at(f"{swing.spot}_armor"):
        yield f"The {swing.spot} counts as bare. Its AR is under More about the foe."
    yield from swing.attack.assumptions
