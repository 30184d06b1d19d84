"""Turns a stat block's attacks into weapons that give the printed bonus and damage."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.modifiers import total
from novus_widgets.nord.attack_line import PrintedAttack, split_attacks
from novus_widgets.nord.character import MOST_WEAPONS, Character
from novus_widgets.nord.damage_entry import DamageEntry, read_entry
from novus_widgets.nord.stat_block.entries import Entries
from novus_widgets.nord.stat_block.notes import Notes
from novus_widgets.nord.stat_block.overcoming import enhancement_of, qualities
from novus_widgets.nord.stat_block.text import folded, items
from novus_widgets.nord.stat_block.words import feat_kind, kinds_in
from novus_widgets.nord.tables import GRIPS
from novus_widgets.nord.weapon import Weapon

NO_ATTACK = Weapon(name="No attack", dice="", count=0, adds_strength=False)

_ITERATIVE_STEP = 5
_NATURAL = ("natural", "secondary-natural")
_WITH_FINESSE = ("unarmed", "finesse", "two-handed-finesse", "light", *_NATURAL)
_DICE = re.compile(
    r"(?P<dice>\d*d\d+|\d+(?![\dd]))(?P<early>\[[^\]]*\])?(?P<flat>(?: ?[+-] ?\d+(?![\dd]))*)"
    r"(?P<late>\[[^\]]*\])?(?P<rest>.*)",
    re.IGNORECASE,
)
_NOT_HIT_POINTS = re.compile(
    r"(?:points? of |de )?(?:str|dex|con|int|wis|cha|fue|des|sab|car|negative level|nivel|bleed"
    r"|sangrado|ability|round|energy drain|level)"
)
_PHYSICAL = re.compile(r"bludg|pierc|slash|lethal|subdual|contund|perfor|cortante|letal")


def read_weapons(entries: Entries, body: Character, subtypes: str, notes: Notes) -> list[Weapon]:
    """Return a creature's weapons, the first melee one first. `body` is the rest of its sheet."""
    feats = items(entries.text("Feats"))
    weapons: list[Weapon] = []
    for number, (group, is_ranged) in enumerate(_groups(entries, notes), 1):
        for attack in group:
            try:
                maker = _WeaponMaker(attack, group, body, feats, notes)
                weapon = maker.weapon(number, is_ranged or "ranged" in attack.mode, subtypes)
            except InputError as error:
                notes.left_out(attack.text, f"its {error.problems[0]}")
                continue
            if len(weapons) < MOST_WEAPONS:
                weapons.append(weapon)
            else:
                notes.left_out(attack.text, f"a sheet holds at most {MOST_WEAPONS} weapons.")
    if weapons and not any(each.in_group for each in weapons) and not body.has("weapon-focus"):
        weapons[0] = weapons[0].replace(in_group=True)  # ready for a feat that the GM adds
    return weapons or [NO_ATTACK]


def _groups(entries: Entries, notes: Notes) -> Iterator[tuple[list[PrintedAttack], bool]]:
    """Yield the attacks that are made together, and whether they are ranged."""
    if not entries.every("Melee"):
        notes.doubt("There is no Melee line, so it has no melee attack.")
    for entry in (each for key in ("Melee", "Ranged") for each in entries.every(key)[:1]):
        attacks, rest = split_attacks(entry.text)
        if rest.strip("-") and folded(rest) not in ("none", "ninguno"):
            notes.left_out(rest, 'an attack should look like "bite +9 (1d8+5)".')
        groups: list[list[PrintedAttack]] = [[]]
        for attack in attacks[: 2 * MOST_WEAPONS]:
            if attack.is_alternative:
                groups.append([])
            if attack.bonuses and not attack.name and groups[-1]:
                # In "2 daggers +7 (1d4+2) and +7 (1d4+1)", the second dagger stands apart.
                last = groups[-1].pop()
                groups[-1] += [last._replace(number=max(last.number - 1, 1))]
                groups[-1] += [attack._replace(name=last.name)]
            elif attack.bonuses:
                groups[-1].append(attack)
                if re.match(r"(?i)\d|(up to|hasta) ", attack.name):
                    notes.doubt(f"{quoted(attack.name)} is counted as one weapon.")
            elif re.match("swarm|troop|plaga|enjambre|tropa", folded(attack.name)):
                notes.keep(f"{entry.heading} {attack.text}", attack.name)
                notes.left_out(attack.text, "it makes no attack roll, so the GM deals its damage.")
            else:
                notes.left_out(attack.text, "it has no attack bonus.")
        yield from ((group, entry.key == "Ranged") for group in groups if group)


