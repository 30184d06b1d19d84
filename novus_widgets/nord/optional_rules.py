"""The optional rules, for a question that holds whole characters."""

from novus_widgets.core.value import Value
from novus_widgets.nord.character import Character
from novus_widgets.nord.fields import OPTIONAL_RULES


class WithOptionalRules(Value):
    """A question whose field for an optional rule may be None, which leaves it to its characters.

    The rule is then on unless the `options` of one of them switch it off.
    """

    @property
    def _characters(self) -> tuple[Character, ...]:
        raise NotImplementedError

    @property
    def optional_rules(self) -> dict[str, bool]:
        """Whether each optional rule is on here."""
        everyone = self._characters
        return {
            rule: all(getattr(each.options, rule) for each in everyone)
            if getattr(self, rule, None) is None
            else getattr(self, rule)
            for rule in OPTIONAL_RULES
        }

    def playing(self, character: Character) -> Character:
        """Return a character as it plays under this question's optional rules."""
        changes = {
            f"options.{rule}": is_on
            for rule, is_on in self.optional_rules.items()
            if getattr(character.options, rule) != is_on
        }
        return character.replace(**changes) if changes else character
