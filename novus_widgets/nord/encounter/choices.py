"""What is filled in for a fighter's next actions. A player's own is part of the saved character."""

from typing import Literal

from pydantic import Field

from novus_widgets.core.fields import Flag
from novus_widgets.core.modifiers import Modifiers
from novus_widgets.core.value import Value
from novus_widgets.nord.counterspell import Match
from novus_widgets.nord.encounter.attack_setup import Spell
from novus_widgets.nord.fields import SpellLevel, StanceId


class SpellChoices(Value):
    spell: Spell = Spell()
    action: Literal["cast-swift", "cast-standard", "cast-full-round"] = "cast-standard"
    defensively: Flag = Field(default=False, title="Cast defensively")
    modifiers: Modifiers = ()


class CounterChoices(Value):
    spell_level: SpellLevel = Field(default=1, title="Level of the enemy's spell")
    slot_level: SpellLevel = Field(default=1, title="Level of the one you spend")
    match: Match = Field(default="same-school", title="The spell you spend is")


class Choices(Value):
    """The entries of the forms for a turn.

    Args:
        stance: The stance to take before the next attack roll, if any.
        modifiers: What the situation adds to attacks and maneuvers.
        magic: The next magic attack.
        ray: The next spell that is rolled against AC.
    """

    stance: StanceId | None = None
    modifiers: Modifiers = ()
    magic: SpellChoices = SpellChoices()
    ray: SpellChoices = SpellChoices(spell=Spell(against="ranged-touch"))
    counter: CounterChoices = CounterChoices()
    real_dice: Flag = Field(default=False, title="Use real dice")
