"""Spending the points of one roll: on Combat Boons, Skill Boons or Snags."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, cast

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.fields import Loose, Name, Whole
from novus_widgets.core.wording import counted, listed
from novus_widgets.core.work import CachedWork, Work, in_turn
from novus_widgets.dice.distribution import Distribution
from novus_widgets.novus.check import Save, boon_points
from novus_widgets.novus.combat import buying, stats
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.boon import Boon
from novus_widgets.novus.combat.conditions import Tally
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.combat.suggest import GOALS, BoonGoal, LandedHit
from novus_widgets.novus.combat.tables import Buyable, Use
from novus_widgets.novus.ruleset.rules import Ruled, rulebook

BoonTable = Literal["combat", "skill", "snags"]
TABLES: dict[BoonTable, str] = {"combat": "Combat Boons", "skill": "Skill Boons", "snags": "Snags"}
CARDS: dict[BoonTable, str] = {"combat": "combat-boons", "skill": "skill-boons", "snags": "snags"}
Points = Annotated[int, Whole(0, 100_000)]
MOST_BOUGHT = 200
COSTLY_WEIGHINGS = 120_000

# A `LandedHit` caches the purchases that it has evaluated, and a page asks the same hit many
# things.
_shared_hit = lru_cache(maxsize=4)(LandedHit)


class BoonOption(NamedTuple):
    """One row of a table. `refusal` says why one more cannot be bought, if it cannot."""

    id: str
    name: str
    cost: int
    text: str
    times: int
    repeatable: bool
    refusal: str
    purpose: str  # what a Combat Boon is for


class Suggestion(NamedTuple):
    """The best purchase for a goal, with its mean damage or its chance of reaching the goal."""

    goal: BoonGoal
    bought: tuple[str, ...]
    value: float


def _suggest(key: tuple["BoonChoice", BoonGoal]) -> Work[Suggestion]:
    choice, goal = key
    hit = choice._hit()
    bought = yield from hit.best(goal)
    return Suggestion(goal, bought, hit.worth(bought, goal).value)


_suggestion = CachedWork(_suggest, 96)


def _points_for_margin(given: dict[str, Any]) -> int:
    if given.get("margin") is None:
        return 3
    return int(boon_points(rulebook(given.get("rules", "standard")), given["margin"]))


class BoonChoice(Ruled):
    """Points, the table that they buy from, and what is bought. An illegal set is refused.

    With no `margin`, an attack is taken to have hit by just enough to earn the points.

    Args:
        table: Which table the points buy from.
        margin: How far the roll's total was above or below its TN.
        points: The points to spend. By default, those that `margin` earns.
        attack: The attack that earned them, for what each boon would do.
        bought: The ids of what is bought.
        use: Whether the roll was a skill's or a spell's.
        dealt: For a head shot after its damage: what it dealt.
        settled: For a head shot after its damage: the ids bought before that.
    """

    kind: ClassVar[str] = "novus.boon-choice"

    table: BoonTable = Field(default="combat", title="Table")
    margin: Points | None = Field(default=None, title="Margin")
    points: Points = Field(default_factory=_points_for_margin, title="Points")
    attack: Attack | None = None
    bought: Loose[tuple[Name, ...]] = Field(default=(), max_length=MOST_BOUGHT)
    use: Use = Field(default="skill", title="The roll was for")
    # A head shot after its damage: what it dealt, and what was bought before that.
    dealt: Tally | None = None
    settled: Loose[tuple[Name, ...]] = Field(default=(), max_length=MOST_BOUGHT)

    @model_validator(mode="before")
    @classmethod
    def _rules_of_the_attack(cls, given: Any) -> Any:
        attack = given.get("attack") if isinstance(given, Mapping) else None
        return {"rules": attack.rules, **given} if isinstance(attack, Attack) else given

    @model_validator(mode="after")
    def _legal(self) -> Self:
        after_damage = self.dealt is not None
        if after_damage and not (self.attack and self.attack.called_shot == "head"):
            raise InputError("is only for a Called Shot to the head.", field="dealt")
        if self.settled and not (after_damage and self.table == "combat"):
            raise InputError("is only for a head shot whose damage is `dealt`.", field="settled")
        if self.table == "combat":
            settled, bought = self._boons(self.settled), self._boons(self.bought)
            buying.check_purchase(settled, self.points, self.strike)
            left = self.points - buying.cost_of(settled)
            buying.check_purchase(bought, left, self.strike, settled if after_damage else None)
            return self
        for index, id in enumerate(self.bought):
            if id not in self._entries:
                hint = did_you_mean(id, self._entries)
                text = f"{quoted(id)} is not one of the {TABLES[self.table]}. {hint}"
                raise InputError(text, field="bought")
            if why := self._forbidden(id, self.bought[:index]):
                text = f"{self._entries[id].name} {why}."
                raise InputError(text, field="bought", rule=CARDS[self.table])
        if self.points_left < 0:
            price = counted(self.spent, self.currency)
            text = f"these cost {price}, with only {self.points} to spend."
            raise InputError(text, field="bought", rule=CARDS[self.table])
        return self

    @classmethod
    def after(cls, result: AttackResult) -> "BoonChoice":
        """Return the choice after an attack: Snag Points on a miss, or else Boon Points."""
        attack = cast(Attack, result.attack)
        if not result.success:
            return cls(table="snags", points=result.snag_points, use="combat", rules=attack.rules)
        if result.dodge:
            rolled = attack.foe.conditions.replace(dodge=result.dodge.defense_bonus)
            attack = attack.with_foe_in(rolled)
        choice = cls(attack=attack, margin=result.margin, points=result.earned)
        if result.stage == "head":
            return choice.replace(dealt=result.damage, settled=result.bought)
        return choice

    @property
    def strike(self) -> Attack | None:
        """The attack under this question's rules, or None unless Combat Boons are being bought."""
        if self.attack is None or self.table != "combat":
            return None
        same = self.attack.rules == self.rules
        return self.attack if same else self.attack.replace(rules=self.rules)

    @property
    def currency(self) -> str:
        return "Snag Point" if self.table == "snags" else "Boon Point"

    @property
    def _entries(self) -> Mapping[str, Buyable]:
        return self.book.snags if self.table == "snags" else self.book.skill_boons

    @property
    def _rows(self) -> Mapping[str, Boon | Buyable]:
        return self.book.boons if self.table == "combat" else self._entries

    def _boons(self, ids: Sequence[str]) -> list[Boon]:
        return buying.find_boons(self.book, ids)

    @property
    def spent(self) -> int:
        return sum(self._rows[id].cost for id in self.settled + self.bought)

    @property
    def points_left(self) -> int:
        return self.points - self.spent

    def names(self, ids: Sequence[str]) -> list[str]:
        """Return the names of purchases, with repeats counted: "Combat Shuffle ×2"."""
        return [
            self._rows[id].title + (f" ×{ids.count(id)}" if ids.count(id) > 1 else "")
            for id in dict.fromkeys(ids)
        ]

    def _forbidden(self, id: str, held: tuple[str, ...]) -> str:
        """Return why `id` cannot be bought along with `held`, or "" if it can."""
        if self.table == "combat":
            others = self._boons(self.settled + held)
            return buying.forbidden(self.book.boons[id], others, self.strike)
        entry = self._entries[id]
        if not entry.enabled:
            return "is not used under these rules"
        if entry.only not in ("any", self.use):
            return f"is only for a {entry.only} roll"
        if held.count(id) >= entry.most:
            return f"can be bought only {'once' if entry.most == 1 else f'{entry.most} times'}"
        stars = [self._entries[other].name for other in held if self._entries[other].starred]
        if entry.starred and stars:
            return f"cannot be active along with {stars[0]}"
        return ""

    @property
    def options(self) -> list[BoonOption]:
        """The table's rows, cheapest first. After a head shot's damage, only the mind boons."""
        found, left = [], self.points_left
        for id, row in self._rows.items():
            if not row.enabled or (
                self.dealt is not None and isinstance(row, Boon) and not row.mind
            ):
                continue
            why = self._forbidden(id, self.bought)
            if not why and row.cost > left:
                why = f"costs {counted(row.cost, 'point')}, with {left} left"
            text, times = row.describe(self.book), self.bought.count(id)
            purpose = row.purpose if isinstance(row, Boon) else ""
            found.append(
                BoonOption(id, row.title, row.cost, text, times, row.repeatable, why, purpose)
            )
        return sorted(found, key=lambda option: option.cost)

    def with_times(self, id: str, times: int) -> Self:
        """Return the choice with a repeatable row bought this many times."""
        return self.replace(bought=[each for each in self.bought if each != id] + [id] * times)

    def plus(self, id: str) -> Self:
        return self.replace(bought=(*self.bought, id))

    def minus(self, id: str) -> Self:
        """Return the choice without one purchase of `id`, or anything that depended on it."""
        rest = list(self.bought)
        if id in rest:
            rest.remove(id)
        kept = [
            each
            for index, each in enumerate(rest)
            if not self._forbidden(each, (*rest[:index], *rest[index + 1 :]))
        ]
        return self.replace(bought=kept)

    # What the purchase does to an attack

    @property
    def hit_margin(self) -> int:
        return self.points * self.book.rolls.boon_step if self.margin is None else self.margin

    def at_margin(self, margin: int) -> Self:
        """Return the same choice for another margin, with the points that it earns."""
        return self.replace(margin=margin, points=int(boon_points(self.book, margin)))

    def _hit(self) -> LandedHit:
        if (attack := self.strike) is None:
            raise InputError("is needed for this, with the Combat Boons table.", field="attack")
        return _shared_hit(attack, self.hit_margin, self.points, self.settled, self.dealt)

    @property
    def damage(self) -> Distribution:
        """The damage of this hit alone."""
        return self._hit().damage(self.bought)

    @property
    def mean_damage(self) -> float:
        """The mean damage, including a Lightning Attack on the same foe."""
        return self._hit().worth(self.bought, "damage").value

    @property
    def saves(self) -> dict[str, Save]:
        """The Save that each boon of the table would force. A head shot's extras raise the TN."""
        if (attack := self.strike) is None:
            return {}
        forced = {
            id: buying.forced_save(attack, b, self.points) for id, b in self.book.boons.items()
        }
        return {id: save for id, save in forced.items() if save}

    @property
    def assumptions(self) -> tuple[str, ...]:
        if (attack := self.strike) is None:
            return ()
        book, foe, head = self.book, attack.defender, attack.called_shot == "head"
        in_reach = [b for b in book.boons.values() if b.cost <= self.points or (head and b.mind)]
        saves = [stats.save_bonus(book, foe, b.save) for b in in_reach if b.save != "none"]
        weapon = [] if attack.own.is_brawling else [stats.weapon_kind(attack.attacker)]
        constitution = [stats.constitution(book, foe)] if head else []
        return stats.assumptions(*weapon, *saves, *constitution)

    def suggest(self, goal: BoonGoal = "damage") -> Suggestion:
        """Return the best purchase for "damage", to "drop" the foe, or to "stop" it acting."""
        if not isinstance(goal, str) or goal not in GOALS:
            wanted = listed([repr(each) for each in GOALS], "or")
            raise InputError(f"must be {wanted}, not {quoted(goal)}.", field="goal")
        return _suggestion((self.replace(bought=()), goal))

    @property
    def _goals(self) -> list[BoonGoal]:
        if self.strike is None:
            return []
        return [goal for goal in GOALS if goal != "damage" or self.dealt is None]

    @property
    def suggestions(self) -> list[Suggestion]:
        """The best purchase for each goal that the points can still serve."""
        return [self.suggest(goal) for goal in self._goals]

    @property
    def is_costly(self) -> bool:
        return self.strike is not None and self._hit().weighings > COSTLY_WEIGHINGS

    def describe_work(self) -> str:
        return f"about {self._hit().weighings:,} purchases to compare"

    def report_work(self) -> Work[object]:
        unspent = self.replace(bought=())
        return in_turn([_suggestion.work((unspent, goal)) for goal in self._goals])

    def describe(self) -> str:
        bought = listed(self.names(self.bought)) or "nothing bought"
        return f"{counted(self.points, self.currency)} for {TABLES[self.table]}: {bought}"

    def figures(self) -> dict[str, float]:
        points = {"points_left": float(self.points_left), "points_spent": float(self.spent)}
        if self.strike is None:
            return points
        hit = self._hit()
        return {
            "mean_damage": self.mean_damage,
            "drop_chance": hit.worth(self.bought, "drop").value,
            "stop_chance": hit.worth(self.bought, "stop").value,
        } | points
