"""One Combat Boon, as the table gives it."""

from typing import TYPE_CHECKING

from novus_widgets.core.card import Card
from novus_widgets.core.fields import Name
from novus_widgets.core.value import Value

if TYPE_CHECKING:
    from novus_widgets.novus.rules import Rulebook


class Boon(Value):
    id: Name

    def cards(self, book: "Rulebook") -> list[Card]:
        return []
