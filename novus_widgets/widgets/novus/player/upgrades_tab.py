"""The play page's Improve tab: what helps the player's own character most against one foe."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.question import to_data
from novus_widgets.core.wording import capital, listed, plain
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.forecast.duel import Duel
from novus_widgets.novus.forecast.upgrades import Upgrades
from novus_widgets.novus.player.character import Character, weapon_name
from novus_widgets.novus.player.private_fight import ALL_UNKNOWN, PrivateFight
from novus_widgets.novus.player.saved import SavedCharacter
from novus_widgets.novus.player.trial_foe import NUMBERS, Trial, TrialFoe, example_foes, real_foe
from novus_widgets.storage.document import Document
from novus_widgets.views.blocks import Chips, Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import Report, report, rule_cards
from novus_widgets.widgets.both_games.play_settings import Settings
from novus_widgets.widgets.controls import Choice
from novus_widgets.widgets.costly import CostlyWork
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import About

if TYPE_CHECKING:
    from novus_widgets.widgets.novus.table.player import SeatedPlayer
    from novus_widgets.widgets.novus.table.seat import NovusSeat

OWN_FOE = "A foe that I describe"
NAMES = {
    "hits": "Hits",
    "attack_bonus": "AB",
    "base_damage": "Damage",
    "defense": "DEF",
    "armor": "AR",
    "initiative": "Initiative",
}

# Each foe of the player's fight by its label, with the numbers of it that the player knows.
SeenFoes = Mapping[str, tuple[Fighter, tuple[str, ...]]]


def _foes_at_the_table(seat: "NovusSeat") -> SeenFoes:
    """Return the foes of a seated player, from the view that every player gets."""
    view, me = seat.view, seat.absentee or seat.me
    return {
        f"{each.name} (in this fight)": (each.sheet, NUMBERS if each.id in view.known else ())
        for each in view.fighters
        if each is not me and not each.is_ally_of(me)
    }


def _private_foe(saved: SavedCharacter) -> SeenFoes:
    """Return the foe on Me, if the player has typed any of its numbers."""
    if not (saved.play and saved.play.has_foe):
        return {}
    fight = PrivateFight(saved.sheet, saved.play)
    known = tuple(name for name in ALL_UNKNOWN if name not in fight.unknown)
    return {"The foe on Me": (fight.foe.sheet, known)} if known else {}


def _numbers(fighter: Fighter, names: Sequence[str]) -> str:
    return listed([f"{NAMES[name]} {plain(fighter.at(name))}" for name in names])


class UpgradesTab:
    """Weighs a character's upgrades in a duel. Each choice is saved in `settings` under `tab`.

    At a table the character is the seat's, and otherwise the one that this browser keeps.
    """

    def __init__(
        self, settings: Document[Settings], tab: str, seated: "SeatedPlayer | None"
    ) -> None:
        self._work = CostlyWork("Work it out", "Working it out")
        self._settings, self._tab, self._seated = settings, tab, seated

    def _keep(self, trial: Trial) -> None:
        chosen = Settings(self._tab, {self._tab: to_data(trial)})
        self._settings.step(chosen.over(self._settings.value))

    def compose(self, stored: SavedCharacter, edit: Content) -> Content:
        """Return the tab. `edit` leads to the editor, for a character who lacks some numbers."""
        if self._seated and (character := self._seated.character):
            return self._weighing(character.sheet, _foes_at_the_table(self._seated.seat), edit)
        if self._seated and not stored.sheet.can_roll:
            return Note("First pick your character under Me.")
        return self._weighing(stored.sheet, _private_foe(stored), edit)

    def _weighing(self, character: Character, seen: SeenFoes, edit: Content) -> Blocks:
        if not character.attacks or None in (character.hits, character.defense):
            yield [Note("This needs your character's hits, DEF and a weapon."), edit]
            return
        trial = _trial_in(self._settings.value.parts.get(self._tab))
        weapon = min(trial.weapon, len(character.attacks) - 1)
        own = character.fighter(character.attacks[weapon])
        alike = character.fighter(character.attacks[0])  # so that another weapon meets the same foe
        foes = {OWN_FOE: TrialFoe(alike.replace(name="the foe below"))}
        foes |= {label: real_foe(alike, *each) for label, each in seen.items()} | example_foes(
            character.rules
        )
        if trial.foe not in foes:
            best_known = next((label for label, (_, known) in seen.items() if known), OWN_FOE)
            trial = Trial(weapon=weapon, foe=best_known)
        foe = foes[trial.foe]
        sheet = trial.sheet_of(foe)
        asked = Upgrades(fight=Duel(first=own, second=sheet, rules=character.rules))
        waiting = self._work.waiting(asked)
        shown = Report(waiting) if waiting else report(asked)
        yield Text(f"In a duel with {sheet.name}, both unhurt:", quiet=True)
        yield Section("", shown.answer, id="answer")
        if foe.is_real and foe.open:
            guesses = f"This rests on guesses about {sheet.name}: {_numbers(sheet, foe.open)}."
            yield Note(guesses, "warn")
        weapons = dict(enumerate(map(weapon_name, character.attacks)))
        menus = [
            Choice(
                "Against",
                {label: label for label in foes},
                trial.foe,
                lambda new: self._keep(Trial(weapon=weapon, foe=new)),
            ),
            len(weapons) > 1
            and Choice("With", weapons, weapon, lambda n: self._keep(trial.replace(weapon=n))),
        ]
        yield Row(menus)
        yield About(trial.foe, self._foe_form(trial, foe))
        mine = Text(f"{capital(own.name)} has {_numbers(own, NUMBERS)}.", quiet=True)
        yield Chips([shown.chart, mine, shown.working, rule_cards(shown.rules, asked)])

    def _foe_form(self, trial: Trial, foe: TrialFoe) -> Blocks:
        sheet = trial.sheet_of(foe)
        fields = Fields(sheet, lambda edited: self._keep(trial.describing(foe, edited)))
        yield Row([fields(n, f"Foe's {NAMES[n]}", short=NAMES[n]) for n in foe.open])
        if known := [name for name in NUMBERS if name not in foe.open]:
            yield Text(f"{capital(sheet.name)} has {_numbers(sheet, known)}.", quiet=True)
        if foe.open and (foe.is_real or trial.foe == OWN_FOE):
            yield Text("Type the foe's numbers. They start as copies of yours.", quiet=True)


def _trial_in(saved: Any) -> Trial:
    """Read the stored choices. Damaged ones are dropped, since they are quick to make again."""
    try:
        trial = Trial(**saved or {})
        trial.sheet_of(TrialFoe(Fighter()))
    except (InputError, TypeError):
        return Trial()
    return trial
