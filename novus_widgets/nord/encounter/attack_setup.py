"""What a fighter chooses for an attack or a spell. The rules work out its numbers."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from novus_widgets.core.fields import Bonus, Flag, Labels, Loose, Name, Whole
from novus_widgets.core.modifiers import Modifiers
from novus_widgets.core.value import Value
from novus_widgets.nord import d20
from novus_widgets.nord.conditions import ConditionId
from novus_widgets.nord.damage import DamageText
from novus_widgets.nord.damage_entry import summed_entry
from novus_widgets.nord.fields import SpellLevel
from novus_widgets.nord.steps import Step
from novus_widgets.nord.tables import ACTIONS

Tally = Annotated[int, Whole(0, 10**7)]
Rounds = Annotated[int, Whole(1, 1000)]
Face = Annotated[int, Whole(1, d20.SIDES)]
# When an action is taken: on one's turn, or as a reaction.
Timing = Literal["turn", "opportunity", "readied"]
Save = Literal["fortitude", "reflex", "will"]
Trick = Literal["blinded", "dazzled", "entangled", "shaken", "sickened"]
AIMS = {
    "fortitude": "Fortitude · Fortaleza",
    "reflex": "Reflex · Reflejos",
    "will": "Will · Voluntad",
    "ranged-touch": "Touch AC, at range",
    "melee-touch": "Touch AC, in melee",
    "ranged": "AC, at range",
    "melee": "AC, in melee",
}
Aim = Annotated[
    Literal["fortitude", "reflex", "will", "ranged-touch", "melee-touch", "ranged", "melee"],
    Labels(AIMS),
]


class Spell(Value):
    """A spell as its caster describes it, since a sheet lists none.

    A target on whom it succeeds gets `condition` for `rounds`, or until the GM ends it.
    """

    name: Name = Field(default="", title="Spell's name")
    level: SpellLevel = Field(default=1, title="Spell level")
    against: Aim = Field(default="reflex", title="Rolled against")
    damage_dice: DamageText = Field(default="", title="Damage, such as 5d6 fire")
    on_save: Literal["half", "none"] = Field(default="half", title="Damage if the attack fails")
    condition: ConditionId | None = Field(default=None, title="Condition that it causes")
    rounds: Rounds | None = Field(default=None, title="For how many rounds")

    @model_validator(mode="before")
    @classmethod
    def _from_a_stat_block(cls, given: object) -> object:
        return summed_entry(given, "damage_dice")

    @property
    def is_against_ac(self) -> bool:
        return self.against not in ("fortitude", "reflex", "will")


class OpenAttack(Value):
    """One attack roll that has been paid for and has no result yet.

    Args:
        step: The action, with its weapon. Each of several natural weapons is an "attack".
        nth: Which Attack action of the turn it counts as, for the multiple attack penalty.
        ends_action: Whether it is its action's last roll.
        waits: Whether it stops for a reaction. With None, it does if the target is asked.
        face: The die, if it is thrown before the target decides.
        total: The total of that die, or one that was called out with no die.
    """

    who: Tally
    foe: Tally
    step: Step = Step(action="attack")
    nth: Annotated[int, Whole(1, 100)] = 1
    timing: Timing = "turn"
    modifiers: Modifiers = ()
    spell: Spell | None = None
    trick: Trick | None = None
    is_ranged: Flag = False
    is_touch: Flag = False
    is_called: Flag = False
    ends_action: Flag = True
    waits: Flag | None = None
    face: Face | None = None
    total: Bonus | None = None

    @property
    def maneuver(self) -> str:
        """The maneuver whose CMD it is rolled against, or "" if it is rolled against AC."""
        return "grapple" if self.is_escape else self.step.row.maneuver

    @property
    def is_escape(self) -> bool:
        return self.step.row is ACTIONS["escape-grapple"]


class PlainRun(Value):
    """The rest of a plain turn that has stopped for a reaction.

    Args:
        steps: The actions that whoever is up has yet to take.
        foe: Whom they are attacking.
        wanted: The foe that the GM named, if any.
        group: The ids of those whose plain turns follow.
    """

    steps: Loose[tuple[Step, ...]] = Field(default=(), max_length=20)
    foe: Tally | None = None
    wanted: Tally | None = None
    group: Loose[tuple[Tally, ...]] = Field(default=(), max_length=1000)
    stance: Literal["balanced", "offensive", "defensive"] = "balanced"
    waits: Flag | None = None
