"""What happens to conditions as a turn or a round ends."""

from novus_widgets.novus.combat.condition_table import ending
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.events import ConditionEnded, DamageTaken, MarkEnded


def after_turn(draft: Draft, who: int) -> None:
    """Count one turn off each of a fighter's conditions that last a number of turns."""
    each = draft[who]
    ended = [row.id for row in ending("turns") if getattr(each, row.id) == 1]
    marks = [m.replace(turns=m.turns and m.turns - 1) for m in each.marks if m.turns not in (0, 1)]
    draft.fighters[who] = each.after_turn().replace(marks=marks)
    if each.fighting:
        draft.emit(*(ConditionEnded(who=who, condition=id) for id in ended))
        draft.emit(*(MarkEnded(who=who, name=m.name) for m in each.marks if m.turns == 1))


def after_round(draft: Draft, who: int) -> None:
    """Take a fighter's bleeding, and end the conditions and boosts whose round is over."""
    each = draft[who]
    if each.bleeding and each.health != "dead":
        left = each.hits - each.bleeding
        draft.emit(DamageTaken(who=who, damage=each.bleeding, cause="bleeding", hits_left=left))
        draft.set_hits(who, left)
    boosts = tuple(boost for boost in each.boosts if boost.round > draft.round)
    draft.fighters[who] = draft[who].after_round().replace(boosts=boosts)
