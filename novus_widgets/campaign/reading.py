"""Reads a campaign: a folder whose campaign.toml lists the players' files and the GM's."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.campaign.encounters import Encounters
from novus_widgets.campaign.errors import CampaignError
from novus_widgets.core.errors import InputError, Problem, did_you_mean, quoted
from novus_widgets.core.fields import Name, Words
from novus_widgets.core.html_comments import without_comments
from novus_widgets.core.json_text import parse_json
from novus_widgets.core.spelling import match_known_name
from novus_widgets.core.text_files import (
    Decoded,
    Encoding,
    Fallback,
    check_encoding,
    composed,
    decode,
    find_file,
    guessed_encoding_note,
    read_bytes,
)
from novus_widgets.core.toml_text import check_format, errors_located, parse_toml
from novus_widgets.core.value import Value
from novus_widgets.fight.targets import DEFAULT_TARGETS, TARGETS, Targets
from novus_widgets.nord import character_file
from novus_widgets.nord.character import Character
from novus_widgets.nord.fields import Options
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.house_rules import reading as house_rules
from novus_widgets.novus.house_rules.spelling import renamed
from novus_widgets.novus.roster import reading
from novus_widgets.novus.roster.campaign_rosters import parse_foes, parse_party
from novus_widgets.novus.roster.fighter_list import FighterList
from novus_widgets.novus.roster.fighters import FOES, PARTY, Fighters, as_roster, by_encounter
from novus_widgets.novus.ruleset.rules import BUILT_IN, Rules
from novus_widgets.reference.chapters import CHAPTERS, LAB_ONLY, PLAY

if TYPE_CHECKING:
    from novus_widgets.novus.forecast.battle import Battle

MANIFEST = "campaign.toml"
FORMAT = 1
MOST_BYTES = 100_000
MOST_PAGE_BYTES = 20_000_000

_CHAPTER_FILES = {f"{chapter.stem}.ipynb" for chapter in (*CHAPTERS, PLAY)}

FileName = Annotated[str, Words(200)]


class ForPlayers(Value):
    """The [players] table of campaign.toml: the files that players may see."""

    rules: FileName = "standard"
    party: FileName = ""
    characters: tuple[FileName, ...] = Field(default=(), max_length=50)  # Nord's party
    pages: tuple[FileName, ...] = Field(default=(), max_length=50)


class ForGM(Value):
    """The [gm] table of campaign.toml: what only the GM may see."""

    foes: FileName = ""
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
        novus_only = {"players.rules": "standard", "players.party": "", "gm.foes": ""}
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


@dataclass(frozen=True)
class Handout:
    """A notebook that the campaign shows to players, with its first heading as the title."""

    path: Path
    title: str


@dataclass(frozen=True)
class Campaign:
    """Everything that was read from a campaign's folder.

    `party` and `foes` are rosters as their files have them, and `rules` is the ruleset.
    """

    name: str
    rules: Rules = "standard"
    party: FighterList = field(default_factory=FighterList)
    pages: tuple[Handout, ...] = ()
    foes: FighterList = field(default_factory=FighterList)
    assumed: tuple[str, ...] = ()  # notes on what had to be guessed in reading its files
    characters: tuple[Character, ...] = ()  # `characters` and `options` are only for Nord
    options: Options | None = None
    manifest: Manifest = field(default_factory=Manifest, compare=False, repr=False)

    def __repr__(self) -> str:
        party = [each.name for each in self.party] + [each.name for each in self.characters]
        met = {name: [each.name for each in foes] for name, foes in self.foes_by_encounter.items()}
        return f"Campaign({self.name!r}, party={party}, encounters={met})"

    @property
    def id(self) -> str:
        """What its saved fights and characters are kept under. It is "" if the file has none."""
        return self.manifest.id

    @property
    def foes_by_encounter(self) -> dict[str, Fighters]:
        """The fighters of each encounter, in the file's order. An ally's side is "party"."""
        return by_encounter(each for each in self.foes if not _is_companion(each))

    @property
    def encounters(self) -> Mapping[str, "Battle"]:
        """Each encounter as a `Battle` of the party against its foes, under these rules."""
        return Encounters(self.foes_by_encounter, self._battle_with)

    def _battle_with(self, met: Fighters) -> "Battle":
        from novus_widgets.novus.forecast.battle import Battle  # players' pages never need it

        if not self.party:
            raise InputError(f"The campaign has no party. List its file in {MANIFEST}.")
        allies = [*filter(_is_companion, self.foes), *(each for each in met if each.side == PARTY)]
        foes = [each for each in met if each.side != PARTY]
        battle = Battle(rules=self.rules, targets=self.targets)
        return battle.with_sides([*self.party, *allies], foes)

    @property
    def targets(self) -> Targets:
        """Whom fighters attack in its forecasts, and in the plain turns of its new fights."""
        return self.manifest.gm.targets


def _is_companion(each: Fighter) -> bool:
    """Return whether a row of the foes' file is an ally who joins the party in every encounter."""
    return each.side == PARTY and not each.encounter


