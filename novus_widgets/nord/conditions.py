"""Conditions such as prone and shaken. Each is a row of data/conditions.toml."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, Field

from novus_widgets.core.errors import Remark
from novus_widgets.core.fields import Loose
from novus_widgets.core.modifiers import Term
from novus_widgets.nord.tables import GRIPS, TURN, Action, NamedRow, RowOf, read_table


class Condition(NamedRow):
    """What one condition does. Each number is added to the figure that it is named for."""

    strength: int = 0  # these two change the score, and not the modifier
    dexterity: int = 0
    attacks: int = 0  # maneuvers are attacks too
    melee_attacks: int = 0
    damage: int = 0
    saves: int = 0
    checks: int = 0
    ac: int = 0
    ac_against_melee: int = 0
    ac_against_ranged: int = 0
    miss_chance: int = 0  # in percent, on the creature's own attacks
    spares_maneuver: str = ""  # the maneuver that `attacks` does not apply to
    denies_dexterity: bool = False
    has_no_dexterity: bool = False
    halves_speed: bool = False
    actions: int = TURN["actions"]  # the most that a turn has
    only_subtype: str = ""
    # Actions by id, and also "reaction", "two-handed", and "ranged" for all but crossbows.
    forbids: tuple[str, ...] = ()
    replaces: str = ""  # a milder condition, which does not add to this one
    started_by: str = ""
    ended_by: str = ""

    @property
    def card(self) -> str:
        return f"pf1.{self.id}"


CONDITIONS = read_table(Condition, "conditions")

ConditionId = Annotated[str, RowOf(CONDITIONS, "condition")]
ConditionIds = Annotated[
    Loose[tuple[ConditionId, ...]],
    Field(max_length=50),
    AfterValidator(lambda given: tuple(key for key in CONDITIONS if key in given)),
]


def in_force(ids: Iterable[str]) -> list[Condition]:
    """Return the rows of these conditions, without any that a worse one replaces."""
    rows = [CONDITIONS[key] for key in ids]
    return [row for row in rows if all(other.replaces != row.id for other in rows)]


def terms(ids: Iterable[str], *columns: str, maneuver: str = "") -> tuple[Term, ...]:
    """Return what each condition adds to a figure, which is the sum of these columns of its row."""
    rows = [row for row in in_force(ids) if not maneuver or row.spares_maneuver != maneuver]
    added = (Term(row.name, sum(getattr(row, name) for name in columns)) for row in rows)
    return tuple(term for term in added if term.value)


def most_actions(ids: Iterable[str], is_surprise_round: bool = False) -> int:
    """Return how many actions a turn has with these conditions."""
    usual = TURN["surprise_actions" if is_surprise_round else "actions"]
    return min([usual, *(row.actions for row in in_force(ids))])


def after_action(ids: Iterable[str], action: str) -> tuple[str, ...]:
    """Return the conditions once an action is taken, such as standing up."""
    begun = [row.id for row in CONDITIONS.values() if row.started_by == action]
    return tuple(dict.fromkeys(x for x in (*ids, *begun) if CONDITIONS[x].ended_by != action))


def why_not(ids: Iterable[str], action: Action, grip: str = "") -> Remark | None:
    """Return why a condition forbids an action or a reaction, or None if none does.

    `grip` is that of the weapon that the action is taken with, if it uses one.
    """
    is_reaction = action.group == "reaction"
    for row in in_force(ids):
        is_other_subtype = row.only_subtype not in ("", action.subtype) and action.cost > 0
        if not row.actions:
            what = "act"
        elif is_reaction and "reaction" in row.forbids:
            what = "react"
        elif row.denies_dexterity and action.id in ("dodge", "parry", "counterspell"):
            what = action.id
        elif action.id in row.forbids or is_other_subtype:
            what = f"take this action: {action.name}"
        elif grip == "two-handed" and grip in row.forbids:
            what = "use a weapon in two hands"
        elif "two-handed" in row.forbids and grip == "bow":
            what = "use a bow, which takes two hands"
        elif "ranged" in row.forbids and grip not in ("", "crossbow") and GRIPS[grip].ranged:
            what = "use any ranged weapon but a crossbow"
        else:
            continue
        return Remark(f"Anyone who is {row.name.lower()} cannot {what}.", row.card)
    return None
