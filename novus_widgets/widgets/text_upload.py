"""Controls for uploading a text file, and for choosing its encoding if that was guessed."""

from collections.abc import Callable

from novus_widgets.core.errors import InputError
from novus_widgets.core.text_files import ENCODINGS, decode_unicode, guessed_encoding_note
from novus_widgets.views.blocks import Note, Row, Section
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Choice, File, Upload

# Takes a file and its encoding or None, and returns the encoding if it had to guess.
Reader = Callable[[File, str | None], str | None]


class TextUpload:
    """Passes uploaded files to `read`, and reads one again if the user picks an encoding."""

    def __init__(self, read: Reader) -> None:
        self._read = read
        self.forget()

    def forget(self) -> None:
        """Drop the last file. Call this after an edit, which reading it again would undo."""
        self._file: File | None = None
        self._encoding: str | None = None
        self._note = ""

    def take(self, file: File, encoding: str | None = None) -> None:
        """Read a file, and keep it if the user may want to choose another encoding."""
        try:
            guessed = self._read(file, encoding)
        except InputError:
            self.forget()
            if encoding or not decode_unicode(file.data):
                self._file = file
            raise
        self.forget()
        if encoding or guessed:
            self._file, self._encoding = file, encoding or guessed
            self._note = (
                guessed_encoding_note(guessed, "choose its encoding here") if guessed else ""
            )

    def button(self, label: str, accept: str, most_bytes: int) -> Upload:
        return Upload(label, self.take, accept, most_bytes)

    def menu(self) -> Blocks:
        """Yield the encoding menu, if there is a file that it applies to."""
        if file := self._file:
            menu = Choice("Encoding", ENCODINGS, self._encoding, lambda name: self.take(file, name))
            yield Section("", [self._note and Note(self._note, "warn"), Row(menu)])
