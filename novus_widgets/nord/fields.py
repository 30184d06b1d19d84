"""The field types that Nord's questions share, including the options that a table chooses."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from novus_widgets.core.fields import Flag, Labels, Whole
from novus_widgets.core.value import Value
from novus_widgets.nord.tables import GRIPS, STANCES, TURN, RowOf

Bab = Annotated[int, Whole(0, 100), Field(title="Base attack bonus (BAB)")]
Extra = Annotated[int, Whole(-100, 100)]
SpellLevel = Annotated[int, Whole(0, 9)]
CasterLevel = Annotated[int, Whole(1, 100)]
NthAttack = Annotated[
    int,
    Whole(1, TURN["actions"]),
    Labels({n: str(n) for n in range(1, TURN["actions"] + 1)}, as_buttons=True),
]
ThreatRange = Annotated[int, Whole(2, 20), Field(title="Threatens a critical from")]
Multiplier = Annotated[int, Whole(2, 6), Field(title="Critical multiplier")]
GripId = Annotated[str, RowOf(GRIPS, "grip"), Field(title="Grip")]
StanceId = Annotated[str, RowOf(STANCES, "stance"), Field(title="Stance · Postura")]
DeniedDex = Annotated[Flag, Field(title="Denied Dexterity to AC")]

MagicTie = Annotated[
    Literal["beat", "meet"],
    Labels({"beat": "Beat the save", "meet": "Equal or beat the save"}),
    Field(title="To succeed, a magic attack has to"),
]
DodgePenaltyWhen = Annotated[
    Literal["success", "always", "failure"],
    Labels({"success": "If it succeeds", "always": "Always", "failure": "If it fails"}),
    Field(title="A dodge lowers your later AC"),
]
DefenseDeclared = Annotated[
    Literal["before", "after"],
    Labels({"before": "Before the attack roll", "after": "After seeing the roll"}),
    Field(title="Dodges and parries are declared"),
]
CounterspellTie = Annotated[
    Literal["caster", "counterspeller"],
    Labels({"caster": "The caster", "counterspeller": "The counterspeller"}),
    Field(title="A tied counterspell goes to"),
]
StanceTiming = Annotated[
    Literal["any", "first"],
    Labels({"any": "Before any attack roll", "first": "Before the first only"}),
    Field(title="A stance can be taken"),
]
ReadiedStep = Annotated[
    Literal["yes", "no"], Field(title="A readied attack takes the multiple attack penalty")
]
CombatReflexes = Annotated[
    Literal["aoo", "any", "none"],
    Labels(
        {
            "aoo": "Extra attacks of opportunity",
            "any": "Extra reactions of any kind",
            "none": "Nothing extra",
        }
    ),
    Field(title="Combat Reflexes gives"),
]
DexterityAttacks = Annotated[Flag, Field(title="Dexterity to attacks and maneuvers")]
Stances = Annotated[Flag, Field(title="Stances")]
SafeManeuvers = Annotated[Flag, Field(title="Only a failed maneuver provokes")]
MagicCriticals = Annotated[Flag, Field(title="Magic criticals")]
MagicFumbles = Annotated[Flag, Field(title="Magic fumbles")]
OPTIONAL_RULES = (
    "dexterity_attacks",
    "stances",
    "safe_maneuvers",
    "magic_criticals",
    "magic_fumbles",
)


class Options(Value):
    """The places where the rules can be read two ways and a table may choose.

    A question that depends on one has a field of the same name. The last five fields switch the
    optional rules on and off.
    """

    _stored_if_set: ClassVar[tuple[str, ...]] = OPTIONAL_RULES

    magic_tie: MagicTie = "beat"
    dodge_penalty_when: DodgePenaltyWhen = "success"
    defense_declared: DefenseDeclared = "before"
    counterspell_tie: CounterspellTie = "caster"
    stance_timing: StanceTiming = "any"
    readied_step: ReadiedStep = "yes"
    combat_reflexes: CombatReflexes = "aoo"
    dexterity_attacks: DexterityAttacks = True
    stances: Stances = True
    safe_maneuvers: SafeManeuvers = True
    magic_criticals: MagicCriticals = True
    magic_fumbles: MagicFumbles = True


def option_title(name: str) -> str:
    """Return the label of one of the `Options`."""
    return Options.model_fields[name].title or name
