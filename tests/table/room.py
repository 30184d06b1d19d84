"""A table with no server: its pages are drivers, and each is updated after every action."""

import json
from dataclasses import replace
from random import Random
from unittest import mock
from urllib.parse import urlencode

from novus_widgets.app.table.game import SharedGame
from novus_widgets.dice import sources
from novus_widgets.hosts.host import Host
from novus_widgets.novus.encounter.commands import PlainTurn, StartRound
from novus_widgets.widgets import controls
from tests.driver import Driver

MANIFEST = """format = 1
id = "test"
name = "The Toll Bridge"
[players]
party = "party.csv"
[gm]
foes = "foes.csv"
"""
HEADINGS = "Name,Hits,AB,DEF,Base Damage,AR,Dex Save,Con Save,Weapon kind,GM notes"
PARTY = ["Ash,60,20,20,5,4,10,0,slashing,the heir", "Bo,60,20,20,5,4,10,0,slashing,"]
OGRE = "Ogre,100,20,20,5,4,10,0,bashing,a spy"
ASH, BO, FOE = 1, 2, 3
HOST = Host(None, is_table=True, table="http://127.0.0.1:8866/")


def write_campaign(folder, party=PARTY, foes=(OGRE,)):
    """With AB 20 against DEF 20, an attack's margin is its dice, and its damage 1 more."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "campaign.toml").write_text(MANIFEST)
    (folder / "party.csv").write_text("\n".join([HEADINGS, *party]))
    (folder / "foes.csv").write_text("\n".join([HEADINGS, *foes]))
    return folder


def seeded_dice(seed):
    """Have every random die in a block come from one sequence."""
    random = Random(seed)
    return mock.patch.object(sources, "Random", lambda own: random if own is None else Random(own))


class Screen(Driver):
    """`sent` has every message that the page was sent, as bytes."""

    def __init__(self, room, panel, storage=None):
        self._room, self.sent = room, []
        panel.open_on(lambda news, data: self.sent.append(json.dumps(news).encode()))
        super().__init__(panel, storage)

    def throw(self, roll, faces):
        """Enter real dice for a roll, such as "Attack"."""
        return self.set(f"{roll}/Use real dice/Dice", faces)

    def post(self, *messages):
        self._view = "view"  # and not a random name, which every screen would repeat
        super().post(*messages)
        self._room.settle()
        return self


class Room:
    write_campaign = staticmethod(write_campaign)

    def __init__(self, folder, **rosters):
        self.campaign = self.write_campaign(folder / "campaign", **rosters)
        self.saves = folder / "saves"
        self.restart()

    def restart(self):
        self.game = SharedGame(self.campaign, self.campaign, self.saves)
        self.table, self.screens = self.game.table, []
        self.gm = self._open(self.game.gm_page(HOST))

    def _open(self, panel, storage=None):
        self.screens.append(screen := Screen(self, panel, storage))
        return screen

    def phone(self, device, storage=None, **query):
        host = replace(HOST, query=urlencode(query))
        return self._open(self.game.player_page(host, device), storage)

    def seated(self, name):
        """Return a phone that has picked this character."""
        return self.phone(f"{name}'s phone").press(name)

    def tv(self):
        return self._open(self.game.tv_page(HOST))

    def settle(self):
        for screen in self.screens:
            screen.widget.update()

    def rule(self, command, dice=None):
        """Make a step as the GM, without the page's controls. `dice` are typed faces."""
        page = self.gm.widget
        with page.context.table_locked():
            page.catch_up()
            page.do(command, None if dice is None else sources.TypedDice(dice))
        self.settle()
        return self

    def start(self, **counts):
        """Begin a round in the order Ash, Bo, Ogre, unless `counts` has other counts by name."""
        fighters = self.scene.fighters
        return self.rule(StartRound(called={f.id: counts.get(f.name, 30 - f.id) for f in fighters}))

    @property
    def scene(self):
        return self.gm.widget.fight.scene


def take_a_step(room, phones, random):
    """Have the GM move the fight on, or a player use any control of Me or Turn."""
    scene = room.scene
    if scene.up is None and random.random() < 0.5:
        room.rule(StartRound())
    elif (scene.up or 0) >= FOE and not scene.attack and random.random() < 0.5:
        room.rule(PlainTurn())
    elif random.random() < 0.1:
        random.choice(phones).open_tab(random.choice(["Me", "Turn"]))
    else:
        phone = phones[scene.up - 1] if scene.up in (1, 2) else random.choice(phones)
        use_any_control(phone, random)


def use_any_control(phone, random):
    usable = {
        id: each
        for id, each in phone.controls.items()
        if not (
            each.disabled
            or "real dice" in id
            or "real_dice" in id
            or "Leave" in id
            or id == "Play page"
            or "What helps me most?" in id  # it leaves the fight's tabs
        )
    }
    if not usable:  # as for the fallen
        return
    weights = [8 if getattr(each, "primary", False) else 1 for each in usable.values()]
    [(id, control)] = random.choices(list(usable.items()), weights)
    match control:
        case controls.Choice():
            phone.send(id, control.id_of(random.choice(list(control.options))))
        case controls.Toggle() | controls.Button():
            phone.send(id, not getattr(control, "value", None))


def everything_sent(room):
    """Return the messages of every screen but the GM's."""
    return [screen.sent for screen in room.screens if screen is not room.gm]
