"""Initiative, which is rolled once. A tie goes to the higher modifier, and then to a new roll."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import total
from novus_widgets.dice.distribution import Ints
from novus_widgets.dice.sources import Dice
from novus_widgets.fight import ties
from novus_widgets.fight.names import stem_of
from novus_widgets.nord import d20
from novus_widgets.nord.encounter import events
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.scene import Combatant, Scene

Group = Sequence[int]  # the ids of fighters who share one roll
MODIFIERS_SPAN = 1000  # more than any two modifiers differ by


def _modifier(scene: Scene, who: int) -> int:
    return total(scene.character(who).initiative)


def are_alike(scene: Scene, first: Combatant, second: Combatant) -> bool:
    """Return whether two foes are of one kind, as Orc and Orc 2 are."""
    is_same_kind = stem_of(first.name) == stem_of(second.name)
    is_as_quick = _modifier(scene, first.id) == _modifier(scene, second.id)
    return first.side == second.side == "foes" and is_same_kind and is_as_quick


def _grouped(scene: Scene, ids: Iterable[int], together: bool) -> list[list[int]]:
    groups: list[list[int]] = []
    for each in map(scene.__getitem__, ids):
        for group in groups if together else ():
            if are_alike(scene, each, first := scene[group[0]]) and each.count == first.count:
                group.append(each.id)
                break
        else:
            groups.append([each.id])
    return groups


def call_for(draft: Draft) -> None:
    """Start the fight. Everyone is flat-footed until their first turn."""
    if not draft.has_started:
        draft.has_started = True
        for who in draft.fighters:
            draft.change(who, flat_footed=True)


def roll(draft: Draft, group: Group, dice: Dice, called: int | None = None) -> None:
    """Give fighters one count, which is rolled unless it was `called` out."""
    terms, face = draft.scene.character(group[0]).initiative, None
    if called is None:
        face = dice.throw(d20.SIDES, f"{draft[group[0]].name}'s initiative")
        called = face + total(terms)
    for who in group:
        draft.change(who, count=called)
        rolled = terms if face else ()
        draft.emit(events.InitiativeRolled(who=who, count=called, face=face, terms=rolled))


def roll_own(draft: Draft, who: int, dice: Dice, called: int | None) -> None:
    if draft.up is not None or (draft[who].count is not None and called is None):
        raise InputError(f"{draft[who].name} has initiative already. It is rolled only once.")
    roll(draft, [who], dice, called)


def _ordered(draft: Draft, groups: Sequence[Group], dice: Dice) -> list[Group]:
    """Return groups that have counts, from first to last."""
    scene = draft.scene
    leaders = [scene[group[0]] for group in groups]
    modifiers = [_modifier(scene, each.id) for each in leaders]
    keys = [(f.count or 0) * MODIFIERS_SPAN + n for f, n in zip(leaders, modifiers, strict=True)]

    def again(ranks: Ints, rows: Ints) -> Ints:
        faces = [
            0 if rank == ties.UNTIED else dice.throw(d20.SIDES, f"{each.name}'s tied initiative")
            for each, rank in zip(leaders, ranks[0], strict=True)
        ]
        return np.array([faces])

    order = ties.in_order(np.array([keys]), np.ones((1, len(keys)), dtype=bool), again)
    return [groups[index] for index in order[0]]


def roll_all(draft: Draft, dice: Dice, called: Mapping[int, int], together: bool) -> None:
    """Roll any missing counts, and set the order. With `together`, foes of a kind roll once."""
    for who, count in called.items():
        roll(draft, [who], dice, count)
    waiting = [each.id for each in draft.fighters.values() if each.count is None]
    for group in _grouped(draft.scene, waiting, together):
        roll(draft, group, dice)
    ordered = _ordered(draft, _grouped(draft.scene, draft.fighters, together), dice)
    _number(draft, (who for group in ordered for who in group))


def _number(draft: Draft, ids: Iterable[int]) -> None:
    for place, who in enumerate(ids):
        if draft[who].place != place:
            draft.change(who, place=place)


def put_beside(draft: Draft, who: int, other: int, is_before: bool) -> None:
    """Move a fighter to another's count, just before or after them."""
    order = [each.id for each in draft.scene.in_order if each.id != who]
    order.insert(order.index(other) + (not is_before), who)
    draft.change(who, count=draft[other].count)
    _number(draft, order)


def join_late(draft: Draft, ids: Sequence[int], dice: Dice) -> None:
    """Roll for newcomers to a fight that is under way. If their count has passed, they wait."""
    assert draft.up is not None
    for group in _grouped(draft.scene, ids, together=True):
        roll(draft, group, dice)
        count = draft[group[0]].count or 0
        order = [f.id for f in draft.scene.in_order if f.count is not None and f.id not in group]
        at = sum((draft[who].count or 0) > count for who in order)
        for tied in _grouped(draft.scene, (w for w in order if draft[w].count == count), True):
            if _ordered(draft, [group, tied], dice)[0] is group:
                break
            at = order.index(tied[-1]) + 1
        _number(draft, [*order[:at], *group, *order[at:]])
        for who in group:
            draft.change(who, is_done=at <= order.index(draft.up))
