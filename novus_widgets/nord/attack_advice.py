"""Compares an attack with its alternatives: the other stances, and standard Pathfinder."""

from functools import lru_cache
from typing import Any, ClassVar, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Bonus, Flag
from novus_widgets.core.modifiers import Term, total
from novus_widgets.nord import d20
from novus_widgets.nord.attack import Attack
from novus_widgets.nord.character import Character
from novus_widgets.nord.for_character import ForCharacter
from novus_widgets.nord.stances import StanceEffect, standard_effect
from novus_widgets.nord.strike import Volley
from novus_widgets.nord.tables import GRIPS, PF1, STANCES

TIE = 1e-12


class _AboutAnAttack(ForCharacter):
    """A question about an `Attack`.

    Args:
        attack: The attacks to weigh.
    """

    attack: Attack

    def _character_fields(self, character: Character) -> dict[str, Any]:
        return {f"attack.{k}": v for k, v in self.attack.supplied_by(character).items()}


@lru_cache(maxsize=16)
def _means(attack: Attack, stance: str, acs: range) -> tuple[float, ...]:
    volley = attack.replace(stance=stance).volley
    return tuple(volley.against(ac).mean_damage for ac in acs)


class BestStance(_AboutAnAttack):
    """The same attacks under each stance. The attack's own `stance` is ignored."""

    kind: ClassVar[str] = "nord.best-stance"

    own_ac: Bonus = Field(default=18, title="Your AC")
    enemy_bonus: Bonus = Field(default=8, title="Enemy's attack bonus")

    @model_validator(mode="after")
    def _can_be_compared(self) -> Self:
        if not self.attack.deals_damage:
            raise InputError(
                "is needed to compare stances. Give dice such as 1d8+3.", field="attack.damage_dice"
            )
        self.attack.replace(stance="offensive")  # raises if no stance can be taken that late
        return self

    def _character_fields(self, character: Character) -> dict[str, Any]:
        return super()._character_fields(character) | {"own_ac": total(character.ac)}

    def under(self, stance: str) -> Attack:
        return self.attack.replace(stance=stance)

    def damage_by_ac(self, acs: range) -> dict[str, list[float]]:
        """Return the turn's mean damage under each stance, against each AC."""
        return {stance: list(_means(self.attack, stance, acs)) for stance in STANCES}

    def best_by_ac(self, acs: range) -> list[str]:
        """Return the stance that deals most against each AC. Balanced wins a tie, as it is free."""
        means = self.damage_by_ac(acs)
        return [
            "offensive" if offensive > balanced + TIE else "balanced"
            for offensive, balanced in zip(means["offensive"], means["balanced"], strict=True)
        ]

    @property
    def best(self) -> str:
        return self.best_by_ac(range(self.attack.ac, self.attack.ac + 1))[0]

    def enemy_chance(self, stance: str) -> float:
        """Return the chance that the enemy's next attack hits you in this stance."""
        return d20.chance(self.enemy_bonus, self.own_ac + self.under(stance).effect.ac)

    def describe(self) -> str:
        return f"Best stance for {self.under('balanced').describe()}"

    def figures(self) -> dict[str, float]:
        means = {stance: self.under(stance).volley.mean_damage for stance in STANCES}
        return {"best_damage": means[self.best]} | {f"{s}_damage": m for s, m in means.items()}


def iteratives(bab: int) -> int:
    """Return how many attacks a standard Pathfinder full attack has."""
    return min(PF1["most_iteratives"], 1 + max(0, bab - 1) // PF1["bab_per_iterative"])


class FullAttack(_AboutAnAttack):
    """Nord's attacks compared with a standard full attack, where a feat replaces the stance."""

    kind: ClassVar[str] = "nord.full-attack"

    standard_bonus: Bonus | None = Field(
        default=None, title="Attack bonus in standard Pathfinder, if it differs"
    )

    offensive_feat: Flag = Field(default=True, title="Qualifies for Power Attack or Deadly Aim")
    defensive_feat: Flag = Field(default=True, title="Qualifies for Combat Expertise")

    def _character_fields(self, character: Character) -> dict[str, Any]:
        ranged = GRIPS[character.weapon.grip].ranged
        score = (character.dexterity if ranged else character.strength) or 0
        return super()._character_fields(character) | {
            "standard_bonus": total(character.attack(standard=True)),
            "offensive_feat": score >= PF1["feat_score"],
            "defensive_feat": (character.intelligence or 0) >= PF1["feat_score"],
        }

    @property
    def feat(self) -> StanceEffect:
        stance = self.attack.stance
        qualifies = self.offensive_feat if stance == "offensive" else self.defensive_feat
        return standard_effect(
            stance if qualifies else "balanced", self.attack.bab, self.attack.grip
        )

    @property
    def standard(self) -> Volley:
        attack = self.attack
        bonus = attack.bonus if self.standard_bonus is None else self.standard_bonus
        steps = (d20.attack_step(nth) for nth in range(1, iteratives(attack.bab) + 1))
        return Volley(
            tuple(
                attack.strike((Term("Attack bonus", bonus), *d20.nonzero(step)), self.feat)
                for step in steps
            )
        )

    def describe(self) -> str:
        return f"{self.attack.describe()}, beside a standard full attack"

    def figures(self) -> dict[str, float]:
        nord, standard = self.attack.volley, self.standard
        found = {"mean_hits": nord.hits.mean, "standard_mean_hits": standard.hits.mean}
        if self.attack.deals_damage:
            found |= {"mean_damage": nord.mean_damage, "standard_mean_damage": standard.mean_damage}
        if self.attack.counts_turns:
            found["mean_turns"] = self.attack.mean_turns
            found["standard_mean_turns"] = self.attack.dropping(standard).mean_turns
        return found
