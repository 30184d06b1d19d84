"""Seeded monkeys play a week: they open links, wake tabs, rename, and edit the campaign.

The clock wanders all the while. Each monkey counts the damage that it has dealt, and every page
that it looks at must show that count.
"""

import os
import re
from random import Random

import pytest

import novus_widgets as nw
from novus_widgets import nord, novus
from novus_widgets.novus.ruleset import rules
from novus_widgets.whatif.links import question_query
from tests.campaigns import edit, edited_campaign, nord_campaign
from tests.driver import Driver, Storage
from tests.length import repeats
from tests.widgets.test_monkey import SEED

STEPS = int(os.environ.get("MONKEY_STEPS", repeats(40, 150)))


def set_base_tn(folder, tn):
    path = folder / "house-rules.toml"
    text = re.sub(r"(?m)^base_tn = \d+", f"base_tn = {tn}", path.read_text("utf-8"))
    path.write_text(text + "\n", "utf-8")  # the new size shows the edit, however soon it comes


class Player:
    """One player with one phone, who switches between two characters of a campaign."""

    def __init__(self, visit, random, folder):
        self._visit, self.random, self.folder = visit, random, folder
        self.visits = 0
        self.damage = dict.fromkeys(self.party, 0)
        self.tabs = [self.visit().set("Who are you?", self.party[0])]
        self.links = []  # from any time in the past

    def visit(self, *storage, **query):
        self.visits += 1  # another address has another context, which reads the campaign again
        return self._visit(*storage, visit=self.visits, **query)

    def who(self, page):
        return page.return_to_it().open_tab(self.own_tab).control("Who are you?").value

    def check(self, page):
        name = self.who(page)
        left, full = map(int, re.search(r"(-?\d+) / (\d+)", page.text).groups())
        assert full - left == self.damage[name]
        assert "differs from the one saved here" not in page.text

    def open(self, is_reload=False, **query):
        self.tabs = [*self.tabs[-3:], self.visit(is_reload=is_reload, **query)]

    def hurt_or_heal(self, page):
        name = self.who(page)
        change = self.random.choice([1, 2, 3]) if self.damage[name] < 20 else -15
        page.set(self.damage_box, abs(change)).press("Hurt" if change > 0 else "Heal")
        self.damage[name] += change

    def pick(self, page):
        self.who(page)
        page.set("Who are you?", self.random.choice(self.party))

    def fall_asleep(self, page):
        self.links.append(page.wake_query)

    def open_an_old_link(self, _):
        if self.links:
            self.open(self.random.random() < 0.5, **self.random.choice(self.links))

    def open_a_shared_question(self, _):
        self.open(**question_query(self.question))

    def reload(self, page):
        self.open(is_reload=True, **page.address)

    def play_on_another_device(self, page):
        """Take a link to a browser that has nothing stored, and bring one back."""
        self.who(page)
        other = self.visit(Storage(), **page.wake_query)
        self.hurt_or_heal(other)
        self.open(**other.wake_query)

    def moves(self):
        links = [self.fall_asleep, self.open_an_old_link, self.open_a_shared_question, self.reload]
        changes = [self.hurt_or_heal, self.hurt_or_heal, self.pick, self.play_on_another_device]
        return [*links, *changes, self.rename, self.calculate, self.edit_the_campaign]


class NovusPlayer(Player):
    party, own_tab, damage_box = ("Ysolde", "Brannoc"), "character", "Damage, after armor"
    question = novus.Check(bonus=3)

    def rename(self, page):
        self.who(page)
        name = f"Name {self.random.randrange(99)}"
        page.press("Edit my character").set("Character's name", name).press("Done")

    def calculate(self, page):
        page.return_to_it().open_tab("Dice").set("Bonus", self.random.randrange(9))

    def edit_the_campaign(self, _):
        set_base_tn(self.folder, self.random.randrange(10, 20))


class NordPlayer(Player):
    party, own_tab, damage_box = ("Iria", "Brais"), "me", "Damage or healing"
    question = nord.Attack(bonus=7, ac=17)

    def rename(self, page):
        self.who(page)
        page.set("name", f"Name {self.random.randrange(99)}")

    def calculate(self, page):
        page.return_to_it().open_tab("Spells").set("Spell level", self.random.randint(1, 3))

    def edit_the_campaign(self, _):
        path, ties = self.folder / "campaign.toml", ['magic_tie = "beat"', 'magic_tie = "meet"']
        edit(path, *(ties if ties[0] in path.read_text("utf-8") else ties[::-1]))


class GameMaster:
    """A GM with several pages on one campaign. Only the first of the party is ever hurt."""

    def __init__(self, random, folder):
        self.random, self.folder = random, folder
        self.damage, self.title, self.campaigns_tn, self.fights_tn = 0, "", 18, 18
        self.tabs = [Driver(nw.GMPage())]
        self.start_a_fight(self.tabs[0])

    def check(self, page):
        fight = page.return_to_it().widget.fight
        first = fight.scene.fighters[0]
        assert (fight.title, first.sheet.hits - first.hits) == (self.title, self.damage)
        assert novus.Check(rules=fight.scene.rules).tn == self.fights_tn
        assert ("The rules have changed" in page.text) == (self.fights_tn != self.campaigns_tn)

    def hurt_or_heal(self, page):
        change = self.random.choice([1, 2, 3]) if self.damage < 20 else -15
        page.return_to_it().set("Hurt 1", f"{-change:+}")
        self.damage += change

    def start_a_fight(self, page):
        self.title, self.fights_tn = f"Fight {self.random.randrange(999)}", self.campaigns_tn
        page.return_to_it().set("Tracker", "Files").set("Name of the fight", self.title)
        page.press("Start a new fight")

    def open(self, _):
        self.tabs = [*self.tabs[-2:], Driver(nw.GMPage())]

    def edit_the_rules(self, _):
        self.campaigns_tn = self.random.randrange(10, 20)
        set_base_tn(self.folder, self.campaigns_tn)

    def edit_the_party(self, _):
        edit(self.folder / "party.csv", "Brannoc", "Brannoc.")

    def take_the_new_rules(self, page):
        if self.fights_tn != self.campaigns_tn:
            page.return_to_it().press("Use the present rules")
            self.fights_tn = self.campaigns_tn

    def moves(self):
        edits = [self.edit_the_rules, self.edit_the_party, self.take_the_new_rules]
        return [*edits, self.hurt_or_heal, self.hurt_or_heal, self.start_a_fight, self.open]


def play(monkey, random, set_clock):
    for move in random.choices(monkey.moves(), k=STEPS):
        set_clock(random.uniform(-7200, 7200))
        move(random.choice(monkey.tabs))
        monkey.check(random.choice(monkey.tabs))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(rules, "_default", ["standard"])
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(tmp_path / "game"))
    return tmp_path / "game"


@pytest.fixture
def random(request):
    return Random(f"{SEED} {request.node.name}")


def test_a_novus_player_never_loses_a_wound(folder, visit, random, set_clock):
    play(NovusPlayer(visit, random, edited_campaign(folder)), random, set_clock)


def test_a_nord_player_never_loses_a_wound(folder, visit, random, set_clock):
    play(NordPlayer(visit, random, nord_campaign(folder)), random, set_clock)


def test_every_page_of_a_gm_shows_the_same_fight(folder, random, set_clock):
    play(GameMaster(random, edited_campaign(folder)), random, set_clock)