def _kind(attack: PrintedAttack) -> str:
    """Return the kind of a melee weapon in the table of words, or "" if its name is not known."""
    name = re.sub(r"(?i)\(.*\)|ghost touch", "", attack.name)
    kinds = kinds_in(name, "weapons")
    if "natural" in kinds and kinds[0] == "secondary-natural":  # a tail sting is a sting
        return "natural"
    return next(iter(kinds), "natural" if attack.is_touch else "")


def _is_natural(attack: PrintedAttack) -> bool:
    is_made = len(attack.bonuses) > 1 or re.match(r"(?i)\+\d|mwk|masterwork", attack.name)
    return kind in _NATURAL if (kind := _kind(attack)) else not is_made


class _WeaponMaker:
    """Makes the weapon for one attack of a group."""

    def __init__(
        self,
        attack: PrintedAttack,
        group: list[PrintedAttack],
        body: Character,
        feats: list[str],
        notes: Notes,
    ) -> None:
        self.attack, self.group, self.body, self.feats = attack, group, body, feats
        self.notes, self.kind = notes, _kind(attack)
        self.strength = body.modifier("strength").value

    def weapon(self, full_attack: int, is_ranged: bool, subtypes: str) -> Weapon:
        attack = self.attack
        dice, flat, is_physical, others = self._damage()
        ranged = next(iter(kinds_in(attack.name, "ranged-weapons")), "thrown")
        is_natural = not is_ranged and _is_natural(attack)
        weapon = Weapon(
            name=attack.name[:80],
            grip=ranged if is_ranged else self._grip(flat - enhancement_of(attack.name)),
            count=attack.number,
            touch=attack.is_touch,
            finesse=not is_ranged and self._has_finesse(),
            adds_strength=is_physical
            and (flat != 0 or (self.strength == 0 and not attack.is_touch)),
            full_attack=full_attack,
            iteratives=self._iteratives(),
            in_group=self._has_focus(),
            overcomes=qualities(attack.name, is_natural, subtypes, self.body.protection),
            **others,
        )
        armed = self.body.replace(weapon=weapon)
        rest = flat - armed.strength_damage
        bonus = attack.bonuses[0] - total(armed.attack(standard=True))
        if armed.attacks_by_strength:
            self._check_ability(bonus + GRIPS[weapon.grip].to_hit)
        dice = f"{dice}{rest:+d}" if dice and rest else dice
        return weapon.replace(dice=dice, bonus=bonus).replace(**others)

    def _check_ability(self, bonus: int) -> None:
        """Report an attack whose `bonus` over BAB, Strength and size looks like Dexterity's.

        Its Weapon Finesse may have been cut off, or it may come from a class.
        """
        name = self.attack.name
        own = enhancement_of(name) or bool(re.match("(?i)mwk|masterwork", name))
        gain = self.body.modifier("dexterity").value - self.strength
        if self.kind in _WITH_FINESSE and 0 < gain <= bonus - own:
            self.notes.doubt(
                f"The bonus of {quoted(name)} may already use Dexterity, but no Weapon Finesse "
                f"was found. If it does, its bonus in Nord is {gain} too high."
            )

    def _damage(self) -> tuple[str, int, bool, dict[str, Any]]:
        """Return the dice, their flat bonus, whether Strength can add to them, and the rest."""
        text, *asides = re.split(r"; ?|, (?=(?i:dc|cd|fort|ref|will|vol)\b)", self.attack.damage)
        text = re.sub(r"(?<=[\d/+-]) (?=[/+-])|(?<=[/+-]) ", "", text)
        entry = read_entry(text) or DamageEntry(text)
        dice, flat, label, effect = "", 0, "", entry.dice
        found = _DICE.fullmatch(entry.dice)
        if found and not _NOT_HIT_POINTS.match(folded(rest := found["rest"].strip(" ,"))):
            label, effect = found["early"] or found["late"] or "", rest
            dice = found["dice"].lower() + label
            flat = sum(map(int, re.findall(r"[+-]\d+", found["flat"].replace(" ", ""))))
            if rest:
                self.notes.left_out(
                    rest, f"it was not expected after the damage of {quoted(self.attack.name)}."
                )
        elif not (found or self.attack.is_touch or re.match(r"[^\W\d]{3}", text)):
            self.notes.doubt(f"No damage could be read in {quoted(self.attack.text, 80)}.")
        if re.search(r"\d ?- ?20\b|[/ ][x×]\d", entry.effects):
            self.notes.doubt(f"The critical could not be read in {quoted(self.attack.text, 80)}.")
        others = {
            "threat": entry.threat or 20,
            "multiplier": entry.multiplier or 2,
            "extra_dice": entry.extra_dice,
            "effects": ", ".join(filter(None, (effect, entry.effects, *asides)))[:200],
        }
        return dice, flat, bool(dice and (not label or _PHYSICAL.search(label))), others

    def _grip(self, from_strength: int) -> str:
        """Return how a melee weapon is used, going by its name and its share of Strength."""

        def fits(grip: str) -> bool:
            return self.strength > 1 and from_strength == self.strength * GRIPS[grip].strength // 2

        if _is_natural(self.attack):
            best = max(each.bonuses[0] for each in self.group)
            is_alone = len(self.group) == self.attack.number == 1
            is_behind = self.attack.bonuses[0] <= best - 2 and (
                self.kind == "secondary-natural" or fits("secondary-natural")
            )
            if is_behind or not all(map(_is_natural, self.group)):
                return "secondary-natural"
            if fits("sole-natural") or (is_alone and not fits("natural")):
                return "secondary-natural" if fits("secondary-natural") else "sole-natural"
            return "secondary-natural" if fits("secondary-natural") else "natural"
        is_off_hand = self.attack is not self.group[0] and fits("off-hand")
        if self.kind in ("unarmed", "light"):
            return "light-off-hand" if is_off_hand and self.kind == "light" else self.kind
        if is_off_hand:
            return "off-hand"
        has_one_hand = fits("one-handed") and len(self.group) > 1  # an end of a double weapon
        is_large = self.kind.startswith("two-handed") and not has_one_hand
        return "two-handed" if is_large or fits("two-handed") else "one-handed"

    def _has_finesse(self) -> bool:
        if "weapon-finesse" not in map(feat_kind, self.feats):
            return False
        if self.kind or self.body.strength is None:
            return self.kind in _WITH_FINESSE
        dexterity = self.body.modifier("dexterity").value
        uses_it = _is_natural(self.attack) or dexterity > self.strength
        if dexterity != self.strength:
            self.notes.doubt(
                f"The weapon {quoted(self.attack.name)} is not known. The figures assume that "
                f"Weapon Finesse {'applies' if uses_it else 'does not apply'} to it."
            )
        return uses_it

    def _has_focus(self) -> bool:
        chosen = (
            weapon.removesuffix("s")
            for feat in self.feats
            if feat_kind(feat) == "weapon-focus"
            for weapon in items(folded(feat.partition("(")[2].partition(")")[0]))
        )
        return any(weapon in folded(self.attack.name) for weapon in chosen)

    def _iteratives(self) -> list[int]:
        first, *later = bonuses = self.attack.bonuses
        # Bonuses that only go down by 5 are those of each weapon. Others list every attack.
        if later and all(a - b == _ITERATIVE_STEP for a, b in pairwise(bonuses)):
            later = sorted(bonuses * self.attack.number, reverse=True)[1:]
        return [bonus - first for bonus in later]
