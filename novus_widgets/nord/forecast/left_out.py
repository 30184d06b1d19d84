"""What a creature has that a forecast does not use, and what keeps a fight from ending."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from novus_widgets.core.wording import counted, decimal, listed
from novus_widgets.fight.names import stem_of
from novus_widgets.nord.character import Character
from novus_widgets.nord.forecast.lineup import Lineup
from novus_widgets.nord.forecast.workload import mean_damage
from novus_widgets.nord.tables import FEATS

FEATS_PLAYED = ("weapon-focus", "weapon-brutality")
MOST_IN_A_WARNING = 240  # characters of the list of what is left out


def _unused(creature: Character) -> Iterator[str]:
    for weapon in creature.weapons:
        if weapon.effects:
            yield f"{weapon.effects} ({weapon.title})"
    if creature.stat_block:
        yield from creature.stat_block.abilities
        if creature.stat_block.not_understood:
            yield "the parts of its stat block that could not be read"
    elif creature.caster_level > 1:
        yield "spells"
    if creature.regeneration:
        yield "getting up again by regeneration"
    yield from (FEATS[each].name for each in creature.feats if each not in FEATS_PLAYED)


def left_out(creatures: Sequence[Character]) -> dict[str, tuple[str, ...]]:
    """Return what the creatures of each name, such as Ogre and Ogre 2, have that is not used."""
    found: dict[str, list[str]] = {}
    for each in creatures:
        found.setdefault(stem_of(each.name), []).extend(_unused(each))
    return {name: tuple(dict.fromkeys(unused)) for name, unused in found.items() if unused}


def harmless(lineup: Lineup) -> list[str]:
    """Return the names of those who stand and have no attack roll that deals damage, as a swarm."""
    sheets = (each.sheet for each in lineup.party + lineup.foes if each.hits > 0)
    return [
        stem_of(sheet.name)
        for sheet in sheets
        if not any(each.count and (each.dice or each.extra_dice) for each in sheet.weapons)
    ]


class Unbeatable(NamedTuple):
    """A creature that regains at least what the whole other side deals to it in a round."""

    name: str
    is_of_the_party: bool
    dealt: float  # on average, which is 0 if nothing can hurt it
    healing: int


def unbeatable(lineup: Lineup) -> list[Unbeatable]:
    """Return the creatures that the other side cannot wear down, one for each name."""
    found = []
    for ours, theirs in ((lineup.party, lineup.foes), (lineup.foes, lineup.party)):
        standing = [each for each in theirs if each.hits > 0]
        for each in ours if standing else ():
            dealt = 0.0
            for attacker in standing:
                if (dealt := dealt + mean_damage(attacker, each, lineup.standard)) > each.healing:
                    break
            if each.hits > 0 and dealt <= each.healing:
                name = stem_of(each.sheet.name)
                found.append(Unbeatable(name, ours is lineup.party, dealt, each.healing))
    return list(dict.fromkeys(found))


def long_list(unused: Mapping[str, Sequence[str]]) -> list[str]:
    """Return a line for each creature's unused abilities, if they are too many for a warning."""
    lines = _lines(unused)
    return lines if len(" ".join(lines)) > MOST_IN_A_WARNING else []


def _lines(unused: Mapping[str, Sequence[str]]) -> list[str]:
    return [f"{name}: {'; '.join(abilities)}." for name, abilities in unused.items()]


def _sentences(unused: Mapping[str, Sequence[str]]) -> Iterator[str]:
    for place, (name, abilities) in enumerate(unused.items()):
        has_lists = any("," in each or " and " in each for each in abilities)
        what = "; ".join(abilities) if has_lists else listed(abilities)
        yield f"For {name}, {'they' if place else 'these odds'} leave out {what}."


def model_warnings(unused: Mapping[str, Sequence[str]], *lineups: Lineup) -> tuple[str, ...]:
    """Return warnings of who deals no damage, who cannot be worn down, and what is not used."""
    found = []
    if names := list(dict.fromkeys(name for each in lineups for name in harmless(each))):
        found.append(
            f"These odds include no damage from {listed(names)}. The simulation plays only attack "
            "rolls that take hit points, so it leaves out a swarm's damage and ability drain."
        )
    for each in dict.fromkeys(one for lineup in lineups for one in unbeatable(lineup)):
        others = "The foes'" if each.is_of_the_party else "The party's"
        if each.dealt:
            found.append(
                f"{each.name} regains {counted(each.healing, 'hit point')} a round. {others} "
                f"plain attacks deal it only {decimal(each.dealt)} damage a round on average, so "
                "only a run of luck can drop it."
            )
        else:
            found.append(f"{others} plain attacks cannot hurt {each.name} at all.")
    if long_list(unused):
        found.append("These odds leave out abilities that could change them.")
    elif unused:
        found.append(" ".join(_sentences(unused)))
    return tuple(found)
