"""Finds what a file that is listed for players holds beyond the players' copy of it."""

from collections.abc import Iterator
from functools import cache

from novus_widgets.app.campaign.handouts import handout_extras
from novus_widgets.app.campaign.new import STARTER
from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.json_text import parse_json
from novus_widgets.core.text_files import Encoding, decode
from novus_widgets.core.toml_text import comments_in
from novus_widgets.nord.character_file import read_character
from novus_widgets.novus.roster.campaign_rosters import parse_party, party_extras


def extras_in(key: str, data: bytes, encoding: Encoding) -> list[str]:
    """Describe each thing that only the GM should see. `key` lists the file in campaign.toml."""
    extras: list[str] = []
    try:
        if key == "players.pages":
            extras += handout_extras(data)
        elif key == "players.party":
            extras += party_extras(data, encoding)
            parse_party(data, encoding)  # it refuses rows that may be foes
        elif key == "players.characters":
            extras += _in_character(decode(data, encoding).text)
        else:
            extras += _in_toml(decode(data, encoding).text)
    except InputError as error:
        extras.append(
            f"content that cannot be given to players: {' '.join(map(str, error.problems[:3]))}"
        )
    return extras


def _in_toml(text: str) -> Iterator[str]:
    for line, words in comments_in(text).items():
        if words not in _starter_comments():
            yield f"the comment {quoted(words)} on line {line}"


@cache
def _starter_comments() -> set[str]:
    """Return the comments that `new` writes. earlier-comments.toml has those of past releases."""
    texts = (path.read_text("utf-8") for path in STARTER.rglob("*.toml"))
    return {words for text in texts for words in comments_in(text).values()}


def _in_character(text: str) -> list[str]:
    read_character(text)
    keys = parse_json(text).keys() - {"format", "version", "character"}
    return [f"the key {quoted(key)}" for key in sorted(keys)]
