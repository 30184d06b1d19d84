"""A party against its foes in Nord: the odds by seeded simulation."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.fields import Flag, Name
from novus_widgets.core.wording import listed
from novus_widgets.dice.estimates import Estimate
from novus_widgets.fight.forecast.battle import AnyBattle, Fights, Seed
from novus_widgets.fight.forecast.estimates import Forecast, difference
from novus_widgets.fight.forecast.lineup import AnyLineup
from novus_widgets.fight.groups import groups
from novus_widgets.fight.targets import DEFAULT_TARGETS, Targets
from novus_widgets.nord.character import Character
from novus_widgets.nord.fields import StanceId
from novus_widgets.nord.forecast.left_out import left_out, model_warnings
from novus_widgets.nord.forecast.lineup import Entrant, Lineup, TurnsAhead
from novus_widgets.nord.forecast.sides import SAMPLE_FOES, SAMPLE_PARTY, Foes, Party, PointsLeft
from novus_widgets.nord.forecast.simulator import SIMULATOR
from novus_widgets.nord.optional_rules import WithOptionalRules
from novus_widgets.nord.plain_turn import WHOLE_TURN, Target
from novus_widgets.nord.tables import TURN

# The optional rules that bear on a battle, in which nobody casts or tries a maneuver.
RULES_PLAYED = {"dexterity_attacks": "Dexterity to attacks", "stances": "stances"}


class Battle(WithOptionalRules, AnyBattle):
    """A party against its foes, by simulation. The same seed gives the same figures.

    Each side is a list of Characters with hit points, or of the texts of stat blocks.
    A path can name a whole side or a group: `foes__hit_points=30`, `foes__Ogre__count=5`.

    Args:
        standard: Whether to play it in standard Pathfinder, with full attacks.
        surprised: The side that is surprised, which gives the other a surprise round.
        party_stance: The stance that the party takes on every turn.
        foe_stance: The same for the foes.
        hit_points_left: The present hit points of those of the party who are hurt, such as
            {"Sunna": 12}. Whoever has 0 or less is out.
        dexterity_attacks: Whether this optional rule is on, for everyone. With None it is on
            unless someone's `options` switch it off.
        stances: The same for stances.
        safe_maneuvers: The same, though nobody tries a maneuver here.
        magic_criticals: The same, though nobody casts here.
        magic_fumbles: The same, though nobody casts here.
    """

    kind: ClassVar[str] = "nord.battle"
    simulator = SIMULATOR

    party: Party = SAMPLE_PARTY
    foes: Foes = SAMPLE_FOES
    standard: Flag = Field(default=False, title="Standard Pathfinder")
    targets: Targets = Field(default=DEFAULT_TARGETS, title="Targets")
    fights: Fights = 10_000
    seed: Seed = 0
    surprised: Literal["none", "party", "foes"] = Field(default="none", title="Surprised")
    party_stance: StanceId = Field(default="balanced", title="The party's stance")
    foe_stance: StanceId = Field(default="balanced", title="The foes' stance")
    hit_points_left: PointsLeft = ()
    dexterity_attacks: Flag | None = None
    stances: Flag | None = None
    safe_maneuvers: Flag | None = None
    magic_criticals: Flag | None = None
    magic_fumbles: Flag | None = None
    varied: Name = Field(default="", title="The chart varies")

    @model_validator(mode="after")
    def _the_hurt_are_of_the_party(self) -> Self:
        names = [each.name for each in self.party]
        for name, _ in self.hit_points_left:
            if name not in names:
                text = f"nobody in the party is called {quoted(name)}. {did_you_mean(name, names)}"
                raise InputError(text, field="hit_points_left")
        return self

    def with_sides(self, party: Sequence[Any], foes: Sequence[Any]) -> Self:
        """Return the battle with other creatures. Those who stay in the party keep their wounds."""
        if not self.hit_points_left:
            return super().with_sides(party, foes)
        made = self.replace(hit_points_left=()).with_sides(party, foes)
        names = {each.name for each in made.party}
        return made.replace(hit_points_left=[x for x in self.hit_points_left if x[0] in names])

    def with_party_of(self, other: Self) -> Self:
        return super().with_party_of(other).replace(hit_points_left=other.hit_points_left)

    @property
    def _characters(self) -> tuple[Character, ...]:
        return (*self.party, *self.foes)

    def full_hits(self, fighter: Character) -> int:
        return fighter.hit_points or 0

    def lineup(self) -> Lineup:
        # A switch takes away a house rule, and standard Pathfinder has none.
        switches = tuple((x, self.standard or self.optional_rules[x]) for x in RULES_PLAYED)

        def entrants(side: str, stance: str, left: dict[str, int]) -> tuple[Entrant, ...]:
            is_ambush = self.surprised not in ("none", side)
            actions = TURN["surprise_actions"] if is_ambush else WHOLE_TURN
            return tuple(
                _entrant(each, switches, stance, actions)._replace(
                    hits=left.get(each.name, self.full_hits(each)), sits_out=self.surprised == side
                )
                for each in getattr(self, side)
            )

        party = entrants("party", self.party_stance, dict(self.hit_points_left))
        foes = entrants("foes", self.foe_stance, {})
        return Lineup(party, foes, self.fights, self.seed, self.targets, self.standard)

    def warnings_with(self, forecast: Forecast) -> tuple[str, ...]:
        return (*forecast.warnings, *model_warnings(self.left_out, self.lineup()))

    @property
    def left_out(self) -> dict[str, tuple[str, ...]]:
        """What each creature has that the forecast does not use, by the name of its group."""
        return left_out((*self.party, *self.foes))

    # Beside the other rules

    @property
    def counterpart(self) -> Self:
        """The same battle in standard Pathfinder, or in Nord if this one is standard."""
        return self.replace(standard=not self.standard)

    @property
    def gain_over_standard(self) -> Estimate:
        """The party's chance in Nord less that in standard Pathfinder, on the same dice."""
        lineups = (self.replace(standard=each).lineup() for each in (False, True))
        return Estimate(*difference(*(SIMULATOR.sample(each).won for each in lineups)))

    def _shown_lineups(self) -> list[AnyLineup]:
        return [self.lineup(), self.counterpart.lineup()]

    def counterpart_by_foes(self) -> list[Forecast]:
        """Return the counterpart's forecast for each number of foes in `by_foes`."""
        other, size = self.counterpart, len(self.foes)
        now = len(groups(self.foes)[self.varied_group])
        return [
            other.settled() if foes == size else other.with_varied(now + foes - size).run()
            for foes in self.by_foes()
        ]

    def describe(self) -> str:
        if self.standard:
            return f"{super().describe()}, in standard Pathfinder"
        off = [words for rule, words in RULES_PLAYED.items() if not self.optional_rules[rule]]
        return super().describe() + (f", without {listed(off, 'or')}" if off else "")


@lru_cache(maxsize=512)
def _entrant(
    sheet: Character, switches: tuple[tuple[str, bool], ...], stance: str, actions: int
) -> Entrant:
    """Return a creature before its first turn, and so flat-footed."""
    playing = sheet.replace(options=sheet.options.replace(**dict(switches)))
    return Entrant(TurnsAhead((playing,), stance, actions), 0, Target.of(playing, denied_dex=True))
