"""Reads and checks campaign.toml, which lists the players' files and the GM's."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from novus_widgets.campaign.errors import in_file
from novus_widgets.core.errors import InputError, Problem, did_you_mean, quoted
from novus_widgets.core.fields import Name, Words
from novus_widgets.core.spelling import match_known_name
from novus_widgets.core.text_files import (
    Decoded,
    Fallback,
    check_encoding,
    composed,
    decode,
    find_file,
    read_bytes,
)
from novus_widgets.core.toml_text import check_format, errors_located, parse_toml
from novus_widgets.core.value import Value
from novus_widgets.fight.targets import DEFAULT_TARGETS, TARGETS, Targets
from novus_widgets.nord.fields import Options
from novus_widgets.novus.house_rules.spelling import renamed
from novus_widgets.novus.ruleset.rules import BUILT_IN
from novus_widgets.reference.chapters import CHAPTERS, PLAY

MANIFEST = "campaign.toml"
FORMAT = 1
MOST_BYTES = 100_000

_CHAPTER_FILES = {f"{chapter.stem}.ipynb" for chapter in (*CHAPTERS, PLAY)}

FileName = Annotated[str, Words(200)]


def _as_list(given: Any) -> Any:
    return given if isinstance(given, list | tuple) else [given] * (given != "")


FileNames = Annotated[tuple[FileName, ...], BeforeValidator(_as_list)]


class ForPlayers(Value):
    """The [players] table of campaign.toml: the files that players may see."""

    rules: FileName = "standard"
    party: FileName = ""
    characters: tuple[FileName, ...] = Field(default=(), max_length=50)  # Nord's party
    pages: tuple[FileName, ...] = Field(default=(), max_length=50)


class ForGM(Value):
    """The [gm] table of campaign.toml: what only the GM may see."""

    foes: FileNames = Field(default=(), max_length=50)
    targets: Targets = DEFAULT_TARGETS


class Manifest(Value):
    """The settings in campaign.toml."""

    format: int = FORMAT
    id: Name = ""
    name: Name = ""
    game: Literal["novus", "nord"] = "novus"
    encoding: Name = ""
    players: ForPlayers = ForPlayers()
    gm: ForGM = ForGM()
    options: Options = Options()

    @model_validator(mode="after")
    def _check_keys_match_game(self) -> Self:
        nord_only = {"players.characters": (), "options": Options()}
        novus_only = {"players.rules": "standard", "players.party": ""}
        if self.game == "novus" and len(self.gm.foes) > 1:
            raise InputError("must be one file in a Novus campaign.", field="gm.foes")
        for key, unset in (novus_only if self.game == "nord" else nord_only).items():
            if self.at(key) != unset:
                other = "novus" if self.game == "nord" else "nord"
                raise InputError(f'is only for a campaign with game = "{other}".', field=key)
        return self

    def players_files(self) -> list[tuple[str, str]]:
        """Return the key and the name of each file that is listed for players."""
        rules = (
            "" if match_known_name(self.players.rules, BUILT_IN) in BUILT_IN else self.players.rules
        )
        single = {"players.rules": rules, "players.party": self.players.party}
        pages = [
            (f"players.{k}", name) for k in ("characters", "pages") for name in self.players.at(k)
        ]
        return [*((key, name) for key, name in single.items() if name), *pages]


def read_manifest(folder: Path, with_foes: bool) -> tuple[Manifest, str | None]:
    """Return a folder's manifest, with its files checked, and its encoding if that was guessed."""
    text, guessed = _manifest_text(folder)
    return _parse_manifest(text, folder, with_foes), guessed


def parse_manifest(data: bytes) -> Manifest:
    """Parse the content of a campaign.toml, without looking for the files that it lists."""
    return _parse_manifest(_decoded_manifest(data).text, None, with_foes=False)


