"""The type of every question's fighters: a `Fighter`, or a `FromStats` that stays one."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

from pydantic import PlainValidator, SerializeAsAny, ValidationInfo

from novus_widgets.core.fields import Loose
from novus_widgets.core.question import check_type
from novus_widgets.core.rules_inside import rules_of
from novus_widgets.novus.combat.from_stats import FromStats
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.ruleset.rules import Rules


def under(rules: Rules | None, fighter: "AnyFighter") -> "AnyFighter":
    """Return a FromStats with its gear looked up in these rules. A Fighter is returned as it is."""
    if isinstance(fighter, FromStats) and rules not in (None, fighter.rules):
        return fighter.replace(rules=rules)
    return fighter


def all_under(rules: Rules | None, roster: Any) -> Any:
    """Return a list of fighters with each under these rules. Any other roster is left as it is."""
    is_list = type(roster) in (list, tuple)
    return [under(rules, each) for each in roster] if is_list and rules else roster


def as_fighter(fighter: "AnyFighter") -> Fighter:
    """Return the totals of a FromStats. A Fighter is returned as it is."""
    return fighter.fighter if isinstance(fighter, FromStats) else fighter


def _checked(given: object, info: ValidationInfo) -> object:
    if isinstance(given, Fighter):
        return given
    if isinstance(given, Mapping):
        return Fighter(**{str(name): part for name, part in given.items()})
    # The question's rules are validated before its fighters: its own, or its attack's.
    rules = info.data.get("rules") or rules_of(tuple(info.data.values()))
    return under(rules, check_type(given, (Fighter, FromStats)))


# A FromStats has every attribute of a Fighter, so the rules read either alike. Only `armor`
# differs, being a name there: read AR from `as_fighter(...)`.
if TYPE_CHECKING:
    AnyFighter: TypeAlias = Loose[Fighter]
else:
    AnyFighter = Annotated[Fighter | FromStats, PlainValidator(_checked), SerializeAsAny()]