def read_campaign(folder: Path, with_foes: bool = False) -> Campaign:
    """Read a campaign's folder, or raise one CampaignError with the errors of all its files.

    Without `with_foes`, the GM's files are never opened and need not exist.
    """
    try:
        return _read_campaign(folder, with_foes)
    except InputError as error:
        raise CampaignError(*error.problems) from None


def _read_campaign(folder: Path, with_foes: bool) -> Campaign:
    decoded = _manifest_text(folder)
    manifest = _parse_manifest(decoded.text, folder, with_foes)
    files = _FileReader(folder, manifest.encoding or None)
    files.note(MANIFEST, decoded.guessed)
    rules = files.rules(manifest.players.rules)
    party = files.party(manifest.players.party)
    pages = tuple(files.page(name) for name in manifest.players.pages)
    foes = files.foes(manifest.gm.foes, party) if with_foes else ()
    characters = tuple(files.character(x, manifest.options) for x in manifest.players.characters)
    if files.errors:
        raise InputError(*files.errors)
    if not with_foes:  # a spreadsheet's extra columns are where a GM keeps notes
        party = tuple(each.replace(notes=()) for each in party)
    name = manifest.name or folder.resolve().name[:80]
    options = manifest.options if manifest.game == "nord" else None
    assumed = tuple(files.assumed)
    party, foes = FighterList(party), FighterList(foes)
    return Campaign(name, rules, party, pages, foes, assumed, characters, options, manifest)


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
    with _in_file(MANIFEST):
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
    foes, seen = find_file(folder, manifest.gm.foes), set()
    for key, name in manifest.players_files():
        if re.search(r"[/\\]", name):
            yield Problem(key, f"{quoted(name)} must be a file beside {MANIFEST}, with no folder.")
        elif name not in present:
            yield Problem(key, f"there is no file {quoted(name)}. {did_you_mean(name, present)}")
        elif foes.is_file() and foes.samefile(find_file(folder, name)):
            yield Problem(key, f"{quoted(name)} holds the foes, which players must not get.")
        elif key == "players.pages" and not name.endswith(".ipynb"):
            yield Problem(key, f"{quoted(name)} must be a notebook, whose name ends in .ipynb.")
        elif name in _CHAPTER_FILES:
            yield Problem(key, f"{quoted(name)} is the name of one of our pages. Rename yours.")
        elif name in seen:
            yield Problem(key, f"{quoted(name)} is listed twice.")
        seen.add(name)
    if with_foes and (name := manifest.gm.foes) and not foes.is_file():
        yield Problem("gm.foes", f"there is no file {quoted(name)}. {did_you_mean(name, present)}")


