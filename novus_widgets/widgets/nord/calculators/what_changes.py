"""The form for what Nord's rules change."""

from novus_widgets.nord.what_changes import WhatChanges
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import LiveOnly
from novus_widgets.widgets.nord.options import option_controls


class WhatChangesCalculator(Calculator[WhatChanges]):
    asks = (WhatChanges,)

    def form(self) -> Blocks:
        yield self.fields.row("subject", "size" if self.value.is_monster else "level")
        yield LiveOnly(list(option_controls(self.fields)))
