"""The odds of a Nord roster's encounters, beside standard Pathfinder's, for the Prepare tab."""

from collections.abc import Sequence

from novus_widgets.core.wording import listed
from novus_widgets.core.work import Work
from novus_widgets.fight.forecast.day import MOST_BATTLES
from novus_widgets.nord.encounter.scene import Scene
from novus_widgets.nord.forecast.battle import Battle
from novus_widgets.nord.forecast.day import Day
from novus_widgets.nord.forecast.left_out import harmless, model_warnings
from novus_widgets.nord.forecast.sides import points_left
from novus_widgets.views.blocks import Text
from novus_widgets.views.estimates import mean_text, share_text
from novus_widgets.views.forecast import stopped_early
from novus_widgets.views.nord.forecast import unused_abilities
from novus_widgets.views.page import Content
from novus_widgets.views.warnings import warning_notes
from novus_widgets.widgets.fight.forecaster import Encounter, Forecaster


class NordForecaster(Forecaster[Battle]):
    columns = ("Party wins", "Someone falls", "Hit points lost")
    most_battles = MOST_BATTLES
    no_foes = "There are no foes yet. Paste a stat block here, or into the campaign's file of foes."
    model = (
        "Nobody reacts, casts, bleeds or uses a special attack. “Standard” is the party's chance "
        "in standard Pathfinder."
    )

    def battle(self, scene: Scene, encounter: Encounter) -> Battle:
        party = [scene.character(each.id) for each in scene.fighters]
        foes = [each.replace(options=scene.options) for each in encounter.foes]
        settings = Battle(targets=scene.targets, surprised=encounter.tuning.surprised)
        left = {each.name: points_left(each.vitals) for each in scene.fighters}
        return settings.with_sides(party, foes).replace(hit_points_left=left)

    def figures(self, battle: Battle) -> Work[list[Content]]:
        samples = yield from battle.settled_work()
        found, standard = (each.forecast for each in samples)
        beside = Text(f"Standard: {share_text(standard.share(standard.wins))}", quiet=True)
        wins: list[Content] = [share_text(found.share(found.wins)), beside]
        wins.append(stopped_early(found, battle.fights))
        if names := list(dict.fromkeys(harmless(battle.lineup()))):
            wins.append(Text(f"These odds include no damage from {listed(names)}."))
        return [wins, share_text(found.someone_falls), mean_text(found.hits_lost)]

    def day(self, battles: Sequence[Battle], healing: int) -> Day:
        return Day(battles=battles, healing=healing)

    def about_the_battle(self, battle: Battle) -> Content:
        return [
            warning_notes(model_warnings(battle.left_out, battle.lineup())),
            unused_abilities(battle.left_out),
        ]
