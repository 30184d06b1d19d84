"""What is stored of a character in play: a private fight, the foes' numbers and the last roll.

These fields are the saved format. A new one needs a default that leaves older characters as they
were.
"""

from typing import Annotated

from pydantic import Field

from novus_widgets.core.fields import Bonus, Flag, Loose, Whole
from novus_widgets.core.value import Value
from novus_widgets.dice.replay import ThrownDie
from novus_widgets.nord.character import Character
from novus_widgets.nord.defenses import SizeGap
from novus_widgets.nord.encounter.attack_setup import Tally
from novus_widgets.nord.encounter.choices import Choices
from novus_widgets.nord.encounter.scene import Combatant, Count
from novus_widgets.nord.fields import CasterLevel
from novus_widgets.nord.magic import MOST_TARGETS

# The ids of the character, of whoever attacks them, and of the targets of their weapons, of their
# spells against AC and of their magic attacks. Further targets of a magic attack follow the last.
ME, ENEMY, TARGET, RAY_TARGET, MAGIC_TARGET = range(1, 6)
DEFENSE = Whole(0, 100)
Defense = Annotated[int, DEFENSE]
NO_SHEET = Character()


class Moment(Value):
    """The character's part of a scene. `me` has no sheet, since that is stored beside it."""

    me: Combatant = Combatant(id=ME, sheet=NO_SHEET, side="party")
    round: Tally = 1
    initiative: Count | None = None
    is_own_turn: Flag = True
    is_surprise_round: Flag = Field(default=False, title="Surprise round")


class Foes(Value):
    """What the player knows of the other side. A number that they do not know is None."""

    ac: Defense | None = Field(default=None, title="Target's AC")
    cmd: Defense | None = Field(default=None, title="Target's CMD")
    spell_ac: Defense | None = Field(default=None, title="Target's AC")
    saves: Loose[tuple[Defense | None, ...]] = Field(
        default=(None,), min_length=1, max_length=MOST_TARGETS
    )
    caster_level: CasterLevel = Field(default=1, title="Enemy's caster level")
    size_gap: SizeGap = 0


class Incoming(Value):
    """An attack on the character, as the GM has called it out."""

    total: Bonus | None = Field(default=None, title="Enemy's attack total")
    is_ranged: Flag = Field(default=False, title="Ranged")
    is_touch: Flag = Field(default=False, title="Touch")


class LastStep(Value):
    """The last commands as JSON text, kept with their dice so that they can be worked out again."""

    before: Moment
    commands: Loose[tuple[str, ...]] = Field(max_length=10)
    dice: Loose[tuple[ThrownDie, ...]] = Field(default=(), max_length=100_000)


class PlayState(Value):
    """Everything about a character that changes in play. `PrivateFight` reads and changes it."""

    now: Moment = Moment()
    last: LastStep | None = None
    foes: Foes = Foes()
    incoming: Incoming = Incoming()
    choices: Choices = Choices()
