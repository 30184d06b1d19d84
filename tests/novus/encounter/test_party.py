"""The party's state between fights: who keeps which wounds, and what rest heals."""

import json

import pytest

from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import TypedDice
from novus_widgets.fight.viewers import player
from novus_widgets.novus.encounter import commands as c
from novus_widgets.novus.encounter.fight import Fight

ASH, BO, CUR = 1, 2, 3
ROWS = (
    novus.Fighter(name="Ash", side="party", hits=60, constitution=16),
    novus.Fighter(name="Bo", side="party", hits=40, skills={"First Aid": 8}),
)
FOE = novus.Fighter(name="Cur", side="foes", hits=20)


@pytest.fixture
def fight():
    return Fight.start([*ROWS, FOE])


def typed(fight, who, *entries):
    for text in entries:
        fight.do(c.HurtBoxEntry(fighters=[who], text=text))
    return fight


def member(fight, name):
    [found] = [each for each in fight.scene.members if each.name == name]
    assert Fight.read(Fight.kind, fight.to_bytes()).scene == fight.document.value.scene
    return found


@pytest.mark.parametrize(("left", "health"), [(12, "fighting"), (0, "helpless"), (-11, "dead")])
def test_a_rows_hits_left_are_wounds_once(left, health):
    fight = Fight.start([row := ROWS[0].replace(hits_left=left), FOE])
    fight.rows = (row.replace(armor=3),)
    ash = member(fight, "Ash")
    assert (ash.hits, ash.health, ash.sheet.present_hits, ash.sheet.armor) == (left, health, 60, 3)


@pytest.mark.parametrize(
    ("damage", "full", "left", "health"),
    [(30, 70, 40, "fighting"), (30, 50, 20, "fighting"), (30, 25, 1, "fighting"),
     (65, 90, -5, "helpless"), (80, 200, -20, "dead")],
)  # fmt: skip
def test_an_edited_row_keeps_its_wounds(fight, damage, full, left, health):
    typed(fight, ASH, str(damage)).rows = (ROWS[0].replace(hits=full), ROWS[1])
    ash = member(fight, "Ash")
    assert (ash.hits, ash.sheet.hits, ash.health) == (left, full, health)
    fight.rows = ROWS
    assert member(fight, "Ash").hits == 60 - damage


def test_an_edited_row_waits_for_the_end_of_the_fight(fight):
    fight.do(c.StartRound())
    fight.rows = (ROWS[0].replace(armor=3), ROWS[1])
    assert fight.scene[ASH].sheet.armor == 0
    assert typed(fight, CUR, "dead").scene[ASH].sheet.armor == 3


def test_an_overruled_sheet_stays_while_its_row_is_unchanged(fight):
    fight.rows = ROWS
    fight.do(c.Overrule(who=ASH, changes={"sheet.armor": 7}))
    assert fight.scene[ASH].sheet.armor == 7


def test_a_removed_member_comes_back_with_their_wounds_and_a_namesake_foe_does_not(fight):
    typed(fight, ASH, "7", "bleeding 2", "prone").do(c.Remove(who=ASH))
    fight.do(c.Join(fighters=[FOE.replace(name="Ash")]))
    assert [(f.name, f.hits) for f in fight.scene.fighters[1:]] == [("Cur", 20), ("Ash 2", 20)]
    fight.do(c.Join(fighters=[ROWS[0]]))
    ash = member(fight, "Ash")
    assert (ash.hits, ash.bleeding, ash.prone, fight.scene.absent) == (53, 2, False, ())


