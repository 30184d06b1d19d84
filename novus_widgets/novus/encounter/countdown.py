"""What happens to conditions as a turn or a round ends."""

from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.events import ConditionEnded, DamageTaken, MarkEnded


def after_turn(draft: Draft, who: int) -> None:
    """Count one turn off each of a fighter's conditions that last a number of turns."""
    each = draft[who]
    left = {name: max(getattr(each, name) - 1, 0) for name in ("dazed", "stunned")}
    marks = [m.replace(turns=m.turns and m.turns - 1) for m in each.marks if m.turns not in (0, 1)]
    draft.change(who, marks=marks, **left)
    if each.fighting:
        draft.emit(*(ConditionEnded(who=who, condition=n) for n in left if getattr(each, n) == 1))
        draft.emit(*(MarkEnded(who=who, name=m.name) for m in each.marks if m.turns == 1))


def after_round(draft: Draft, who: int) -> None:
    """Take a fighter's bleeding, and drop the boosts whose round is over."""
    each = draft[who]
    if each.bleeding and each.health != "dead":
        left = each.hits - each.bleeding
        draft.emit(DamageTaken(who=who, damage=each.bleeding, cause="bleeding", hits_left=left))
        draft.set_hits(who, left)
    draft.change(who, boosts=tuple(boost for boost in each.boosts if boost.round > draft.round))