@contextmanager
def _in_file(name: str) -> Iterator[None]:
    """Prefix the file's name to each problem raised inside that does not already have it."""
    try:
        yield
    except InputError as error:
        raise InputError(*(_with_file_name(name, *problem) for problem in error.problems)) from None


def _with_file_name(name: str, field: str, text: str) -> Problem:
    if field in ("", "path"):
        return Problem(name, text)
    return Problem(
        field if field.startswith(name) else f"{name}, {field[0].lower()}{field[1:]}", text
    )


class _FileReader:
    """Reads a campaign's files, and collects their errors so that all are reported at once."""

    def __init__(self, folder: Path, encoding: str | None) -> None:
        self.folder, self.encoding = folder, encoding
        self.errors: list[Problem] = []
        self.assumed: list[str] = []

    @contextmanager
    def _reading(self, name: str) -> Iterator[None]:
        try:
            with _in_file(name):
                yield
        except InputError as error:
            self.errors += error.problems

    def note(self, name: str, guessed: str | None, *assumed: str) -> None:
        """Record what was guessed or assumed about a file, to tell the user."""
        how = f'name its encoding in {MANIFEST}, as in encoding = "cp1250"'
        notes = [guessed_encoding_note(guessed, how), *assumed] if guessed else assumed
        self.assumed += [f"{name}: {note}" for note in notes]

    def _load(self, name: str, most_bytes: int) -> tuple[bytes, Encoding]:
        """Return a file's bytes and the encoding to read it with.

        The campaign's encoding is ignored for a Unicode file, because JupyterLab always saves
        UTF-8.
        """
        data = read_bytes(find_file(self.folder, name), most_bytes)
        return data, Fallback(self.encoding) if self.encoding else None

    def rules(self, name: str) -> Rules:
        if (built_in := match_known_name(name or "standard", BUILT_IN)) in BUILT_IN:
            return str(built_in)
        with self._reading(name):
            data, encoding = self._load(name, house_rules.MOST_BYTES)
            rules, guessed = house_rules.parse_rules(data, name, encoding)
            self.note(name, guessed)
            return rules
        return "standard"

    def _roster(
        self, name: str, parse: Callable[[bytes, Encoding], reading.ParsedRoster]
    ) -> Fighters:
        if not name:
            return ()
        found = parse(*self._load(name, reading.MOST_BYTES))
        self.note(name, found.guessed, *found.assumed)
        return found.fighters

    def party(self, name: str) -> Fighters:
        with self._reading(name):
            party = self._roster(name, parse_party)
            return tuple(each.replace(side=PARTY, encounter="") for each in party)
        return ()

    def foes(self, name: str, party: Fighters) -> Fighters:
        with self._reading(name):
            foes = (each.replace(side=each.side or FOES) for each in self._roster(name, parse_foes))
            return as_roster(foes, (each.name for each in party))
        return ()

    def character(self, name: str, options: Options) -> Character:
        with self._reading(name):
            text, guessed = decode(*self._load(name, character_file.MOST_BYTES))
            self.note(name, guessed)
            read = character_file.read_character(text)
            return read.replace(name=read.name or name.partition(".")[0][:80], options=options)
        return Character()

    def page(self, name: str) -> Handout:
        path = find_file(self.folder, name)
        with self._reading(name):
            return Handout(path, _first_heading(read_bytes(path, MOST_PAGE_BYTES)) or path.stem)
        return Handout(path, path.stem)


def _first_heading(notebook: bytes) -> str:
    try:
        prose = [
            without_comments("".join(cell["source"]))
            for cell in parse_json(notebook.decode("utf-8-sig"))["cells"]
            if cell["cell_type"] == "markdown" and LAB_ONLY not in cell["metadata"].get("tags", ())
        ]
    except (UnicodeError, KeyError, TypeError, AttributeError):
        raise InputError("is not a notebook that JupyterLab saved.") from None
    found = re.search(r"^#+ +(\S.*)", "\n".join(prose), re.MULTILINE)
    return found[1].strip()[:80] if found else ""
