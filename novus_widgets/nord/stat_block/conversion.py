"""Sets a creature's standard figures beside those in Nord, and says why they differ."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import listed, plain, signed
from novus_widgets.nord.attack import Attack
from novus_widgets.nord.character import ABILITIES, BASE, SAVES, Character, Terms
from novus_widgets.nord.stat_block.words import feat_kind
from novus_widgets.nord.tables import FEATS, GRIPS, MANEUVERS, SIZES

_UNCHANGED = "Unchanged."


class Change(NamedTuple):
    """One figure in both games."""

    figure: str
    standard: str
    nord: str
    reason: str


def changes(who: Character) -> Iterator[Change]:
    for index, weapon in enumerate(who.weapons):
        if weapon.count:
            yield _attack(who.wielding(index))
    why = _why_dexterity(who, "Agile Maneuvers" if who.agile_maneuvers else SIZES[who.size].name)
    for name, terms, written in (("CMB", who.cmb, signed), ("CMD", who.cmd, plain)):
        special = [each.maneuver for each in who.maneuver_bonuses if getattr(each, name.lower())]
        standard, nord = (
            written(total(terms("", is_standard)))
            + "".join(
                f", {written(total(terms(x, is_standard)))} {MANEUVERS[x].name.lower()}"
                for x in special
            )
            for is_standard in (True, False)
        )
        usual = why if name == "CMB" and not who.maneuvers_by_strength else _UNCHANGED
        yield Change(name, standard, nord, _reason(who, terms("", True), terms(), usual))
    for save in SAVES:
        score = total(who.save(save))
        reason = f"A save is a fixed score: {BASE.value} + the bonus."
        yield Change(save.title(), signed(score - BASE.value), plain(score), reason)


def damage_text(armed: Character) -> str:
    """Return the damage of the weapon in hand as a stat block writes it."""
    attack = Attack().using(armed)
    dice = re.sub(r"(\[[^\]]*\])([+-]\d+)$", r"\2\1", attack.damage_dice)
    critical = f"/{attack.threat}–20" * (attack.threat < 20)
    critical += f"/×{attack.multiplier}" * (attack.multiplier > 2)
    parts = (dice and dice.replace("-", "−") + critical, attack.extra_dice, attack.effects)
    return " plus ".join(filter(None, parts)).replace("[", " ").replace("]", "")


def _attack(armed: Character) -> Change:
    weapon, standard, nord = armed.weapon, armed.attack(standard=True), armed.attack()
    if GRIPS[weapon.grip].ranged:
        usual = "A ranged attack already uses Dex."
    else:
        usual = _UNCHANGED if armed.attacks_by_strength else _why_dexterity(armed, "Weapon Finesse")
    name = f"{weapon.count} " * (weapon.count > 1) + weapon.title
    name += " (touch)" * (weapon.touch and "touch" not in weapon.name)
    return Change(
        f"{name}: {damage}" if (damage := damage_text(armed)) else name,
        "/".join(signed(total(standard) + change) for change in (0, *weapon.iteratives)),
        signed(total(nord)),
        _reason(armed, standard, nord, usual)
        + " Nord uses only the first bonus." * bool(weapon.iteratives),
    )


def _why_dexterity(who: Character, cause: str) -> str:
    return f"It already uses Dex ({'no Str score' if who.strength is None else cause})."


def _reason(who: Character, standard: Terms, nord: Terms, usual: str) -> str:
    """Return which ability has taken the place of which, or `usual` if none has."""
    if not who.options.dexterity_attacks:
        return "Your table has Dexterity to attack switched off."

    def only_in(terms: Terms, others: Terms) -> str:
        own = (x for x in terms if x not in others and x.name.split()[0].lower() in ABILITIES)
        return listed([f"{each.name} {signed(each.value)}" for each in own])

    lost, gained = only_in(standard, nord), only_in(nord, standard)
    if lost:
        return f"{gained} in place of {lost}." if gained else f"{lost} no longer counts."
    return f"{gained} now counts." if gained else usual


def replaced_feats(who: Character) -> Iterator[str]:
    """Yield a sentence for each printed feat that Nord removes or rewrites."""
    for feat in who.stat_block.feats if who.stat_block else ():
        match kind := feat_kind(feat):
            case "offensive" | "defensive" if who.options.stances:
                yield f"{feat} becomes the {kind} stance, which everyone has."
            case "weapon-finesse" | "agile-maneuvers" if who.options.dexterity_attacks:
                yield f"{feat} is not needed, since everyone uses Dex."
            case "powerful-maneuvers" | "subtle-maneuvers":
                yield (
                    f"{feat} is still included in the totals. In Nord, the feat for this is "
                    f"{FEATS[kind].name}."
                )
            case "deflect-arrows" | "improved-counterspell":
                lacking = who.missing(kind)
                rest = f", which needs {listed(lacking)}" if lacking else ""
                yield f"{feat} becomes Nord's feat of that name{rest}."


def strength_feats(who: Character) -> Iterator[str]:
    """Yield whether it could take each feat that restores Strength, and what it would gain."""
    for feat in ("weapon-brutality", "brutal-maneuvers") if who.options.dexterity_attacks else ():
        name, needed = FEATS[feat].name, [first for first, *_ in FEATS[feat].needs]
        trained = who.replace(feats=[*who.feats, *needed, feat])
        if who.has(feat):
            yield f"It has {name}."
        elif not trained.has(feat):
            yield f"It cannot take {name}, which needs {listed(who.missing(feat))}."
        else:
            first = listed([FEATS[each].name for each in needed if not who.has(each)])
            gain = _gain(who, trained, feat)
            yield f"It could take {name}{first and f', after {first}'}. {gain}"


def _gain(who: Character, trained: Character, feat: str) -> str:
    if who.modifier("strength").value <= who.modifier("dexterity").value:
        return "It would gain nothing, since its Dex is as good as its Str."
    if feat == "brutal-maneuvers":
        return f"It would have CMB {signed(total(trained.cmb()))} and CMD {total(trained.cmd())}."
    for index, weapon in enumerate(who.weapons):
        if weapon.count and weapon.in_group and not GRIPS[weapon.grip].projectile:
            attack = total(trained.wielding(index).attack())
            return f"Its attack with {weapon.title} would be {signed(attack)}."
    return "It would first need Weapon Focus with a melee or thrown weapon."