def test_a_member_who_was_removed_from_a_released_fight_keeps_their_wounds():
    def joins(who, name, side):
        return {"id": who, "sheet": {"name": name, "side": side, "hits": 40}, "hits": 40}

    steps = [
        {"log": [], "fighters": [joins(1, "Cur", "foes"), joins(2, "Ash", "party")]},
        {"log": [], "fighters": [{"id": 2, "hits": -20, "health": "dead"}]},
        {"log": [], "removed": [2]},
        {"log": [], "fighters": [joins(2, "Dog", "foes")]},
    ]
    saved = {"format": "novus-fight", "version": 2, "title": "Old", "undone": 0, "steps": steps}
    fight = Fight.read(Fight.kind, json.dumps(saved).encode())
    fight.do(c.Hurt(who=2, hits=1))
    assert (member(fight, "Ash").health, fight.scene[2].name) == ("dead", "Dog")


def test_the_foes_are_not_the_party_when_all_of_it_has_left(fight):
    for who in (ASH, BO, CUR):
        fight.do(c.Remove(who=who))
    assert [each.name for each in fight.scene.members] == ["Ash", "Bo"]


def test_a_night_heals_five_and_the_con_bonus_up_to_full_hits(fight):
    typed(typed(fight, ASH, "30"), BO, "12").do(c.Remove(who=BO))
    fight.do(c.Rest(fighters=[ASH, BO, BO]))
    assert (member(fight, "Ash").hits, member(fight, "Bo").hits) == (30 + 5 + 2, 28 + 5)
    assert [bool(getattr(e, "assumption", "")) for e in fight.present.events[::2]] == [False, True]
    fight.do(c.Rest(fighters=[ASH, BO], nights=3))
    assert (member(fight, "Ash").hits, member(fight, "Bo").hits) == (37 + 21, 40)


@pytest.mark.parametrize(("faces", "added"), [([6, 6], 4), ([6, 5], 0)])
def test_first_aid_at_tn_20_adds_the_ranks_to_one_night(fight, faces, added):
    aid = c.GiveCare(who=BO, patient=ASH, care="rest", ranks=4)
    typed(fight, ASH, "40").do(aid, TypedDice(faces))
    with pytest.raises(InputError, match="has already had it"):
        fight.do(aid.replace(called=30))
    fight.do(c.Rest(fighters=[ASH], nights=2))
    fight.do(c.Rest(fighters=[ASH]))
    assert member(fight, "Ash").hits == 20 + 3 * 7 + added


def test_house_rules_change_the_rest(tmp_path):
    (tmp_path / "rules.toml").write_text("[combat]\nrest_hits = 9\n")
    rules = novus.load_rules(tmp_path / "rules.toml")
    fight = typed(Fight.start([*ROWS, FOE], rules), BO, "20")
    fight.do(c.Rest(fighters=[BO]))
    assert fight.scene[BO].hits == 29


@pytest.mark.parametrize(
    ("entries", "command", "why"),
    [
        (["dead"], c.Rest(fighters=[ASH]), "dead"),
        (["62"], c.Rest(fighters=[ASH]), "stabilized"),
        (["5", "bleeding 1"], c.Rest(fighters=[ASH]), "bleeding"),
        (["5"], c.GiveCare(who=BO, patient=ASH, care="rest"), "ranks"),
        (["62"], c.GiveCare(who=ASH, patient=ASH, care="stabilize"), "helpless"),
    ],
)
def test_what_is_refused(fight, entries, command, why):
    with pytest.raises(InputError, match=why):
        typed(fight, ASH, *entries).do(command)


def test_only_the_gm_rests_the_party_and_only_between_fights(fight):
    typed(fight, ASH, "62", "bleeding 1").do(c.StartRound())
    aid = c.GiveCare(who=BO, patient=ASH, care="stabilize", called=25)
    with pytest.raises(InputError, match="under way"):
        fight.do(aid)
    typed(fight, BO, "dazed 2").do(c.EndFight())
    with pytest.raises(InputError, match="Only the GM"):
        fight.do(aid, asker=player(BO))
    fight.do(aid)
    fight.do(c.Rest(fighters=[ASH]))
    ash = member(fight, "Ash")
    assert (ash.hits, ash.health, ash.bleeding, fight.scene[BO].dazed) == (5, "fighting", 0, 0)
