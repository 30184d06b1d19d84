"""My character's own hits and conditions, initiative and Dodge."""

from collections.abc import Callable
from functools import partial

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import label, listed, percent, plain, signed
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.events import Event
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.condition_table import Condition
from novus_widgets.novus.combat.conditions import ARMS, LEGS, cleared
from novus_widgets.novus.combat.defenses import DefenseResult
from novus_widgets.novus.encounter.rulings import CHANGE
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.player.private_fight import PrivateFight
from novus_widgets.views.blocks import Fold, Row, Section, Text
from novus_widgets.views.novus import character as views
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import shown
from novus_widgets.widgets.controls import Button, Number, setter
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.novus.condition_controls import condition_controls
from novus_widgets.widgets.novus.player.character_editor import dodge_choice
from novus_widgets.widgets.novus.player.character_fields import (
    TRACKED,
    OnChange,
    fighter_fields,
    state_fields,
    wound_fields,
)
from novus_widgets.widgets.panel import Embed, Panel

LOWEST_HITS = -10_000
NO_DEX = "Assumed, until you choose your Dex Save."
NO_SAVES = "Assumed. Add your Dex Save under Edit my character."
DEAD = "You are dead. To correct that, set Hits left under Conditions."


class CharacterStatus(Panel):
    """Shows the character's side of a private fight, and passes each change of it to `on`.

    `check_attack` raises while a hit's damage is still to be dealt, so that no round ends on one.
    """

    def __init__(self, on: OnChange, check_attack: Callable[[], object]) -> None:
        super().__init__()
        self._on, self._check_attack = on, check_attack
        self._amount = 5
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

    # Hits and conditions

    def _end_fight(self) -> None:
        self._check_attack()
        self._on(self._fight.end_fight())

    def _hits(self) -> Content:
        fight, amount = self._fight, self._amount
        if fight.character.hits is None:
            return Text("To keep your hits, DEF and AR here, edit your character.", quiet=True)
        numbers = fight.scene.book.combat
        helpless = fight.me.health == "helpless" and Text(
            f"You cannot act, and below {signed(numbers.dead_below)} hits you die. "
            f"A friend can stabilize you with First Aid at TN {numbers.stabilize_tn}."
        )
        why_no_healing = DEAD if fight.me.health == "dead" else ""
        change = Row(
            [
                Number("Damage, after armor", amount, setter(self, "_amount"), CHANGE),
                Button("Hurt", lambda: self._on(fight.hurt(amount))),
                Button("Heal", lambda: self._on(fight.healed(amount)), disabled=why_no_healing),
            ]
        )
        return [helpless, change]

    def _recover(self, row: Condition) -> None:
        self._on(self._fight.edited(cleared(row)))

    def _recoveries(self) -> Content:
        """Return a button for each condition that the character's turn or action ends."""
        me = self._fight.me
        rows = [row for row in me.active if row.ends == "turns" or row.recovery]
        buttons = [
            Button(f"No longer {row.adjective}", partial(self._recover, row)) for row in rows
        ]
        return me.fighting and bool(buttons) and Section("", Row(buttons), key="Recover")

    def _conditions(self) -> Blocks:
        fight, full = self._fight, self._fight.character.hits
        fields = fighter_fields(fight.me, lambda changes: self._on(fight.edited(changes)))
        yield full is not None and Row(fields("hits", limits=Whole(LOWEST_HITS, full)))
        yield condition_controls(fields, TRACKED, count_turns=False)
        by_turns = listed([row.name for row in TRACKED if row.ends == "turns"], "or")
        yield Text(f"Untick {by_turns} when the turn that it cost you is over.", quiet=True)
        limbs = [
            Section(label(spot), wound_fields(fields, spot).row("blows", "useless"))
            for spot in (*ARMS, *LEGS)
        ]
        yield Fold("Called Shots on my limbs", limbs)
        lasting = [row.name.lower() for row in TRACKED if row.ends == "treated"]
        keeps = f"Keeps your {listed(['hits', *lasting, 'wounded limbs'])}, and clears the rest."
        yield Row(Button("End the fight", self._end_fight, hint=keeps))

    # Initiative and Dodge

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

    @property
    def _why_no_new_dodge(self) -> str:
        """Rolling again replaces this round's Dodge, so that one must not forbid it."""
        return self._fight.edited({"dodge": None}).why_no_dodge

    def _roll_dodge(self, dice: Dice) -> DefenseResult:
        if why := self._why_no_new_dodge:
            raise InputError(why)
        return self._fight.dodge.play(dice, "the Dodge's")

    def _dodged(self, roll: DefenseResult) -> None:
        self._showing, self._rolled["Dodge"] = "Dodge", roll
        self._on(self._fight.dodged(self._trays["Dodge"].dice))

    def _round_button(self) -> Button:
        fight = self._fight
        if not fight.me.fighting:
            return Button("End the round", self._start_round, True, key="Initiative")
        rolling = fight.end_round()[0] if fight.is_in_a_round else fight
        text = f"Initiative {signed(rolling.initiative_bonus)}"
        notes = {
            "Starts the next round.": fight.is_in_a_round,
            "Yours is not given, so +0 is assumed.": fight.character.initiative is None,
        }
        hint = " ".join(note for note, applies in notes.items() if applies)
        return Button(text, self._start_round, True, reveals=True, hint=hint, key="Initiative")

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
        return Button(
            f"Dodge {signed(dodge.total_bonus)} · {percent(dodge.chance)}",
            self._trays["Dodge"].roll,
            True,
            reveals=True,
            disabled=fight.why_no_dodge,
            hint=assumed if self._is_dodge_assumed else "",
            key="Dodge",
        )

    def _round(self) -> Blocks:
        fight, (ended_on, events) = self._fight, self._round_end
        count, dodged = fight.initiative, fight.state.dodged
        named = fight.scene.book.modifiers_for("dodge-block")
        offers = state_fields(fight, self._on).offers(named, "on_dodge_block")
        yield Section("", offers, key="On a Dodge")
        yield Row([self._round_button(), self._dodge_button()])
        yield self._is_dodge_assumed and Row(self._dex_save_choice())
        if dodged and (self._showing == "Dodge" or not count):
            yield not self._why_no_new_dodge and Embed(self._trays["Dodge"], "Dodge")
            yield self._result("Dodge", shown(dodged), title="Dodge")
        elif count:
            yield Embed(self._trays["Initiative"], "Initiative")
            yield self._result("Initiative", views.initiative(count))
        yield ended_on == fight.state.scene and views.round_end(events, fight.scene)
        ending = listed([row.adjective for row in fight.me.active if row.ends == "round"])
        yield bool(fight.is_in_a_round and ending) and Text(
            f"With the next initiative you are no longer {ending}. If this is a new fight, first "
            "tap End the fight under Conditions.",
            quiet=True,
        )

    def _result(self, name: str, result: Content, title: str = "") -> Content:
        is_shown = not self._trays[name].is_unfinished
        return is_shown and Section(title, result, boxed=True, key="Result")

    def compose(self) -> Blocks:
        count = self._fight.initiative
        conditions = Fold("Conditions", self._conditions())
        own = [views.status(self._fight), self._recoveries(), self._hits(), conditions]
        yield Section("", own, boxed=True, key="Me")
        title = f"This round: initiative {plain(count.count)}" if count else "This round"
        yield Section(title, self._round(), boxed=True, key="This round")
