"""The combat modifiers of a rulebook."""

from novus_widgets.core.value import Value


class CombatNumbers(Value):
    pass
