# The public names: type checkers read this file, and so does lazy-loader.
from .attack import Attack as Attack
from .attack_advice import BestStance as BestStance
from .attack_advice import FullAttack as FullAttack
from .character import Character as Character
from .counterspell import Counterspell as Counterspell
from .defenses import Dodge as Dodge
from .defenses import Parry as Parry
from .distance import Distance as Distance
from .forecast.battle import Battle as Battle
from .forecast.day import Day as Day
from .magic import MagicAttack as MagicAttack
from .maneuver import Maneuver as Maneuver
from .mishap import Mishap as Mishap
from .protection import Protection as Protection
from .reaction_advice import ShouldIReact as ShouldIReact
from .stat_block.reading import read_stat_block as read_stat_block
from .turn import Turn as Turn
