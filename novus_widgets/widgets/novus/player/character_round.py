"""The start of each round in a private fight, with its initiative, and the round's Dodge."""

from collections.abc import Callable

from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import listed, percent, plain, signed
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.events import Event
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.defenses import DefenseResult
from novus_widgets.novus.encounter.costs import DODGE
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.player.private_fight import PrivateFight
from novus_widgets.views.blocks import Row, Section, Text
from novus_widgets.views.novus import character as views
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import shown
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.novus.player.character_editor import dodge_choice
from novus_widgets.widgets.novus.player.character_fields import OnChange, state_fields
from novus_widgets.widgets.panel import Embed

NO_DEX = "This bonus is assumed until you choose your Dex Save."
NO_SAVES = "This bonus is assumed. Add your Dex Save under Edit my character."


class CharacterRound:
    """Shows the buttons for the next round and for a Dodge, and passes each change to `on`.

    `check_attack` raises while a hit's damage is still to be dealt, so that no round ends on one.
    """

    def __init__(self, on: OnChange, check_attack: Callable[[], object]) -> None:
        self._on, self._check_attack = on, check_attack
        self._showing = "Initiative"
        self._trays = {
            "Initiative": DiceTray(
                lambda dice: self._fight.roll_initiative(dice),
                self._rolled_initiative,
                "Roll initiative again",
            ),
            "Dodge": DiceTray(self._roll_dodge, self._dodged, "Roll the Dodge again"),
        }
        for tray in self._trays.values():
            tray.is_primary = False
        self._rolled: dict[str, object] = {}  # the stored roll that each tray's dice belong to
        # The last round's closing events, which show for as long as the scene is as they left it.
        self._round_end: tuple[Scene | None, tuple[Event, ...]] = None, ()

    def sync(self, fight: PrivateFight) -> None:
        self._fight = fight
        rolled = {"Initiative": fight.state.initiative_dice, "Dodge": fight.state.dodged}
        for name, tray in self._trays.items():
            if rolled[name] != self._rolled.get(name):  # after Undo, it holds other dice
                tray.clear()
        self._rolled = dict(rolled)

    # Initiative

    def _start_round(self) -> None:
        """End the round and roll initiative as one step, so that one Undo takes back both."""
        self._check_attack()
        before = after = self._fight
        if before.is_in_a_round or not before.me.fighting:
            after, events = before.end_round()
            self._round_end = after.state.scene, events
        if not after.me.fighting:
            self._on(after)
            return
        self._fight = after
        try:
            self._trays["Initiative"].roll()
        except InputError:
            self._fight = before
            raise

    def _rolled_initiative(self, _: object) -> None:
        self._showing, dice = "Initiative", tuple(self._trays["Initiative"].dice)
        self._rolled["Initiative"] = dice
        self._on(self._fight.changed(initiative_dice=dice))

    def _round_button(self, is_primary: bool, hint: str = "") -> Button:
        fight = self._fight
        if not fight.me.fighting:
            label = "End the round"
        elif fight.is_in_a_round:
            label = "Next round"
        else:
            label = f"Initiative {signed(fight.initiative_bonus)}"
        return Button(
            label, self._start_round, is_primary, reveals=True, hint=hint, key="Initiative"
        )

    def _what_it_does(self) -> str:
        fight = self._fight
        if not (fight.is_in_a_round and fight.me.fighting):
            return ""
        after = fight.end_round()[0]
        if not after.me.fighting:
            return f"Bleeding will leave you {after.me.health}."
        return f"You get {after.me.ap} AP, and roll initiative at {signed(after.initiative_bonus)}."

    def aftermath(self) -> Blocks:
        """Yield what the end of the last round did, and what the end of this one will take away."""
        fight, (ended_on, events) = self._fight, self._round_end
        yield ended_on == fight.state.scene and views.round_end(events, fight.scene)
        ending = listed([row.adjective for row in fight.me.active if row.ends == "round"])
        yield bool(fight.is_in_a_round and ending) and Text(
            f"When the next round starts, you are no longer {ending}. If this is a new fight, "
            "first open Conditions on Me and tap End the fight.",
            quiet=True,
        )

    # Dodge

    @property
    def _why_no_new_dodge(self) -> str:
        """Rolling again replaces this round's Dodge, so that one must not forbid it."""
        return self._fight.before_dodge.why_not(DODGE)

    def _roll_dodge(self, dice: Dice) -> DefenseResult:
        if why := self._why_no_new_dodge:
            raise InputError(why)
        return self._fight.dodge.play(dice, "the Dodge's")

    def _dodged(self, roll: DefenseResult) -> None:
        self._showing, self._rolled["Dodge"] = "Dodge", roll
        self._on(self._fight.dodged(self._trays["Dodge"].dice))

    @property
    def _is_dodge_assumed(self) -> bool:
        return bool(stats.dodge_bonus(self._fight.scene.book, self._fight.me.sheet).assumed)

    def _dex_save_choice(self) -> Content:
        fight = self._fight
        fields = Fields(fight.character, lambda new: self._on(PrivateFight(new, fight.state)))
        return dodge_choice(fields, "saves")

    def _dodge_button(self) -> Button:
        fight, dodge = self._fight, self._fight.dodge
        assumed = NO_DEX if fight.character.saves else NO_SAVES
        price = f"It takes {DODGE.cost(fight.scene.book.round)} AP."
        return Button(
            f"Dodge: roll at {signed(dodge.total_bonus)} · {percent(dodge.chance)}",
            self._trays["Dodge"].roll,
            True,
            reveals=True,
            disabled=fight.why_not(DODGE),
            hint=f"{assumed} {price}" if self._is_dodge_assumed else price,
            key="Dodge",
        )

    # The page

    def brief(self) -> Content:
        """Return one line with the button for the next round, and the count until it is used."""
        fight, count = self._fight, self._fight.initiative
        has_paid = fight.taken or fight.state.owed or fight.me.turn == "lost"
        is_spent = bool(has_paid) and all(map(fight.why_no_attack, fight.character.attacks))
        beside: Content = Text(self._what_it_does(), quiet=True)
        if count and not fight.taken:
            beside = views.initiative(count, with_dice=False)
        line = Row([self._round_button(is_primary=is_spent), beside])
        return Section("", line, key="Round")

    def in_full(self) -> Content:
        """Return the buttons for the next round and for a Dodge, with the last of their rolls."""
        count = self._fight.initiative
        title = f"This round: initiative {plain(count.count)}" if count else "This round"
        return Section(title, self._round(), boxed=True, key="This round")

    def _round(self) -> Blocks:
        fight = self._fight
        count, dodged = fight.initiative, fight.state.dodged
        named = fight.scene.book.modifiers_for("dodge-block")
        offers = state_fields(fight, self._on).offers(named, "on_dodge_block")
        assumed = " Your sheet has no initiative, so +0 is assumed." * (
            fight.character.initiative is None
        )
        hint = (self._what_it_does() + assumed).strip()
        yield Section("", offers, key="On a Dodge")
        yield Row([self._round_button(True, hint), self._dodge_button()])
        yield self._is_dodge_assumed and Row(self._dex_save_choice())
        if dodged and (self._showing == "Dodge" or not count):
            yield not self._why_no_new_dodge and Embed(self._trays["Dodge"], "Dodge")
            yield self._result("Dodge", shown(dodged), title="Dodge")
        elif count:
            yield bool(count.dice) and Embed(self._trays["Initiative"], "Initiative")
            yield self._result("Initiative", views.initiative(count))
        yield self.aftermath()

    def _result(self, name: str, result: Content, title: str = "") -> Content:
        is_shown = not self._trays[name].is_unfinished
        return is_shown and Section(title, result, boxed=True, key="Result")
