"""Everything that can be asked of a Nord fight. `fight.commands.apply` carries a command out.

`who`, `foe` and `foes` are fighters' ids. A player may send a `FighterCommand` for their own
fighter, unless it sets one of its `for_the_gm` fields. All other commands are the GM's.
"""

from novus_widgets.nord.encounter.commands.acting import (
    Act,
    Action,
    Attack,
    Cast,
    Ready,
    Release,
    Wield,
)
from novus_widgets.nord.encounter.commands.base import Command, FighterCommand
from novus_widgets.nord.encounter.commands.by_the_gm import (
    ChangeOptions,
    ChangeParty,
    EndFight,
    Heal,
    Hurt,
    HurtBoxEntry,
    Join,
    Overrule,
    Remove,
    Rest,
    SetCondition,
    SetTargets,
    SetVisibility,
)
from novus_widgets.nord.encounter.commands.order import (
    ActNow,
    CallForInitiative,
    Delay,
    EndTurn,
    GiveTurn,
    PlainTurn,
    RollInitiative,
    SetSurprised,
    StartFight,
)
from novus_widgets.nord.encounter.commands.reacting import CalledAttack, Counter, GoOn, React

__all__ = [
    "Act",
    "ActNow",
    "Action",
    "Attack",
    "CallForInitiative",
    "CalledAttack",
    "Cast",
    "ChangeOptions",
    "ChangeParty",
    "Command",
    "Counter",
    "Delay",
    "EndFight",
    "EndTurn",
    "FighterCommand",
    "GiveTurn",
    "GoOn",
    "Heal",
    "Hurt",
    "HurtBoxEntry",
    "Join",
    "Overrule",
    "PlainTurn",
    "React",
    "Ready",
    "Release",
    "Remove",
    "Rest",
    "RollInitiative",
    "SetCondition",
    "SetSurprised",
    "SetTargets",
    "SetVisibility",
    "StartFight",
    "Wield",
]
