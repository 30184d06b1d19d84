"""A party against its foes in Novus: the odds by seeded simulation."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.fields import Loose, Name
from novus_widgets.fight.forecast.battle import AnyBattle, Fights, Seed
from novus_widgets.fight.groups import MOST_A_SIDE
from novus_widgets.fight.targets import DEFAULT_TARGETS, Targets
from novus_widgets.novus.combat.any_fighter import AnyFighter, as_fighter
from novus_widgets.novus.combat.conditions import Conditions
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.forecast.duel import Duel
from novus_widgets.novus.forecast.lineup import (
    Entrant,
    Lineup,
)
from novus_widgets.novus.forecast.policy import Policy, check_policy
from novus_widgets.novus.forecast.simulator import SIMULATOR
from novus_widgets.novus.ruleset.rules import Ruled

Side = Annotated[Loose[tuple[AnyFighter, ...]], Field(min_length=1, max_length=MOST_A_SIDE)]


class Battle(Ruled, AnyBattle):
    """A party against its foes, by simulation. The same seed gives the same figures.

    Everyone starts at their present hits, and whoever has 0 or less is out.
    A path can name a whole side or a group: `foes__hits=30`, `foes__Orc__count=5`.

    Args:
        surprised: Who is surprised in the first round.
        party_boons: "damage", "none", or the ids of boons to buy before damage.
        foe_boons: The same for the foes.
    """

    kind: ClassVar[str] = "novus.battle"
    simulator = SIMULATOR

    party: Side = (Duel.model_fields["first"].default, Duel.model_fields["second"].default)
    foes: Side = tuple(
        Fighter(name=f"Raider {n}", hits=28, attack_bonus=8, defense=17, base_damage=8, armor=4)
        for n in (1, 2, 3)
    )
    targets: Targets = Field(default=DEFAULT_TARGETS, title="Targets")
    fights: Fights = 10_000
    seed: Seed = 0
    surprised: Literal["none", "party", "foes", "both"] = Field(default="none", title="Surprised")
    party_boons: Policy = Field(default="damage", title="The party's Boon Points")
    foe_boons: Policy = Field(default="damage", title="The foes' Boon Points")
    varied: Name = Field(default="", title="The chart varies")

    @model_validator(mode="after")
    def _policies_can_be_played(self) -> Self:
        for field in ("party_boons", "foe_boons"):
            check_policy(self.book, getattr(self, field), field)
        return self

    def full_hits(self, fighter: Fighter) -> int:
        return fighter.hits

    def lineup(self) -> Lineup:
        def entrants(side: str) -> tuple[Entrant, ...]:
            conditions = Conditions(surprised=self.surprised in (side, "both"))
            fighters = map(as_fighter, getattr(self, side))
            return tuple(Entrant(each, each.present_hits, conditions) for each in fighters)

        return Lineup(
            entrants("party"),
            entrants("foes"),
            self.rules,
            self.fights,
            self.seed,
            (self.party_boons, self.foe_boons),
            self.targets,
        )
