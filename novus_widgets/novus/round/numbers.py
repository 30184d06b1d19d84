"""The numbers of the round in a rulebook, and its action table."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.card import Card
from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.fields import Flag, Name, Whole, Words
from novus_widgets.core.value import Value
from novus_widgets.core.wording import counted, signed
from novus_widgets.novus.ruleset.numbers import Positive, Shift

AP = Whole(0, 30)
Ap = Annotated[int, AP]
Budget = Annotated[int, Whole(1, 30)]
CancelChoice = Literal["melee", "move", "other", "defensive-spell", "counterspell", "defense"]


class Action(Value):
    """A row of the action table."""

    name: Name
    ap: Ap
    attack: Flag = False
    spell: Flag = False
    fast: Flag = False  # it can be a Fast Attack
    on_cancel: CancelChoice = "other"
    others: Shift = 0
    limbs: Literal["none", "a leg", "both legs", "an arm", "both arms"] = "none"
    rule: Name = ""
    note: Annotated[str, Words(400)] = ""
    aliases: tuple[Name, ...] = ()


class RoundNumbers(Value):
    action_points: Budget
    hasted_action_points: Budget
    spells: Ap
    fast_attack_saves: Ap
    simple_least: Ap
    simple_most: Ap
    complex_least: Ap
    complex_most: Ap
    cancel_divisor: Positive
    cancel_move: Ap
    cancel_penalty: Shift
    set_initiative: Shift
    surprise_tn: Shift
    surprise_initiative: Shift
    actions: dict[Name, Action] = Field(max_length=100)

    @model_validator(mode="after")
    def _ranges_in_order(self) -> Self:
        for kind in ("simple", "complex"):
            least, most = self.own_costs(kind)
            if most < least:
                raise InputError(f"must be at least {kind}_least, {least}.", field=f"{kind}_most")
        return self

    def own_costs(self, kind: str) -> tuple[int, int]:
        """The least and the most AP that the GM may ask for an action of this kind."""
        return {
            "simple": (self.simple_least, self.simple_most),
            "complex": (self.complex_least, self.complex_most),
        }.get(kind, (AP.low, AP.high))

    def budget(self, hasted: bool = False) -> int:
        return self.hasted_action_points if hasted else self.action_points

    def action(self, action_id: str) -> Action:
        if action_id not in self.actions:
            hint = did_you_mean(action_id, self.actions)
            raise InputError(f"{quoted(action_id)} is not in the table. {hint}", field="action")
        return self.actions[action_id]

    def cost(self, action_id: str, fast: bool = False) -> int:
        """The AP of an action in the table, as a Fast Attack if it can be one."""
        action = self.action(action_id)
        return max(action.ap - self.fast_attack_saves * (fast and action.fast), 0)

    def is_melee(self, action_id: str) -> bool:
        action = self.actions.get(action_id)
        return bool(action and action.attack and (action.fast or action.on_cancel == "melee"))

    def cancel_choices(self) -> dict[CancelChoice, str]:
        """What may replace a canceled action, in words."""
        share = "half" if self.cancel_divisor == 2 else f"1/{self.cancel_divisor} of"
        return {
            "melee": f"a melee attack at {share} your AB",
            "move": f"moving with up to {self.cancel_move} AP",
            "other": f"another action at {signed(self.cancel_penalty)}",
            "defensive-spell": "an instantaneous defensive spell",
            "counterspell": "a Counterspell",
            "defense": "a Dodge or Block",
        }

    def cards(self) -> list[Card]:
        """A card for each action that has no rule of its own."""
        return [self._card(key) for key, action in self.actions.items() if not action.rule]

    def _card(self, action_id: str) -> Card:
        action = self.actions[action_id]
        said = {
            f"It costs {action.ap} AP (Action Points).": True,
            f"As a Fast Attack it costs {self.cost(action_id, fast=True)} AP.": action.fast,
            action.note: action.note,
            f"Your other actions in this round are at {signed(action.others)}.": action.others,
            f"It counts toward the limit of {counted(self.spells, 'spell')} a round.": action.spell,
            f"It needs the use of {action.limbs}.": action.limbs != "none",
            "It takes the whole round and runs into the next.": action.ap > self.action_points,
        }
        read = {
            "The modifier applies only once, however many AP you spend on this "
            "action.": action.others,
            "Our sources do not say which limbs it needs, so we decided that.": action.limbs
            != "none",
        }
        return Card(
            id=f"action-{action_id}",
            title=f"{action.name} (action)",
            text=" ".join(sentence for sentence, applies in said.items() if applies),
            origin="combat",
            reading=" ".join(sentence for sentence, applies in read.items() if applies),
            aliases=action.aliases,
            related=("action-points", "fast-attack") if action.fast else ("action-points",),
            chapter="06-the-round",
        )