def _parse_manifest(text: str, folder: Path | None, with_foes: bool) -> Manifest:
    text = text.replace("\xa0", " ")
    if not (tables := parse_toml(text, MANIFEST)):
        raise InputError("has no settings, so it lists nothing for players.", field=MANIFEST)
    with errors_located(text, MANIFEST):
        check_format(tables.get("format", FORMAT), FORMAT)
        problems: list[Problem] = []
        tables = _with_known_keys(Manifest, tables, "", problems)
        if problems:
            raise InputError(*problems)
        manifest = Manifest(**tables)
        if manifest.encoding:
            check_encoding(manifest.encoding)
        if folder and (problems := list(_file_errors(manifest, folder, with_foes))):
            raise InputError(*problems)
    return manifest


def _manifest_text(folder: Path) -> Decoded:
    if not (folder / MANIFEST).is_file():
        raise InputError(
            f"{folder} is not a campaign, since it has no {MANIFEST}. "
            "Make one with: novus-workbook new DIR"
        )
    with in_file(MANIFEST):
        return _decoded_manifest(read_bytes(folder / MANIFEST, MOST_BYTES))


def _decoded_manifest(data: bytes) -> Decoded:
    """Decode campaign.toml. Its `encoding` setting applies to itself too, so that is read first."""
    named = re.search(rb"""(?im)(?:^|\r)\s*encoding\s*=\s*["']([\w -]+)""", data)
    return decode(data, Fallback(named[1].decode()) if named else None)


_KEY_LOCATIONS = {
    **dict.fromkeys(Manifest.model_fields, "at the top of the file"),
    **dict.fromkeys(ForPlayers.model_fields, "under [players]"),
    **dict.fromkeys(ForGM.model_fields, "under [gm]"),
    **dict.fromkeys(Options.model_fields, "under [options]"),
}


def _with_known_keys(model: Any, table: dict[str, Any], path: str, problems: list[Problem]) -> Any:
    """Return the table with its keys in their standard spelling.

    Unknown keys are added to `problems`.
    """
    fields = model.model_fields
    table = renamed(table, lambda key: match_known_name(key, fields), path)
    for key, setting in table.items():
        if key not in fields:
            hint = (
                f"Put it {_KEY_LOCATIONS[key]}."
                if key in _KEY_LOCATIONS
                else did_you_mean(key, fields)
            )
            problems.append(Problem(path + key[:60], f"there is no such key here. {hint}"))
        elif isinstance(default := fields[key].default, Value):
            if isinstance(setting, dict):
                table[key] = _with_known_keys(type(default), setting, f"{key}.", problems)
            else:
                problems.append(Problem(key, f"is a table: put its settings under [{key}]."))
        elif key == "game":
            table[key] = match_known_name(setting, ["novus", "nord"])
        elif key == "targets":
            table[key] = match_known_name(setting, TARGETS)
    return table


def _file_errors(manifest: Manifest, folder: Path, with_foes: bool) -> Iterator[Problem]:
    # Names are checked against the listing, since Binder is case-sensitive even where the GM's
    # computer is not.
    present = sorted(composed(each.name) for each in folder.iterdir() if each.is_file())
    foes, seen = {name: find_file(folder, name) for name in manifest.gm.foes}, set()
    for key, name in manifest.players_files():
        if re.search(r"[/\\]", name):
            yield Problem(key, f"{quoted(name)} must be a file beside {MANIFEST}, with no folder.")
        elif name not in present:
            yield Problem(key, f"there is no file {quoted(name)}. {did_you_mean(name, present)}")
        elif any(x.is_file() and x.samefile(find_file(folder, name)) for x in foes.values()):
            yield Problem(key, f"{quoted(name)} holds the foes, which players must not get.")
        elif key == "players.pages" and not name.endswith(".ipynb"):
            yield Problem(key, f"{quoted(name)} must be a notebook, whose name ends in .ipynb.")
        elif name in _CHAPTER_FILES:
            yield Problem(
                key,
                f"{quoted(name)} is the name of one of the workbook's own pages. Rename your file.",
            )
        elif name in seen:
            yield Problem(key, f"{quoted(name)} is listed twice.")
        seen.add(name)
    for name, path in foes.items() if with_foes else ():
        if not path.is_file():
            hint = did_you_mean(name, present)
            yield Problem("gm.foes", f"there is no file {quoted(name)}. {hint}")
        elif manifest.gm.foes.count(name) > 1:
            yield Problem("gm.foes", f"{quoted(name)} is listed twice.")
