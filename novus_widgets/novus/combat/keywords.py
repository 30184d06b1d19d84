"""The keywords, such as `dazed` and `foe_prone`, that stand for parts of a question's conditions.

A question stores conditions only in its fields `conditions` and `foe_conditions`.
"""

from collections.abc import Callable, Iterable
from typing import Any

from novus_widgets.core.aliases import Alias
from novus_widgets.core.fields import BONUS, Whole
from novus_widgets.novus.combat.condition_table import CONDITIONS, Condition
from novus_widgets.novus.combat.conditions import ARM_IN_USE, NOW, Boost, Conditions

AMOUNT = Whole(0, 1000)


def _keyword(row: Condition, field: str, title: str, who: str) -> Alias:
    """Return the keyword for a row. For a number of turns it is a switch, and True is one turn."""
    shown_as: Callable[[int], int] = int if row.most else bool
    stored_as: Callable[[int], int] = int if row.limits else bool
    return Alias(
        field,
        title,
        f"{row.title}, for the {who}." if row.most else f"Whether the {who} is {row.adjective}.",
        read=lambda owner: shown_as(getattr(getattr(owner, field), row.id)),
        write=lambda owner, new: getattr(owner, field).replace(**{row.id: stored_as(new)}),
        limits=row.limits if row.most else None,
    )


def own_keywords(who: str, rows: Iterable[Condition] = CONDITIONS.values()) -> dict[str, Alias]:
    """Return a keyword for each row, for a question about one fighter, whom help calls `who`."""
    return {
        row.id: _keyword(row, "conditions", row.title if row.most else row.name, who)
        for row in rows
    }


def both_sides_keywords() -> dict[str, Alias]:
    """Return two keywords for each row: the attacker's, and the foe's, which starts with foe_."""
    own, foes = {}, {}
    for row in CONDITIONS.values():
        own_title = row.title if row.most else f"Attacker is {row.adjective}"
        foe_title = f"Foe's {row.title.lower()}" if row.most else f"Foe is {row.adjective}"
        own[row.id] = _keyword(row, "conditions", own_title, "attacker")
        foes[f"foe_{row.id}"] = _keyword(row, "foe_conditions", foe_title, "foe")
    return own | foes


def moved_to_defense(field: str, title: str, check: Callable[[Any], None] | None = None) -> Alias:
    """Return the keyword for the AB that the fighter of `field` has moved to DEF."""
    return Alias(
        field,
        title,
        f"{title}.",
        read=lambda owner: getattr(owner, field).to_defense,
        write=lambda owner, moved: getattr(owner, field).replace(to_defense=moved),
        limits=AMOUNT,
        check=check,
    )


# The keywords below are for what a fighter has done or suffered, which is no row of the table.

CANCELED = Alias(
    "conditions",
    "In place of a canceled action",
    "Whether the attack replaces a canceled action.",
    read=lambda attack: attack.conditions.cancel_at is not None,
    write=lambda attack, is_on: attack.conditions.replace(cancel_at=0 if is_on else None),
)


def _with_run(attack: Any, has_run: bool) -> Conditions:
    conditions: Conditions = attack.conditions
    others = [each for each in conditions.actions if each != "run"]
    return conditions.replace(actions=[*others, "run"] if has_run else others)


RUNNING = Alias(
    "conditions",
    "Ran this round",
    "Whether the one who rolls ran this round.",
    read=lambda attack: "run" in attack.conditions.actions,
    write=_with_run,
)


def _latest_boost(attack: Any) -> int:
    boosts = attack.conditions.boosts_on("attack")
    return boosts[-1].amount if boosts else 0


def _with_boosts(conditions: Conditions, earlier: list[Boost], amount: int) -> Conditions:
    """Return the conditions with these boosts on this round's attacks, and then a new one."""
    others = [each for each in conditions.boosts if (each.on, each.round) != ("attack", NOW)]
    latest = Boost(name="Attack Boost", on="attack", amount=amount, round=NOW)
    # A boost of 0 is kept after earlier ones, or the keyword would go on to read one of those.
    return conditions.replace(boosts=[*others, *earlier, latest] if amount or earlier else others)


BOOST = Alias(
    "conditions",
    "Attack Boost",
    "What the latest Attack Boost adds to this roll.",
    read=_latest_boost,
    write=lambda attack, amount: _with_boosts(
        attack.conditions, attack.conditions.boosts_on("attack")[:-1], amount
    ),
    add=lambda attack, amount: _with_boosts(
        attack.conditions, attack.conditions.boosts_on("attack"), amount
    ),
    limits=BONUS,
)


def _with_limb_wounds(attack: Any, blows: int) -> Conditions:
    conditions: Conditions = attack.conditions
    cleared = conditions.with_wound(conditions.wound(attack.own.arms[0]).replace(blows=0))
    return cleared.with_wound(cleared.wound(ARM_IN_USE).replace(blows=blows))


LIMB_WOUNDS = Alias(
    "conditions",
    "Called Shots taken on the limb in use",
    "The Called Shots that have hit the arm in use, whichever arm that is.",
    read=lambda attack: attack.conditions.blows_on((attack.own.arms[0], ARM_IN_USE)),
    write=_with_limb_wounds,
    limits=AMOUNT,
)
