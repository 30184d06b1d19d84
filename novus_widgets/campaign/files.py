"""Reads the files that a campaign lists, and its handouts' titles."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from novus_widgets.campaign.errors import in_file
from novus_widgets.campaign.manifest import MANIFEST
from novus_widgets.core.errors import InputError, Problem
from novus_widgets.core.html_comments import without_comments
from novus_widgets.core.json_text import parse_json
from novus_widgets.core.text_files import (
    Encoding,
    Fallback,
    decode,
    find_file,
    guessed_encoding_note,
    read_bytes,
)
from novus_widgets.reference.chapters import LAB_ONLY

MOST_PAGE_BYTES = 20_000_000


@dataclass(frozen=True)
class Handout:
    """A notebook that the campaign shows to players, with its first heading as the title."""

    path: Path
    title: str


class FileReader:
    """Reads a campaign's files, and collects their errors so that all are reported at once."""

    def __init__(self, folder: Path, encoding: str | None) -> None:
        self.folder, self.encoding = folder, encoding
        self.errors: list[Problem] = []
        self.assumed: list[str] = []

    @contextmanager
    def reading(self, name: str) -> Iterator[None]:
        try:
            with in_file(name):
                yield
        except InputError as error:
            self.errors += error.problems

    def note(self, name: str, guessed: str | None, *assumed: str) -> None:
        """Record what was guessed or assumed about a file, to tell the user."""
        how = f'name its encoding in {MANIFEST}, as in encoding = "cp1250"'
        notes = [guessed_encoding_note(guessed, how), *assumed] if guessed else assumed
        self.assumed += [f"{name}: {note}" for note in notes]

    def load(self, name: str, most_bytes: int) -> tuple[bytes, Encoding]:
        """Return a file's bytes and the encoding to read it with.

        The campaign's encoding is ignored for a Unicode file, because JupyterLab always saves
        UTF-8.
        """
        data = read_bytes(find_file(self.folder, name), most_bytes)
        return data, Fallback(self.encoding) if self.encoding else None

    def text(self, name: str, most_bytes: int) -> str:
        text, guessed = decode(*self.load(name, most_bytes))
        self.note(name, guessed)
        return text

    def page(self, name: str) -> Handout:
        path = find_file(self.folder, name)
        with self.reading(name):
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
