"""The party's state, which lasts from one fight to the next, and how it follows the roster.

A member's numbers come from their row of the roster, and their wounds from the fight alone.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, Self, TypeVar

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.fight.names import numbered
from novus_widgets.fight.scene import FightScene, Participant

NIGHTS = Whole(1, 365)  # of one rest


class Sheet(Protocol):
    """A fighter's numbers, apart from any fight."""

    @property
    def name(self) -> str: ...
    def at(self, path: str) -> Any: ...
    def replace(self, /, **changes: Any) -> Self: ...
    def __iter__(self) -> Iterator[tuple[str, Any]]: ...


class Member(Participant, Protocol):
    """A fighter in a fight. A party member's `row` is their sheet as the roster last had it."""

    @property
    def sheet(self) -> Sheet: ...
    @property
    def row(self) -> Sheet | None: ...
    def replace(self, /, **changes: Any) -> Self: ...


AnySheet = TypeVar("AnySheet", bound=Sheet)
AnyMember = TypeVar("AnyMember", bound=Member)
Someone = TypeVar("Someone", bound=Member, covariant=True)


class PartyScene(FightScene, Protocol[Someone]):
    """A scene whose `members` are those whose state outlasts the fight."""

    @property
    def fighters(self) -> Sequence[Someone]: ...
    @property
    def absent(self) -> Sequence[Someone]: ...
    @property
    def members(self) -> Sequence[Someone]: ...
    @property
    def attack(self) -> object: ...
    @property
    def has_started(self) -> bool: ...
    @property
    def is_between_fights(self) -> bool: ...
    def replace(self, /, **changes: Any) -> Self: ...


AnyPartyScene = TypeVar("AnyPartyScene", bound=PartyScene[Any])


class PartyDraft(Protocol[AnyMember]):
    """A scene that is being changed, with its fighters and those who sit out by id."""

    fighters: dict[int, AnyMember]
    absent: dict[int, AnyMember]

    @property
    def scene(self) -> Any: ...


def key_of(each: Member | Sheet) -> str:
    """Return what a member and their row are matched by, which is the row's name, case folded."""
    return (getattr(each, "row", None) or each).name.casefold()


def by_key(scene: PartyScene[AnyMember]) -> dict[str, AnyMember]:
    """Return the members by `key_of`. One who has a row comes before a namesake who has none."""
    return {key_of(m): m for m in sorted(scene.members, key=lambda m: m.row is not None)}


def unlisted(scene: PartyScene[AnyMember], rows: Iterable[Sheet]) -> list[AnyMember]:
    """Return the members whom no row names: renamed or removed characters, and allies."""
    listed = set(map(key_of, rows))
    return [each for each in scene.members if key_of(each) not in listed]


def drop_row(draft: PartyDraft[AnyMember], who: int) -> None:
    """Note that a member's row is gone for good. Their state stays, in case they come back."""
    _put(draft.fighters, draft.absent, _member(draft.scene, who).replace(row=None))


