"""My character's own hits and conditions, initiative and Dodge."""

from collections.abc import Callable
from dataclasses import replace

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import label, percent, signed
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.conditions import ARMS, LEGS, Conditions, Spot
from novus_widgets.novus.combat.defenses import DefenseResult, Dodge
from novus_widgets.novus.encounter.rulings import CHANGE
from novus_widgets.novus.player.situation import Situation
from novus_widgets.novus.player.standing import Playing, Standing
from novus_widgets.novus.ruleset.rules import rulebook
from novus_widgets.views.blocks import Fold, Row, Section, Text
from novus_widgets.views.novus import character as told
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import shown
from novus_widgets.widgets.controls import Button, Number, Toggle, setter
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.panel import Embed, Panel

LOWEST_HITS = -10_000
NO_DEX = "Assumed. Choose your Dex Save under Edit my character."


class CharacterStatus(Panel):
    """`check_attack` raises while a hit is still to be dealt, so that no round ends on one."""

    def __init__(
        self, on: Callable[[Situation], object], check_attack: Callable[[], object]
    ) -> None:
        super().__init__()
        self._on, self._check_attack = on, check_attack
        self._amount = 5
        self._showing = "Initiative"
        self._trays = {
            "Initiative": DiceTray(
                lambda dice: self._playing.roll_initiative(dice),
                self._counted,
                "Roll initiative again",
            ),
            "Dodge": DiceTray(self._roll_dodge, self._dodged, "Roll the Dodge again"),
        }
        for tray in self._trays.values():
            tray.is_primary = False
        self._rolled: dict[str, object] = {}  # what the dice in each tray came to

    def stand_in(self, situation: Situation, playing: Playing) -> None:
        self._situation, self._playing = situation, playing
        rolled = {"Initiative": playing.standing.initiative_dice, "Dodge": playing.standing.dodged}
        for name, tray in self._trays.items():
            if rolled[name] != self._rolled.get(name):  # after Undo, it holds other dice
                tray.clear()
        self._rolled = dict(rolled)

    def _stand(self, standing: Standing) -> None:
        self._on(self._situation.with_standing(standing))

    # Hits and conditions

    def _condition(self, conditions: Conditions) -> None:
        if not conditions.disarmed:
            conditions = conditions.replace(weapon_lost=None)
        self._stand(self._playing.standing.replace(conditions=conditions))

    def _end_fight(self) -> None:
        self._check_attack()
        situation = self._situation.with_standing(self._playing.after_the_fight())
        self._on(situation.replace(swing=None, foe=None))

    def _hits(self) -> Content:
        playing, amount = self._playing, self._amount
        if playing.character.hits is None:
            return Text("To keep your hits, DEF and AR here, edit your character.", quiet=True)
        numbers = rulebook(playing.character.rules).combat
        helpless = playing.conditions.health == "helpless" and Text(
            f"You cannot act, and below {signed(numbers.dead_below)} hits you die. "
            f"A friend can stabilize you with First Aid at TN {numbers.stabilize_tn}."
        )
        change = Row(
            [
                Number("Damage, after armor", amount, setter(self, "_amount"), CHANGE),
                Button("Hurt", lambda: self._stand(playing.hurt(amount))),
                Button("Heal", lambda: self._stand(playing.healed(amount))),
            ]
        )
        return [helpless, change]

    def _hits_left(self) -> Content:
        playing, full = self._playing, self._playing.character.hits
        return full is not None and Number(
            "Hits left",
            playing.combatant.hits,
            lambda left: self._stand(playing.standing.replace(damage=full - left)),
            Whole(LOWEST_HITS, full),
        )

    def _conditions(self) -> Blocks:
        fields = Fields(self._playing.standing.conditions, self._condition)

        def for_a_turn(name: str) -> Toggle:
            is_on = bool(fields.value.at(name))
            return Toggle(label(name), is_on, lambda on: fields.edit({name: int(on)}))

        histories = [fields(name) for name in ("surprised", "prone", "disarmed")]
        yield Row([for_a_turn("dazed"), for_a_turn("stunned"), histories])
        yield Text("Untick Dazed or Stunned when the turn that it cost you is over.", quiet=True)
        yield Row(
            [self._hits_left(), fields("bleeding", "Bleeding"), fields("strain", "Pulled muscles")]
        )
        yield Fold("Called Shots on my limbs", [_limb(fields, spot) for spot in (*ARMS, *LEGS)])
        keeps = "Keeps your hits, bleeding and wounded limbs, and clears the rest."
        yield Row(Button("End the fight", self._end_fight, hint=keeps))

    # Initiative and Dodge

    @property
    def _next_round(self) -> Playing:
        playing = self._playing
        is_over = playing.standing.is_in_a_round
        return replace(playing, standing=playing.next_round()) if is_over else playing

    def _start_round(self) -> None:
        """The round's end and the new count are one step, so that one Undo takes back both."""
        self._check_attack()
        before, situation = (self._situation, self._playing), self._situation.replace(swing=None)
        if situation.foe and self._playing.standing.is_in_a_round:
            situation = situation.replace(foe__surprised=False)
        self._situation, self._playing = situation, self._next_round
        try:
            self._trays["Initiative"].roll()
        except InputError:
            self._situation, self._playing = before
            raise

    def _counted(self, _: object) -> None:
        self._showing, dice = "Initiative", tuple(self._trays["Initiative"].dice)
        self._rolled["Initiative"] = dice
        self._stand(self._playing.standing.replace(initiative_dice=dice))

    @property
    def _dodge(self) -> Dodge:
        rules = self._playing.character.rules
        return self._playing.dodge(self._situation.modifiers("dodge-block", rules))

    def _roll_dodge(self, dice: Dice) -> DefenseResult:
        playing = replace(self._playing, standing=self._playing.after_dodge(None))
        if why := playing.why_no_dodge:
            raise InputError(why)
        return self._dodge.play(dice, "the Dodge's")

    def _dodged(self, roll: DefenseResult) -> None:
        self._showing, self._rolled["Dodge"] = "Dodge", roll
        self._stand(self._playing.after_dodge(roll))

    def _round_buttons(self) -> Blocks:
        playing, book = self._playing, rulebook(self._playing.character.rules)
        text = f"Initiative {signed(total(self._next_round.actor.terms(book)))}"
        notes = {
            "Starts the next round.": playing.standing.is_in_a_round,
            "Yours is not given, so +0 is assumed.": playing.character.initiative is None,
        }
        hint = " ".join(note for note, applies in notes.items() if applies)
        yield Button(text, self._start_round, True, reveals=True, hint=hint, key="Initiative")
        dodge = self._dodge
        assumed = stats.dodge_bonus(book, playing.combatant.sheet).assumed
        yield Button(
            f"Dodge {signed(dodge.total_bonus)} · {percent(dodge.chance)}",
            self._trays["Dodge"].roll,
            True,
            reveals=True,
            disabled=playing.why_no_dodge,
            hint=assumed and NO_DEX,
            key="Dodge",
        )

    def _round(self) -> Blocks:
        count, dodged = self._playing.initiative, self._playing.standing.dodged
        named = rulebook(self._playing.character.rules).modifiers_for("dodge-block")
        offers = Fields(self._situation, self._on).offers(named, "on_dodge_block")
        yield [Section("", offers, key="On a Dodge"), Row(self._round_buttons())]
        if dodged and (self._showing == "Dodge" or not count):
            name, result = "Dodge", shown(dodged)
        elif count:
            name, result = "Initiative", told.initiative(count)
        else:
            return
        tray = self._trays[name]
        yield Embed(tray, name)
        yield not tray.is_unfinished and Section("", result, boxed=True, key="Result")

    def compose(self) -> Blocks:
        count = self._playing.initiative
        own = [told.standing(self._playing), self._hits(), Fold("Conditions", self._conditions())]
        yield Section("", own, boxed=True, key="Me")
        title = f"This round: initiative {count.count}" if count else "This round"
        yield Section(title, self._round(), boxed=True, key="This round")


def _limb(fields: Fields[Conditions], spot: Spot) -> Content:
    conditions = fields.value
    wound = Fields(conditions.wound(spot), lambda new: fields.on(conditions.with_wound(new)))
    return Section(label(spot), wound.row("blows", "useless"))
