"""The base class of the Nord calculators that can take their numbers from a character sheet."""

from typing import Any, ClassVar, Generic, TypeVar

import traitlets

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.nord.character import Character
from novus_widgets.nord.for_character import ForCharacter
from novus_widgets.views.blocks import Chips, Fold, Note, Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.nord.options import rules_fold

Asked = TypeVar("Asked", bound=ForCharacter)


class SheetCalculator(Calculator[Asked], Generic[Asked]):
    """A calculator that takes a character's numbers from `sheet`, and follows its changes.

    Without a sheet, the user types those numbers in.
    """

    extra_title: ClassVar[str] = "More"

    def __init__(self, value: Asked | None = None, sheet: Any = None, **options: Any) -> None:
        has_character = isinstance(getattr(sheet, "value", None), Character)
        if sheet is not None and not (has_character and isinstance(sheet, traitlets.HasTraits)):
            raise InputError(f"must be a NordSheet, not {quoted(sheet)}.", field="sheet")
        self.sheet: Any = sheet
        super().__init__(value, **options)
        if sheet is not None:
            self._take_sheet()
            self.follow(sheet, self._take_sheet)

    def _from_sheet(self) -> Asked | InputError:
        """Return the question with the sheet's numbers, or the error that prevents it."""
        try:
            return self.value.using(self.sheet.value)
        except InputError as error:
            return error

    def _take_sheet(self, change: object = None) -> None:
        found = self._from_sheet()
        if isinstance(found, InputError) or found == self.value:
            self.refresh()
        else:
            self.ask(found)

    def situation_form(self) -> Content:
        """Return the controls for the situation, such as the target's AC."""
        raise NotImplementedError

    def character_form(self) -> Content:
        """Return the controls for the numbers that a character sheet can supply."""
        raise NotImplementedError

    def extra_form(self) -> Content:
        """Return the rarely used controls, which go in a fold titled `extra_title`."""
        return None

    def protection_form(self) -> Content:
        """Return the fold for DR and resistances, if the question has them."""
        return None

    @property
    def ruled_fields(self) -> Fields[Any]:
        """The fields of the part of the question that holds the table's options."""
        return self.fields

    def _sheet_part(self) -> Blocks:
        """Yield a warning if the question's numbers differ from the sheet's."""
        name, found = self.sheet.value.name or "your character", self._from_sheet()
        if isinstance(found, InputError):
            why = found.problems[0].text
            yield Note(
                f"The sheet of {name} cannot be used here, so these figures do not come from it: "
                f"{why}",
                "bad",
            )
        elif found != self.value:
            yield Note(f"Some figures here differ from the sheet of {name}.", "warn")
            yield Row(Button("Use the sheet's figures", self._take_sheet))

    def form(self) -> Blocks:
        yield self.situation_form()
        extra = Fold(self.extra_title, self.extra_form(), key="More")
        more = [self.protection_form(), extra, rules_fold(self.ruled_fields)]
        if self.sheet is None:
            yield [Section("You", self.character_form(), boxed=True), Chips(more)]
        else:
            title = f"From the sheet: {self.sheet.value.name or 'your character'}"
            yield [self._sheet_part(), Chips([Fold(title, self.character_form(), key="You"), more])]
