"""Hit points: damage, healing, temporary and nonlethal points, bleeding, dying and death."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Self

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Flag, Whole
from novus_widgets.core.modifiers import Term
from novus_widgets.core.value import Value
from novus_widgets.dice.sources import Dice
from novus_widgets.nord import d20
from novus_widgets.nord.character import Character
from novus_widgets.nord.tables import PF1

MOST_POINTS = 10**6
Points = Annotated[int, Whole(0, MOST_POINTS)]

# Nonlethal damage makes a creature "staggered" or "unconscious". The rest go by its hit points.
State = Literal["able", "staggered", "disabled", "unconscious", "dying", "stable", "dead"]
CARDS: dict[State, str] = {
    "staggered": "pf1.nonlethal",
    "disabled": "pf1.disabled",
    "unconscious": "pf1.nonlethal",
    "dying": "pf1.dying",
    "stable": "pf1.dying",
    "dead": "pf1.dead",
}


class Wounds(Value):
    """All that has happened to a creature's hit points. It holds no figure of the sheet."""

    damage: Points = 0
    temporary: Points = 0
    nonlethal: Points = 0
    bleed: Points = 0
    stable: Flag = False
    regeneration_off: Flag = False  # until its next turn has begun
    killed: Flag = False  # it stays dead, whatever its hit points and regeneration are


# The label of each amount that is set by hand beside the hit points.
AMOUNTS = {
    "temporary": "Temporary hit points",
    "nonlethal": "Nonlethal damage",
    "bleed": "Bleeding",
}


def _stabilizes(face: int, bonus: int, target: int) -> bool:
    return face == d20.SIDES or d20.passes(face, bonus, target)


@dataclass(frozen=True)
class Health:
    """A creature with its wounds. Each rule returns a new one."""

    character: Character
    wounds: Wounds = Wounds()  # noqa: RUF009 (it is frozen)

    def _with(self, **changes: Any) -> Self:
        return replace(self, wounds=self.wounds.replace(**changes))

    @property
    def hit_points(self) -> int | None:
        """The hit points left, without temporary ones. It is None if the sheet has no maximum."""
        full = self.character.hit_points
        return None if full is None else full - self.wounds.damage

    @property
    def dies_at(self) -> int:
        """The hit points at which it dies."""
        return -(self.character.constitution or 0)

    @property
    def regenerates(self) -> bool:
        return self.character.regeneration > 0 and not self.wounds.regeneration_off

    @property
    def state(self) -> State:
        left, wounds = self.hit_points, self.wounds
        if left is None or wounds.killed:
            return "dead" if wounds.killed else "able"
        if left <= self.dies_at and not self.regenerates:
            return "dead"
        if left < 0:
            return "stable" if wounds.stable else "dying"
        if wounds.nonlethal > left + wounds.temporary:
            return "unconscious"
        if left == 0:
            return "disabled"
        return "staggered" if wounds.nonlethal == left + wounds.temporary else "able"

    @property
    def is_conscious(self) -> bool:
        return self.state in ("able", "staggered", "disabled")

    @property
    def conditions(self) -> tuple[str, ...]:
        """The conditions that its hit points put it in."""
        if self.state == "able":
            return ()
        return ("staggered",) if self.is_conscious else ("helpless",)

    def lost_since(self, earlier: "Health") -> int:
        """Return how many hit points it has lost since then, including temporary ones."""
        was, now = earlier.wounds, self.wounds
        return now.damage - was.damage + was.temporary - now.temporary

    def hurt(self, amount: int, nonlethal: bool = False) -> Self:
        """Take damage. Nonlethal damage that passes the maximum hit points is lethal."""
        wounds, full = self.wounds, self.character.hit_points
        if nonlethal:
            counted = min(amount, max((full or MOST_POINTS) - wounds.nonlethal, 0))
            return self._with(nonlethal=wounds.nonlethal + counted).hurt(amount - counted)
        absorbed = min(amount, wounds.temporary)
        return self._with(
            temporary=wounds.temporary - absorbed,
            damage=min(wounds.damage + amount - absorbed, MOST_POINTS),
            stable=wounds.stable and amount == absorbed,
        )

    def healed(self, amount: int, magical: bool = False) -> Self:
        """Regain hit points, and lose as much nonlethal damage. Only magic stops bleeding."""
        if self.state == "dead":
            raise InputError("Healing does nothing for the dead.", rule="pf1.dead")
        if not amount:
            return self
        after = self._with(
            damage=max(self.wounds.damage - amount, 0),
            nonlethal=max(self.wounds.nonlethal - amount, 0),
            bleed=0 if magical else self.wounds.bleed,
        )
        return after._with(stable=(after.hit_points or 0) < 0)

    def with_temporary(self, amount: int) -> Self:
        """Gain temporary hit points. A new amount replaces a smaller one."""
        return self._with(temporary=max(self.wounds.temporary, amount))

    def bleeding(self, amount: int) -> Self:
        """Begin to bleed. The worst amount applies."""
        return self._with(bleed=max(self.wounds.bleed, amount))

    def tended(self) -> Self:
        """Get the help of a passed Heal check, which stops bleeding and makes the dying stable."""
        return self._with(bleed=0, stable=self.state in ("dying", "stable"))

    def after_strenuous_action(self) -> Self:
        return self.hurt(PF1["strenuous_damage"]) if self.state == "disabled" else self

    def rested(self) -> Self:
        """Heal by a night's rest, which has rounds enough for fast healing to heal everything."""
        who = self.character
        heals_itself = who.fast_healing or self.regenerates
        return self.healed(MOST_POINTS if heals_itself else PF1["rest_per_level"] * who.level)

    def brought_back(self) -> Self:
        """Undo a death. A creature whose hit points would kill it again gets 1 hit point."""
        alive, full = self._with(killed=False), self.character.hit_points
        return (
            alive._with(stable=False, damage=full - 1) if full and alive.state == "dead" else alive
        )

    # A turn starts with fast healing, then any bleeding, and then the dying roll.

    def after_fast_healing(self) -> Self:
        """Heal by fast healing and regeneration. Regeneration that was off works again later."""
        if self.state == "dead":
            return self._with(killed=True) if self.wounds.regeneration_off else self
        who = self.character
        healed = self.healed(who.fast_healing + who.regeneration * self.regenerates)
        return healed._with(regeneration_off=False)

    @property
    def stabilize_terms(self) -> tuple[Term, ...]:
        left = Term("Hit points", self.hit_points or 0)
        who = self.character
        return d20.nonzero(who.modifier("constitution"), left, *who.check_terms)

    def after_dying_roll(self, dice: Dice) -> tuple[Self, d20.D20 | None]:
        """Roll to become stable, if it is dying. A bleeding creature fails with no roll."""
        if self.state != "dying":
            return self, None
        roll = None
        if not self.wounds.bleed:
            target = PF1["stabilize_dc"]
            roll = d20.throw(dice, "becoming stable", self.stabilize_terms, target, _stabilizes)
        if roll and roll.success:
            return self._with(stable=True), roll
        return self.hurt(PF1["failed_stabilize_damage"]), roll
