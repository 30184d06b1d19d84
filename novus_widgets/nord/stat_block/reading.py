"""Reads a stat block into a character whose standard figures are the printed ones."""

import re
from contextlib import suppress
from typing import Any

from novus_widgets.core.errors import InputError, public, quoted
from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import listed
from novus_widgets.nord.character import ABILITIES, SAVES, Character
from novus_widgets.nord.stat_block import figures
from novus_widgets.nord.stat_block.entries import Entries, read_entries
from novus_widgets.nord.stat_block.notes import Notes
from novus_widgets.nord.stat_block.protection import read_protection
from novus_widgets.nord.stat_block.splitting import Top, read_top, split_blocks
from novus_widgets.nord.stat_block.text import cleaned, folded, items
from novus_widgets.nord.stat_block.weapons import read_weapons
from novus_widgets.nord.stat_block.words import feat_kind
from novus_widgets.nord.stat_block_notes import MOST_CHARACTERS
from novus_widgets.nord.tables import FEATS, SIZES

# The feats that a creature keeps, each after any that it needs. The others are in its totals.
KEPT_FEATS = (
    "combat-reflexes",
    "weapon-focus",
    "precise-shot",
    "improved-counterspell",
    "deflect-arrows",
)
# The feats that change a creature's figures, in lower case and without accents.
_IMPORTANT_FEATS = (
    *(folded(FEATS[feat].named(spanish)) for feat in KEPT_FEATS for spanish in (False, True)),
    *("agile maneuvers", "maniobras agiles", "weapon finesse", "sutileza"),
)
_HEALING = {"fast_healing": "fast healing|curacion rapida", "regeneration": "regenera[tc]ion"}
_SKILLS = {
    "acrobatics": ("acrobatics|acrobacias", "dexterity"),
    "spellcraft": ("spellcraft|conocimiento de conjuros", "intelligence"),
}
_LEAST_LIKELY_CMD = -5  # beside the formula's; a block that ends in "CMD 2" for 20 is further off


@public
def read_stat_block(text: str) -> Character:
    """Read a Pathfinder 1st edition stat block, in English or Spanish, as a Nord character.

    The first melee weapon is in hand. `stat_block.not_understood` lists what could not be read.
    A block that lacks a line, or is longer than 20,000 characters, raises an InputError.
    """
    creatures = read_stat_blocks(text)
    if len(creatures) > 1:
        names = listed([quoted(each.name) for each in creatures[:5]])
        raise InputError(f"This text has several stat blocks: {names}. Give one at a time.")
    return creatures[0]


def read_stat_blocks(text: str) -> list[Character]:
    """Read one stat block, or several that follow each other."""
    if not isinstance(text, str):
        raise InputError(f"must be the text of a stat block, not {quoted(text)}.", field="text")
    _check_length(text)
    return [read_cleaned_block(block) for block in split_blocks(cleaned(text))]


def _check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"A stat block can be at most {MOST_CHARACTERS:,} characters long, not {len(text):,}. "
            "Leave out the description."
        )


def read_cleaned_block(text: str) -> Character:
    """Read one of the blocks that `split_blocks` returns."""
    _check_length(text)
    entries = read_entries(text)
    top = read_top(entries.top)
    figures.check_complete(entries, bool(top.size), text)
    reader = _Reader(entries)
    creature = reader.read(top)
    if entries.found[-1].key == "Feats" and _may_be_cut(text, reader.feats, creature):
        reader.notes.doubt(
            "The block may be cut short in its Feats line. Check that no feat is missing, such "
            "as Agile Maneuvers, Combat Reflexes or Weapon Finesse."
        )
    return creature.replace(stat_block=reader.notes.finished(top.cr, reader.feats))


