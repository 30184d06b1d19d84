"""The play page's Me tab: hits, AP and conditions, and a button for each roll."""

from collections.abc import Callable
from functools import partial

from novus_widgets.core.wording import percent, signed
from novus_widgets.novus.check import TN, Check, Roll, Save
from novus_widgets.novus.player import attacks
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.private_fight import PrivateFight
from novus_widgets.novus.player.saved import SavedCharacter, personal_query, write_character
from novus_widgets.novus.player.state import PlayState, switches
from novus_widgets.novus.ruleset.house_rows import Modified
from novus_widgets.novus.ruleset.rules import Rules, rulebook
from novus_widgets.views.blocks import Fold, Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Number, setter
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.live_page import Item
from novus_widgets.widgets.novus.calculators.roll_builder import RollBuilder
from novus_widgets.widgets.novus.player.character_attack import CharacterAttack
from novus_widgets.widgets.novus.player.character_editor import character_form
from novus_widgets.widgets.novus.player.character_fields import state_fields
from novus_widgets.widgets.novus.player.character_round import CharacterRound
from novus_widgets.widgets.novus.player.character_status import CharacterStatus
from novus_widgets.widgets.novus.rules_choice import RulesChoice
from novus_widgets.widgets.panel import Panel
from novus_widgets.widgets.share import Share
from novus_widgets.widgets.storage_notices import browser_limits

ABOUT_THE_LINK = (
    "This link brings your character back on any phone or computer, with their wounds as they are "
    "now. Keep it in your notes, and make a new one after a change."
)
# By the character's field: the title, what is rolled, and its name in the fields of `PlayState`.
LISTS: dict[str, tuple[str, type[Roll], Modified]] = {
    "skills": ("Skills", Check, "skill"),
    "saves": ("Saves", Save, "save"),
}
NEAR_A_RESULT = 6  # buttons; any more would push the first off a phone's screen


