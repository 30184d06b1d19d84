"""The rule card, which is the only place where a rule's text is stated."""

from novus_widgets.core.value import Value


class Card(Value):
    """A rule, where it comes from, and what we decided where its sources are unclear."""

    id: str
    title: str
    text: str
    origin: str
    reading: str = ""
    spanish: str = ""
    aliases: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    chapter: str = ""  # the file stem of the chapter where the rule can be tried
    house: str = ""  # the name of the house rules that changed this card, if any did
    texto: str = ""  # the text and the reading in Spanish, on a Nord card
    lectura: str = ""

    def __repr__(self) -> str:
        return f"Card({self.id!r})"
