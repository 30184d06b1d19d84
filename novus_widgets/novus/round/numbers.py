"""The numbers of the round in a rulebook."""

from novus_widgets.core.value import Value


class RoundNumbers(Value):
    pass
