"""Small Nord fights with fixed dice. The party's ids start at 1, and the foes' follow."""

from novus_widgets import nord
from novus_widgets.dice.sources import TypedDice
from novus_widgets.fight.scene import names_in
from novus_widgets.nord.encounter import commands as c
from novus_widgets.nord.encounter.fight import Fight
from novus_widgets.nord.fields import Options
from novus_widgets.views.nord.events import event_lines

# Attack +7, AC 17, CMB +7, CMD 17, Acrobatics +10; the sword deals 1d8+2.
HERO = nord.Character(
    name="Runa",
    bab=4,
    strength=14,
    dexterity=16,
    constitution=12,
    armor=4,
    acrobatics=10,
    hit_points=30,
    weapon={"name": "sword", "dice": "1d8", "threat": 19, "parry_trait": True},
    other_weapons=[{"name": "bow", "dice": "1d6", "grip": "bow"}],
)
# Attack +7, AC 15, CMB +7, CMD 17, and 10 in each save; the club deals 1d6.
BRUTE = nord.Character(
    name="Brute", bab=7, armor=5, hit_points=20, weapon={"name": "club", "dice": "1d6"}
)
BEAST = BRUTE.replace(
    name="Beast",
    weapon={"name": "bite", "dice": "1d6", "grip": "natural"},
    other_weapons=[{"name": "claw", "dice": "1d4", "grip": "natural", "count": 2}],
)


def play(fight, command, faces=""):
    """Carry out a command with exactly these dice, and return its lines of the log."""
    dice = TypedDice(faces)
    fight.do(command, dice)
    dice.finish()
    before = fight.steps[-2].scene
    return " ".join(event_lines(fight.present.events, names_in(fight.scene, before)))


def started(party=(HERO,), foes=(BRUTE,), rounds=1, **options):
    """Return a fight in list order. After `rounds` idle rounds, nobody is flat-footed."""
    fight = Fight.start(party, foes, Options(**options))
    play(fight, c.StartFight(called={each.id: 30 - each.id for each in fight.scene.fighters}))
    while fight.scene.round <= rounds:
        end_turn(fight)
    return fight


def end_turn(fight, faces=""):
    return play(fight, c.EndTurn(who=fight.scene.up), faces)


def foes_turn(*args, **options):
    """Return a fight in which the first foe is up."""
    fight = started(*args, **options)
    while fight.scene[fight.scene.up].side == "party":
        end_turn(fight)
    return fight


def typed(fight, who, text):
    return play(fight, c.HurtBoxEntry(fighters=[who], text=text))


def events(fight, kind):
    return [each for each in fight.present.events if isinstance(each, kind)]
