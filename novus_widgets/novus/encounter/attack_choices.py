"""The choices that make up an attack in a fight, and an attack that is not yet finished."""

from pydantic import Field

from novus_widgets.core.fields import Bonus, Flag
from novus_widgets.core.modifiers import Modifiers
from novus_widgets.core.value import Value
from novus_widgets.novus.combat.conditions import Spot, Tally
from novus_widgets.novus.combat.modifiers import Grip, Style
from novus_widgets.novus.combat.moves import Played


class AttackChoices(Value):
    """What the players choose about an attack. The rest comes from the two fighters."""

    spot: Spot | None = Field(default=None, title="Called Shot")
    fast: Flag = Field(default=False, title="Fast Attack")
    foe_blocks: Flag = Field(default=False, title="Foe blocks")
    style: Style = Field(default="weapon", title="Attack with")
    grip: Grip = Field(default="usual", title="Grip")
    loaded: Flag = Field(default=False, title="A second shot is loaded")
    extra_damage: Bonus = Field(default=0, title="GM's change to Base Damage")
    modifiers: Modifiers = ()
    defense_modifiers: Modifiers = ()  # on the foe's DEF


class OpenAttack(Value):
    """An attack that is rolled, and still waits for a choice such as its boons."""

    who: Tally
    foe: Tally
    aim: AttackChoices
    free: Flag
    played: Played
