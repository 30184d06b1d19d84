"""The tracker's Log tab: the story of the fight so far, with charts of everyone's hits."""

from typing import Any

from novus_widgets.views.blocks import Row
from novus_widgets.views.fight_charts import hits_charts
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Button, File
from novus_widgets.widgets.fight.files_tab import file_of
from novus_widgets.widgets.fight.tab import Tab

STEPS_SHOWN = 60


class LogTab(Tab[Any, Any]):
    def compose(self) -> Blocks:
        fight = self.tracker.fight
        yield hits_charts(fight, self.tracker.hits_word)
        yield self.tracker.fight_log.by_round(STEPS_SHOWN)
        more = f"The last {STEPS_SHOWN} steps are shown." if len(fight.steps) > STEPS_SHOWN else ""
        yield Row(Button("Download the whole log", self._download, hint=more))

    def _download(self) -> File:
        return file_of(self.tracker.fight, ".txt", self.tracker.fight_log.text().encode())
