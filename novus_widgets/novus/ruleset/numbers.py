"""The numbers behind the core rolls, with the limits that house rules must keep to."""

from typing import Annotated, Self

from pydantic import model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Flag, Whole
from novus_widgets.core.value import Value

Shift = Annotated[int, Whole(-100, 100)]
Positive = Annotated[int, Whole(1, 100)]


class DiceNumbers(Value):
    count: Annotated[int, Whole(1, 4)]
    sides: Annotated[int, Whole(4, 20)]
    explode: Flag
    implode: Flag
    nova: Flag

    @model_validator(mode="after")
    def _nova_takes_a_pair(self) -> Self:
        if self.nova and self.count != 2:
            raise InputError(f"a Nova Roll needs two dice, not {self.count}.", field="nova")
        return self


class RollNumbers(Value):
    base_tn: Shift
    save_tn: Shift
    minor_complication: Shift
    major_complication: Shift
    minor_advantage: Shift
    major_advantage: Shift
    boon_step: Positive
    snag_step: Positive
    tie_step: Shift
    percentage_base: Annotated[int, Whole(0, 100)]
    percentage_step: Positive


class HelpNumbers(Value):
    boon: Shift
    success: Shift
    near_miss: Shift
    failure: Shift
    bad_failure: Shift
    failure_by: Positive
    bad_failure_by: Positive

    @model_validator(mode="after")
    def _bands_in_order(self) -> Self:
        if self.bad_failure_by <= self.failure_by:
            raise InputError(
                f"must be more than failure_by, which is {self.failure_by}.", field="bad_failure_by"
            )
        return self
