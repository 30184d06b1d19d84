"""The odds of a Novus roster's encounters, for the Prepare tab."""

from collections.abc import Sequence

from novus_widgets.core.work import Work
from novus_widgets.fight.forecast.day import MOST_BATTLES
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.forecast.day import Day
from novus_widgets.novus.forecast.prepared import PreparedBattle, against, day_of
from novus_widgets.views.blocks import Text
from novus_widgets.views.estimates import mean_text, share_text
from novus_widgets.views.forecast import stopped_early
from novus_widgets.views.page import Content
from novus_widgets.widgets.fight.forecaster import Encounter, Forecaster


class NovusForecaster(Forecaster[PreparedBattle]):
    columns = ("Party wins", "Someone falls", "Hits lost")
    most_battles = MOST_BATTLES
    no_foes = "The roster has no foes. Add some under Roster, or to the foes' file."

    def battle(self, scene: Scene, encounter: Encounter) -> PreparedBattle:
        surprised = encounter.tuning.surprised
        settings = Battle(rules=scene.rules, targets=scene.targets, surprised=surprised)
        return against(settings, scene.fighters, encounter.foes)

    def figures(self, battle: PreparedBattle) -> Work[list[Content]]:
        found = (yield from battle.settled_work())[0].forecast
        wins = [share_text(found.share(found.wins)), stopped_early(found, battle.fights)]
        return [wins, share_text(found.someone_falls), mean_text(found.hits_lost)]

    def day(self, battles: Sequence[PreparedBattle], healing: int) -> Day:
        return day_of(battles, healing)

    def about_the_day(self, battles: Sequence[PreparedBattle]) -> Content:
        bleeds = any(each.bleeding for each in battles[0].wounds)
        return bleeds and Text(
            "This forecast assumes that the party stops bleeding after the first battle.",
            quiet=True,
        )