@dataclass(frozen=True)
class PartyRules(Generic[AnyPartyScene, AnyMember, AnySheet]):
    """Carries one game's party from fight to fight.

    Args:
        lasting: The fields of a member that outlast a fight.
        newcomer: Returns a fighter with an id and a sheet, who has no past.
        after_the_fight: Returns a fighter under an id, with only what outlasts a fight.
        with_row: Returns a member with a row's numbers, and the wounds that they had.
        is_unhurt: Returns whether a member has nothing to carry over.
    """

    lasting: tuple[str, ...]
    newcomer: Callable[[AnyPartyScene, int, AnySheet], AnyMember]
    after_the_fight: Callable[[AnyPartyScene, AnyMember, int], AnyMember]
    with_row: Callable[[AnyMember, Any], AnyMember]
    is_unhurt: Callable[[AnyMember], bool]

    def as_listed(self, each: AnyMember) -> AnyMember:
        """Return a member with their row's numbers, whatever the GM overruled in a fight."""
        return self.with_row(each.replace(row=None), each.row) if each.row else each

    def with_rows(self, scene: AnyPartyScene, rows: Sequence[AnySheet]) -> AnyPartyScene:
        """Return the scene with each row's numbers. Someone who is new to it sits out."""
        known = by_key(scene)
        changed = [row for row in rows if not (m := known.get(key_of(row))) or m.row != row]
        if not changed:
            return scene
        fighters, absent = ({f.id: f for f in some} for some in (scene.fighters, scene.absent))
        for row in changed:
            each = known.get(key_of(row)) or self.newcomer(scene, _new_id(fighters, absent), row)
            _put(fighters, absent, self.with_row(each, row))
        return scene.replace(fighters=tuple(fighters.values()), absent=tuple(absent.values()))

    def for_the_next_fight(self, scene: AnyPartyScene, rows: Sequence[AnySheet]) -> list[AnyMember]:
        """Return the party with its rows' numbers: the rows in their order, and then the rest."""
        scene = self.with_rows(scene, rows)
        known = by_key(scene)
        found = [*(known[key_of(row)] for row in rows), *unlisted(scene, rows)]
        return [self.after_the_fight(scene, self.as_listed(each), each.id) for each in found]

    def why_not_the_same(self, scene: AnyPartyScene, row: AnySheet) -> str:
        """Return why a row cannot take over another member's state, or "" if it can."""
        each = by_key(scene).get(key_of(row))
        if each is None or self.is_unhurt(each):
            return ""
        fresh = self.with_row(self.newcomer(scene, each.id, row), row)
        if self.after_the_fight(scene, each, each.id) == fresh:
            return ""
        return "They have wounds of their own, which the renaming would replace."

    def give_row(self, draft: PartyDraft[AnyMember], who: int, row: AnySheet) -> str:
        """Give the renamed member `who` their new row of the roster, and return their old name."""
        scene: AnyPartyScene = draft.scene
        old: AnyMember = _member(scene, who)
        new = by_key(scene).get(key_of(row))
        if new is old:
            raise InputError(f"{old.name} already has that row of the roster.")
        if why := self.why_not_the_same(scene, row):
            raise InputError(why)
        if new and {old.id, new.id} <= draft.fighters.keys():
            raise InputError(f"{old.name} and {new.name} are both in this fight. Remove one first.")
        renamed = self.with_row(old, row)
        if new and new.id in draft.fighters:
            del draft.absent[old.id]
            renamed = self._with_state_of(new, renamed)
        elif new:
            del draft.absent[new.id]
        _put(draft.fighters, draft.absent, renamed)
        return old.name

    def bring_state(self, draft: PartyDraft[AnyMember], members: Iterable[AnyMember]) -> None:
        """Give the party the state that these members have in another fight."""
        scene = draft.scene
        known = by_key(scene)
        for each in members:
            who = _new_id(draft.fighters, draft.absent)
            carried = self.after_the_fight(scene, each, who)
            here = known.get(key_of(each)) or carried
            _put(draft.fighters, draft.absent, self._with_state_of(here, carried))

    def _with_state_of(self, each: AnyMember, other: AnyMember) -> AnyMember:
        names = ("sheet", "row", *self.lasting)
        return each.replace(**{name: getattr(other, name) for name in names})

    def differences(
        self, now: AnyPartyScene, other: AnyPartyScene
    ) -> list[tuple[AnyMember, AnyMember | None]]:
        """Return each member whose state `other` lacks, with their counterpart there if any."""
        there = by_key(other)

        def is_same(each: AnyMember, found: AnyMember | None) -> bool:
            if found is None:
                return self.is_unhurt(each)
            found = self.with_row(found.replace(row=None), each.sheet)
            each, found = (self.after_the_fight(now, one, one.id) for one in (each, found))
            return all(getattr(each, name) == getattr(found, name) for name in self.lasting)

        pairs = ((each, there.get(key_of(each))) for each in now.members)
        return [pair for pair in pairs if not is_same(*pair)]


def _new_id(fighters: Iterable[int], absent: Iterable[int]) -> int:
    return max((*fighters, *absent), default=0) + 1


def _put(fighters: dict[int, AnyMember], absent: dict[int, AnyMember], each: AnyMember) -> None:
    """Replace a member, or add one who sits out. A name that someone else has gets a number."""
    taken = (other.name for other in (fighters | absent).values() if other.id != each.id)
    each = each.replace(sheet=each.sheet.replace(name=numbered([each.name], taken)[0]))
    (fighters if each.id in fighters else absent)[each.id] = each


def _member(scene: PartyScene[AnyMember], who: int) -> AnyMember:
    if found := next((each for each in scene.members if each.id == who), None):
        return found
    raise InputError(f"Number {who} is not one of the party.")