def _may_be_cut(text: str, feats: list[str], creature: Character) -> bool:
    """Return whether a block that ends in its Feats line may have lost some of them."""
    if not feats or feats == ["-"]:
        return not feats
    last = folded(feats[-1])
    is_broken_off = text.endswith((",", "-")) or last.count("(") > last.count(")")
    is_half_a_name = any(name.startswith(last) and name != last for name in _IMPORTANT_FEATS)
    # Books list feats in alphabetical order, and a creature gains one at every odd Hit Die.
    ends_early = last < "combat reflexes"
    are_too_few = bool(creature.intelligence) and 2 * len(feats) < (creature.hit_dice or 0)
    return is_broken_off or is_half_a_name or ends_early or are_too_few


class _Reader:
    """Builds the sheet from the scores, and then adds whatever more the printed totals hold."""

    def __init__(self, entries: Entries) -> None:
        self.entries, self.notes = entries, Notes()
        self.feats = items(entries.text("Feats"))

    def read(self, top: Top) -> Character:
        if not top.name:
            self.notes.doubt("No name was found above the block.")
        body = self._body(top.name or "Creature", top.size)
        first, *others = read_weapons(self.entries, body, top.subtypes, self.notes)
        body = body.replace(weapon=first, other_weapons=others, **self._armor(body))
        body = body.replace(
            **self._health(),
            **self._saves_and_skills(body),
            **self._maneuvers(body),
            **self._movement(),
            **figures.casting(self.entries),
        )
        self._keep_text()
        return body

    def _figures(self, key: str) -> list[Any]:
        """Return an entry's numbers, and keep or report whatever follows them."""
        found, rest = figures.numbers(self.entries, key)
        if key == "Fort" and "(" in self.entries.text(key):
            self.notes.keep(str(self.entries.every(key)[0]))
        elif key == "Fort" and re.match(r"[+-]|\D+$", rest):
            self.notes.keep(f"Saves {rest}")
        elif rest and not re.match(r"(?i)perce|m$", rest):
            self.notes.left_out(rest, f"it was not expected after {key}.")
        return found

    def _body(self, name: str, size: str) -> Character:
        scores = dict(zip(ABILITIES, self._figures("Str"), strict=True))
        kinds = set(map(feat_kind, self.feats))
        body = Character(
            name=name,
            size=size,
            bab=self._figures("Base Atk")[0],
            protection=read_protection(self.entries, self.notes),
            agile_maneuvers="agile-maneuvers" in kinds,
        ).replace(**{ability: score or None for ability, score in scores.items()})
        for feat in (each for each in KEPT_FEATS if each in kinds):
            with suppress(InputError):  # Nord's Deflect Arrows needs Combat Reflexes
                body = body.replace(feats=(*body.feats, feat))
        if body.intelligence and not self.feats:
            self.notes.doubt(
                "There is no Feats line. If the creature has Weapon Finesse or Agile Maneuvers, "
                "its figures in Nord are wrong."
            )
        return body

    def _armor(self, body: Character) -> dict[str, Any]:
        """Return the fields that give the printed AC, touch AC and flat-footed AC."""
        (ac, touch, flat_footed), rest = figures.numbers(self.entries, "AC")
        dexterity, size = body.modifier("dexterity").value, SIZES[body.size]
        parts = {
            word: int(number.replace(" ", ""))
            for number, word in re.findall(r"([+-] ?\d{1,3}) (de[xs]\b|size|tamano)", folded(rest))
        }
        if parts.get("size", parts.get("tamano", size.modifier)) != size.modifier:
            self.notes.doubt(f"The size modifier in its AC is wrong for a {size.name} creature.")
        if flat_footed > ac:
            self.notes.doubt(f"Its flat-footed AC is above its AC, so {ac} is used for both.")
        if aside := re.sub(r"^\([^();]*(?:\)|;|$)", "", rest).strip(" ,;()"):
            self.notes.keep(f"AC {aside}")
        lost = max(ac - flat_footed, 0)
        printed = max(parts.get("dex", parts.get("des", dexterity)), 0)
        counted = min(dexterity, printed, lost)
        dodge = lost - max(counted, 0)
        fields = {"armor": ac - touch, "dodge_bonus": dodge}
        fields["max_dexterity"] = counted if counted < dexterity else None
        return fields | {"deflection": ac - total(body.replace(**fields).ac)}

    def _health(self) -> dict[str, Any]:
        (hit_points,), rest = figures.numbers(self.entries, "hp")
        beside = "; ".join([rest, self.entries.text("Defenses"), self.entries.text("SQ")])
        healing = {key: figures.number_after(words, beside) or 0 for key, words in _HEALING.items()}
        for part in items(re.sub(r"^(each |cada uno )?(\([^()]*\))?", "", rest)):
            if not re.match("|".join(_HEALING.values()), folded(part)):
                self.notes.left_out(part, "it was not expected after hp.")
            elif not re.fullmatch(r"\D+\d+", part):  # it says when it works
                self.notes.keep(part)
        return {"hit_points": hit_points, "hit_dice": figures.hit_dice(rest), **healing}

    def _saves_and_skills(self, body: Character) -> dict[str, int]:
        fields = {
            save: printed - body.modifier(ability).value
            for (save, ability), printed in zip(SAVES.items(), self._figures("Fort"), strict=True)
        }
        fields["other_initiative"] = self._figures("Init")[0] - total(body.initiative)
        for skill, (words, ability) in _SKILLS.items():
            printed = figures.number_after(words, self.entries.text("Skills"))
            fields[skill] = body.modifier(ability).value if printed is None else printed
        return fields

    def _maneuvers(self, body: Character) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        bonuses: dict[str, dict[str, Any]] = {}
        for key, terms in (("CMB", body.cmb(standard=True)), ("CMD", body.cmd(standard=True))):
            (printed,), rest = figures.numbers(self.entries, key)
            if printed is None:
                self.notes.doubt(f"It has no {key}. The one shown comes from its scores.")
                printed = total(terms)
            fields[f"other_{key.lower()}"] = printed - total(terms)
            for maneuvers, own, text in figures.by_maneuver(rest):
                if own is None or not maneuvers:
                    self.notes.keep(f"{key} {text}")
                    continue
                # Some books print the bonus, as in "CMD 20 (+4 vs. trip)", and not the total.
                is_bonus = key == "CMD" and text.startswith("+") and own < printed
                for each in maneuvers:
                    found = bonuses.setdefault(each, {"maneuver": each})
                    found[key.lower()] = own if is_bonus else own - printed
        if fields["other_cmd"] < _LEAST_LIKELY_CMD:
            self.notes.doubt(
                "Its CMD is far below what its scores give. Check that the whole number was copied."
            )
        return fields | {"maneuver_bonuses": list(bonuses.values())}

    def _movement(self) -> dict[str, int]:
        speed, reach = (figures.feet(self.entries.text(key)) for key in ("Speed", "Reach"))
        if speed is None:
            self.notes.doubt("There is no Speed line, so 30 feet is used.")
        return {"speed": 30 if speed is None else speed, "reach": 5 if reach is None else reach}

    def _keep_text(self) -> None:
        for entry in self.entries.found:
            names = [re.split(r" ?[(+\d]", each)[0][:60] for each in items(entry.text)]
            if entry.key in ("Speed", "Space", "Reach") and re.search(r"\dd\d", entry.text):
                self.notes.doubt(
                    f"{quoted(str(entry), 120)} has dice in it. If that is an attack, put Melee "
                    "or Ranged before it."
                )
            elif entry.key in ("Aura", "Defenses", "Special Attacks"):
                self.notes.keep(str(entry), *names)
            elif entry.key == "Spells":
                self.notes.keep(str(entry), "spells")
            elif entry.key in ("SR", "SQ", "Special Abilities") or (
                entry.key in ("Speed", "Reach") and re.search(r"[,;(] ?[a-z]|with", entry.text)
            ):
                self.notes.keep(str(entry))
            elif entry.key == "Section" and entry.text:
                self.notes.left_out(
                    entry.text, f"it comes after {entry.heading}, and has no heading that is known."
                )
        for entry in self.entries.repeated:
            self.notes.left_out(str(entry), f"the block already has a line for {entry.key}.")
