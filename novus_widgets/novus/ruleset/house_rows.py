"""The rows that only house rules have: prose cards and named modifiers."""

from typing import Annotated, Literal

from novus_widgets.core.card import Card
from novus_widgets.core.fields import Bonus, Name, Words
from novus_widgets.core.modifiers import Modifier
from novus_widgets.core.value import Value
from novus_widgets.core.wording import signed

MOST_PROSE = 1000

Modified = Literal["skill", "save", "spell", "attack", "dodge-block", "defense"]
_MODIFIED = {
    "any-roll": "any roll",
    "skill": "a skill roll",
    "save": "a Save",
    "spell": "a spell roll",
    "attack": "an attack roll",
    "dodge-block": "a Dodge or a Block",
    "defense": "the DEF of whoever is attacked",
}


class ProseCard(Value):
    """A rule in words alone, which the GM applies. In its text, ¶ starts a paragraph."""

    title: Name
    text: Annotated[str, Words(MOST_PROSE)]

    def card(self, key: str) -> Card:
        text = "\n".join(part.strip() for part in self.text.split("¶"))
        return Card(id=f"house.{key}", title=self.title or key, text=text, origin="")


class NamedModifier(Value):
    """A modifier that the forms offer by name."""

    name: Name
    value: Bonus
    applies_to: Modified | Literal["any-roll"] = "any-roll"
    text: Annotated[str, Words(400)] = ""

    @property
    def modifier(self) -> Modifier:
        return Modifier(name=self.name, value=self.value)

    def is_for(self, what: Modified) -> bool:
        return self.applies_to == what or (self.applies_to == "any-roll" and what != "defense")

    def describe(self) -> str:
        return f"{signed(self.value)} on {_MODIFIED[self.applies_to]}. {self.text}".strip()

    def card(self, key: str) -> Card:
        return Card(id=f"modifier.{key}", title=self.name or key, text=self.describe(), origin="")
