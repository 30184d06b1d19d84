# The public names: type checkers read this file, and so does lazy-loader.
from . import dice as dice
from . import nord as nord
from . import novus as novus
from .campaign_in_force import read_campaign as read_campaign
from .core.errors import InputError as InputError
from .core.modifiers import Modifier as Modifier
from .reference.cards import rule as rule
from .reference.glossary import glossary as glossary
from .rule_search import search as search
from .views.both_games.diagrams import diagram as diagram
from .views.plotting import plot as plot
from .whatif.compare import compare as compare
from .whatif.links import from_link as from_link
from .whatif.links import to_link as to_link
from .whatif.solve import solve as solve
from .whatif.sweep import sweep as sweep
from .widgets.both_games.drill import Drill as Drill
from .widgets.both_games.play_page import PlayPage as PlayPage
from .widgets.both_games.search import RuleSearch as RuleSearch
from .widgets.both_games.what_if import WhatIf as WhatIf
from .widgets.calculator import explore as explore
from .widgets.fight.gm_page import GMPage as GMPage
from .widgets.fight.recap import Recap as Recap
from .widgets.nord.actions import NordActions as NordActions
from .widgets.nord.player.sheet import NordSheet as NordSheet
from .widgets.novus.calculators.boon_picker import BoonPicker as BoonPicker
from .widgets.novus.calculators.odds_plot import OddsPlot as OddsPlot
from .widgets.novus.calculators.roll_builder import RollBuilder as RollBuilder
from .widgets.novus.calculators.tn_calculator import TNCalculator as TNCalculator
from .widgets.novus.gm.house_rules import HouseRulesEditor as HouseRulesEditor
from .widgets.novus.gm.roster import Roster as Roster
from .widgets.novus.gm.tracker import EncounterTracker as EncounterTracker
from .widgets.novus.player.first_fight import FirstFight as FirstFight

__version__: str