class CharacterSheet(Panel):
    """Shows a stored character, and makes each edit and each step of play a step of it.

    `who_are_you` returns the menu of the campaign's party. The Turn tab plays the same `fight`.
    """

    def __init__(
        self,
        character: HistoryControls[SavedCharacter],
        who_are_you: Callable[[], Content],
        to_improve: Button,
    ) -> None:
        super().__init__()
        self._character, self._who_are_you = character, who_are_you
        self._to_improve = to_improve
        self.is_editing = not self.character.can_roll
        self._builders: dict[str, RollBuilder] = {}  # for the last roll from each list
        self._tapped: dict[str, int] = {}  # its place in that list
        self._attack = CharacterAttack(self.step)
        self.status = CharacterStatus(self.step, self._attack.check_finished)
        self.round = CharacterRound(self.step, self._attack.check_finished)
        self._rules_choice = RulesChoice(self, follows=False)
        self._share = Share("Personal link")
        self._name = self.character.name
        self.sync()

    @property
    def character(self) -> Character:
        return self._character.document.value.sheet

    def sync(self) -> None:
        """Show the document's present value. Call this after every change of the document."""
        state = self._character.document.value.play or PlayState()
        self.fight = PrivateFight(self.character, state)
        self._attack.sync(self.fight)
        self.status.sync(self.fight)
        self.round.sync(self.fight)
        if self._name != self.character.name:
            self._name, self._builders = self.character.name, {}
        for listed_in, builder in list(self._builders.items()):
            name, bonus = builder.value.name, builder.value.bonus
            bonuses = [each.bonus for each in self.character.at(listed_in) if each.name == name]
            if bonuses:  # it may have been edited since
                builder.ask(self._asked(listed_in, name, bonus if bonus in bonuses else bonuses[0]))
            else:
                del self._builders[listed_in]

    def step(self, fight: PrivateFight) -> None:
        self._character.document.step(SavedCharacter(sheet=fight.character, play=fight.state))

    def use_rules(self, rules: Rules) -> None:
        self._edit(self.character.replace(rules=rules))

    def _edit(self, character: Character) -> None:
        write_character(character)  # refuses one that is too large for a personal link
        self.step(attacks.edit_character(self.fight, character))

    def undo_redo(self, is_editing: bool = False) -> Blocks:
        """Yield Undo and Redo. Their labels warn when the step is not of the sort on screen."""
        history = self._character.document.history

        def about(after: SavedCharacter) -> str:
            at = next(at for at, step in enumerate(history.steps) if at and step.value is after)
            if history.steps[at - 1].value.sheet == after.sheet:
                return "in play" if is_editing else ""
            return "" if is_editing else "the edit"

        return self._character.undo_redo(about=about)

    # Skills and Saves

    def _tn(self, listed_in: str) -> int:
        numbers = rulebook(self.character.rules).rolls
        usual = numbers.base_tn if listed_in == "skills" else numbers.save_tn
        tn: int | None = self.fight.state.at(f"{LISTS[listed_in][2]}_tn")
        return usual if tn is None else tn

    def _asked(self, listed_in: str, name: str, bonus: int) -> Roll:
        hindrances = self.fight.skill_modifiers if listed_in == "skills" else ()
        (_, made, what), rules, tn = LISTS[listed_in], self.character.rules, self._tn(listed_in)
        modifiers = (*hindrances, *self.fight.state.modifiers(what, rules))
        return made(name=name, bonus=bonus, tn=tn, modifiers=modifiers, rules=rules)

    def _roll(self, listed_in: str, index: int, roll: Roll) -> None:
        if listed_in not in self._builders:
            self._builders[listed_in] = RollBuilder()
            self._builders[listed_in].tray.is_primary = False
        self._tapped[listed_in], self._builders[listed_in].value = index, roll
        self._builders[listed_in].tray.roll()

    def _button(self, listed_in: str, index: int) -> Content:
        entries = self.character.at(listed_in)
        roll = self._asked(listed_in, entries[index].name, entries[index].bonus)
        name = roll.name or LISTS[listed_in][0][:-1]
        button = Button(
            f"{name} {signed(roll.total_bonus)} · {percent(roll.chance)}",
            partial(self._roll, listed_in, index, roll),
            primary=True,
            repeats=True,
            reveals=True,
            key=f"Roll {index + 1}",
        )
        return Item(listed_in, entries, index, button)

    def _rolls(self, listed_in: str) -> Blocks:
        title, _, what = LISTS[listed_in]
        count, builder = len(self.character.at(listed_in)), self._builders.get(listed_in)
        fields = state_fields(self.fight, self.step)
        tn = Number("TN", self._tn(listed_in), lambda new: fields.edit({f"{what}_tn": new}), TN)
        if listed_in == "skills" and (why := self.fight.why_no_action):
            yield Note(why, "warn")
            return
        yield fields.offers(rulebook(self.character.rules).modifiers_for(what), switches(what))
        for first in range(0, count, NEAR_A_RESULT):
            near = range(first, min(first + NEAR_A_RESULT, count))
            row = Row([not first and tn, [self._button(listed_in, index) for index in near]])
            yield Section("", row, id=f"from {first}")  # so that it stays as the result moves
            if builder is not None and min(self._tapped[listed_in], count - 1) in near:
                builder.tray.label = f"Roll again: {builder.value.name or title[:-1]}"
                yield [Text(builder.value.describe(), quiet=True), builder.rolling()]

    # The page

    def _editor(self) -> Blocks:
        yield self._who_are_you()
        yield character_form(Fields(self.character, self._edit))
        label = "Done" if self.character.can_roll else "Not now"
        done = Button(
            label, partial(setter(self, "is_editing"), False), True, reveals=True, key="Done"
        )
        yield Row([done, self.undo_redo(is_editing=True)])
        yield Row(self._character.earlier("Earlier characters"))

    def _table(self) -> Blocks:
        character = self.character
        yield Section("", [self.status.summary(), self.status.hurting()], key="Me")
        yield self.round.brief()
        # These come after the weapons, which must stay on a phone's first screen.
        between: Content = [self.status.recovering(), self.round.aftermath()]
        attack = self._attack
        yield Section("", [attack.weapons(), between, attack.foe_and_result()], key="Attacks")
        yield Fold("Conditions", self.status.conditions())
        for listed_in, (title, *_) in LISTS.items():
            yield bool(character.at(listed_in)) and Section(
                title, self._rolls(listed_in), boxed=True
            )
        modifier = state_fields(self.fight, self.step)(
            "modifier", hint="It does not apply to initiative."
        )
        edit = Button("Edit my character", partial(setter(self, "is_editing"), True))
        yield Row([modifier, edit, self._to_improve])
        yield self._who_are_you()

    def compose(self) -> Blocks:
        character = self.character
        yield self._editor() if self.is_editing else self._table()
        kept = f"This browser keeps your character. {browser_limits(self.context.host)}"
        yield Text(f"{kept} To be safe, keep a personal link in your notes.", quiet=True)
        rules = self._rules_choice.controls(character.rules, self.use_rules)
        yield Row([rules, self._share.button()])
        if self._share.is_open:
            yield self._share.box(personal_query(self._character.document.record), ABOUT_THE_LINK)
        yield not self.is_editing and Row(self.undo_redo())
