"""A Nord table with no server."""

import json

from novus_widgets.nord.character_file import sample_character, write_character
from novus_widgets.nord.encounter import commands
from tests.table.room import Room, use_any_control

IRIA, BO, BRUTE, IMP = 1, 2, 3, 4
MANIFEST = """format = 1
id = "test"
game = "nord"
[players]
characters = ["Iria.json", "Bo.json"]
[gm]
foes = ["foes.txt"]
[options]
"""


def block(name, ac=15, hp=30, will=0, attack=5, more=""):
    """By default it has +5 for 1d8, AC 15, CMD 15 and saves of 10."""
    return f"""{name} CR 2
N Medium humanoid
Init +0
DEFENSE
AC {ac}, touch 10, flat-footed {ac} (+{ac - 10} natural)
hp {hp} (5d10)
Fort +0, Ref +0, Will {will:+d}
OFFENSE
Speed 30 ft.
Melee club {attack:+d} (1d8)
{more}
STATISTICS
Str 10, Dex 10, Con 10, Int 10, Wis 10, Cha 10
Base Atk +5; CMB +5; CMD 15
Feats Endurance
"""


FOES = (block("Brute"), block("Imp"))


def write_nord_campaign(folder, foes=FOES, **options):
    folder.mkdir(parents=True, exist_ok=True)
    settings = "".join(f"{name} = {json.dumps(value)}\n" for name, value in options.items())
    (folder / "campaign.toml").write_text(MANIFEST + settings)
    for name in ("Iria", "Bo"):
        sheet = write_character(sample_character().replace(name=name))
        (folder / f"{name}.json").write_text(sheet, "utf-8")
    (folder / "foes.txt").write_text("\n".join(foes))
    return folder


class NordRoom(Room):
    write_campaign = staticmethod(write_nord_campaign)

    def __init__(self, folder, **settings):
        super().__init__(folder, **settings)
        self.gm.press("Start")

    def start(self, **counts):
        """Begin the fight in the order of the ids, unless `counts` has other counts by name."""
        called = {f.id: counts.get(f.name, 30 - f.id) for f in self.scene.fighters}
        return self.rule(commands.StartFight(called=called))


def take_a_step(room, phones, random):
    """Have the GM move the fight on, or a player use any control."""
    scene = room.scene
    waiting = scene.attack.foe if scene.attack else scene.up
    if scene.attack and random.random() < 0.3:
        room.rule(commands.GoOn())
    elif waiting >= BRUTE:
        room.rule(commands.PlainTurn())
    elif random.random() < 0.2:
        random.choice(phones).open_tab(random.choice(["Me", "Turn", "React", "Spells"]))
    else:
        use_any_control(phones[waiting - 1], random)
