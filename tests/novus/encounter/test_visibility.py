"""What players and spectators are sent."""

import pytest

from novus_widgets.fight.events import Public
from novus_widgets.fight.viewers import player
from novus_widgets.fight.visibility import UNSEEN
from novus_widgets.novus.combat.moves import Played, PlayedMove
from novus_widgets.novus.encounter import commands as c
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.attack_choices import AttackChoices
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.visibility import rough_state, view_for
from novus_widgets.novus.round.steps import Step
from novus_widgets.views.novus.events import event_lines
from tests.novus.encounter.table import ASH, BO, CUR, FIGHTERS, Table, action
from tests.novus.encounter.test_saved import VERSION_1
from tests.novus.encounter.test_turn_rules import snagged

# Its DEF and AR add up as Cur's do, so the same dice deal the same damage.
OTHER_SECRETS = {
    "hits": 120, "defense": 19, "armor": 5, "attack_bonus": 21, "base_damage": 4,
    "dexterity_save": 11, "constitution_save": 1, "strength_save": 3, "constitution": 14,
    "skills": {"Perception": 1}, "notes": {"Secret": "A spy"},
}  # fmt: skip


def played(**secrets):
    table = Table()
    table.fight = Fight.start([*FIGHTERS[:2], FIGHTERS[2].replace(**secrets)])
    table.do(c.RollSurprise(), "9 9  9 9").initiative()
    table.do(c.MakeAttack(who=ASH, foe=CUR), "2 2").end_turn()
    table.attack(BO, CUR, "10 9 2  2 2", "stunning-blow").end_turn().initiative()
    table.do(c.HurtBoxEntry(fighters=[CUR], text="7")).do(c.Heal(who=CUR, hits=2))
    table.overrule(CUR, bleeding=1, sheet__ranks=len(secrets))
    table.do(c.MakeAttack(who=CUR, foe=ASH, free=True), "2 2")
    table.do(
        c.MakeAttack(who=CUR, foe=BO, aim=AttackChoices(foe_blocks=True), free=True), "2 2  9 9"
    )
    table.do(c.RollDodge(who=CUR), "4 4").do(c.MakeAttack(who=ASH, foe=CUR), "2 2")
    return table.do(c.EndRound()).fight


def views(fight, *party):
    """What the players of `party` are given after each step."""
    steps = fight.steps
    return [view_for(steps[: n + 1], lambda _: party or (ASH, BO)) for n in range(len(steps))]


def test_fights_that_differ_in_a_foes_secrets_give_the_same_views():
    one, other = played(), played(**OTHER_SECRETS)
    assert views(one) == views(other)
    assert views(one, ASH, BO, CUR) != views(other, ASH, BO, CUR)


def test_an_unfinished_attack_shows_neither_the_foes_dice_nor_what_adds_to_its_def():
    def waiting(ward, block_dice):
        table = Table()
        table.fight = Fight.start([FIGHTERS[0].replace(attack_bonus=30), *FIGHTERS[1:]])
        aim = AttackChoices(foe_blocks=True, defense_modifiers={"Ward": ward})
        rolled = Played(moves=(PlayedMove(step="roll"),))
        attack = c.MakeAttack(who=ASH, foe=CUR, aim=aim, played=rolled)
        assert table.initiative().do(attack, f"5 5  {block_dice}").fight.scene.attack
        return table.fight

    one, other = waiting(1, "1 2"), waiting(2, "3 1")
    assert views(one) == views(other) and one.scene != other.scene
    assert views(one)[-1].attack.choice.points == 1  # 40 against DEF 21 or 22


def words(fight, *party):
    recent = views(fight, *party)[-1].recent
    return [line for step in reversed(recent) for line in event_lines(step.events, step.names)]


def test_players_read_their_own_numbers_and_a_foes_rough_state():
    table = Table().initiative().do(c.MakeAttack(who=ASH, foe=CUR), "2 2")
    assert words(table.fight)[-2:] == [
        "Ash attacks Cur (4 AP): 24 (dice 2, 2; Attack Bonus +20).",
        "A hit for 5 damage.",
    ]
    assert words(table.fight, BO)[-2:] == ["Ash attacks Cur.", "A hit for 5 damage."]
    assert not any("None" in line for line in words(played(), BO))
    view = views(table.fight)[-1]
    assert (view.scene[ASH].hits, view.known) == (100, {ASH, BO})
    assert rough_state(view.scene[CUR]) == "hurt" and view.scene[CUR].hits != 95


@pytest.mark.parametrize(
    ("damage", "state"), [(1, "hurt"), (49, "hurt"), (50, "badly hurt"), (100, "down")]
)
def test_a_foe_is_badly_hurt_at_half_its_hits(damage, state):
    table = Table().initiative().do(c.Hurt(who=CUR, hits=damage))
    assert rough_state(views(table.fight)[-1].scene[CUR]) == state


def test_a_revealed_foe_shows_its_numbers_but_never_the_gms_notes():
    table = Table()
    table.fight = Fight.start([*FIGHTERS[:2], FIGHTERS[2].replace(notes={"Secret": "A spy"})])
    table.initiative().do(c.SetVisibility(fighters=[CUR], visibility="revealed"))
    table.do(c.RollAttack(who=ASH, foe=CUR), "6 6")
    view = views(table.fight)[-1]
    assert (view.scene[CUR].sheet.defense, view.attack.choice.margin) == (20, 12)
    table.do(c.ContinueAttack(who=ASH, after=1))
    assert words(table.fight)[-1] == "A hit for 13 damage. Cur has 87 left."
    assert "A spy" not in repr(views(table.fight))
    table.do(c.SetVisibility(fighters=[CUR], visibility="seen"))
    assert words(table.fight)[-1] == "A hit for 13 damage."


def test_no_foe_is_seen_before_the_fight_has_started():
    table = Table().do(c.RollSurprise(), "9 9  9 9").do(c.Hurt(who=CUR, hits=3))
    assert "Cur" not in repr(views(table.fight)) and "foes" not in " ".join(words(table.fight))
    assert views(table.do(c.CallForInitiative()).fight)[-1].scene[CUR].name == "Cur"


def test_a_hidden_foe_is_left_out_even_while_it_acts():
    table = Table().do(c.SetVisibility(fighters=[CUR], visibility="hidden"))
    table.initiative("3 3  6 6  9 9").declare(CUR, action("melee-attack", ASH))
    table.do(c.MakeAttack(who=CUR, foe=ASH), "2 2")
    view = views(table.fight)[-1]
    assert "Cur" not in repr(views(table.fight))
    assert [each.id for each in view.fighters] == [ASH, BO] and view.scene.up == UNSEEN
    assert words(table.fight)[-1] == "Ash takes 5 damage: 95 left."
    table.do(c.SetVisibility(fighters=[CUR], visibility="seen"))
    assert not any("Cur" in line for line in words(table.fight))  # its past stays hidden


def test_nothing_else_in_the_events_betrays_a_hidden_foe():
    table = Table().do(c.SetVisibility(fighters=[CUR], visibility="hidden"))
    table.do(c.StartRound(called={ASH: 9, BO: 5, CUR: 9}), "2 2  3 3")
    table.attack(CUR, ASH, "10 9 9  2 2", "stunning-blow", free=True, spot="left leg")
    told = " ".join(words(table.fight))
    assert "Ash takes" in told
    assert not any(word in told for word in ("Tie-break", "Stunning", "leg", "TN"))


def test_a_foes_boon_for_its_allies_does_not_tell_whether_it_has_any():
    def inspired(*hidden):
        table = Table().initiative()
        for each in hidden:
            table.do(c.Join(fighters=[each], visibility="hidden"))
        return words(table.attack(CUR, ASH, "10 9 2", "inspiring-attack", free=True).fight)

    assert inspired() == inspired(FIGHTERS[2].replace(name="Shade"))


def test_renumbering_the_round_does_not_start_the_fight():
    assert "Cur" not in repr(views(Table().do(c.RenumberRound(round=4)).fight))


def test_an_older_fight_that_was_under_way_has_started():
    steps = Fight.read(Fight.kind, VERSION_1).steps
    assert (steps[0].scene.has_started, steps[-1].scene.has_started) == (False, True)


def test_a_foe_that_is_hidden_later_leaves_the_recent_events_too():
    table = Table().initiative().declare(BO, action("melee-attack", CUR))
    table.do(c.RollAttack(who=ASH, foe=CUR), "6 6")
    table.do(c.SetVisibility(fighters=[CUR], visibility="hidden"))
    assert "Cur" not in repr(views(table.fight)[-1])


def test_a_revealed_newcomer_does_not_reveal_the_foe_whose_id_it_gets():
    table = Table().initiative().do(c.Hurt(who=CUR, hits=3)).do(c.Remove(who=CUR))
    table.do(c.Join(fighters=[FIGHTERS[2].replace(name="Dog")], visibility="revealed"))
    assert words(table.fight)[-3:] == [
        "Cur takes 3 damage.",
        "Cur leaves the fight.",
        "Dog joins the fight.",
    ]


def test_the_tn_of_a_requested_roll_is_hidden():
    def asked(tn):
        table = Table().do(c.RollChecks(fighters=[ASH], asked=[ASH], skill="Dex Save", tn=tn))
        return table.do(c.AnswerRequest(who=ASH, request=1), "5 5").fight

    assert views(asked(18)) == views(asked(19))
    assert words(asked(18))[-1] == "Ash rolls Dex Save: 20 (dice 5, 5; Bonus +10). A success."


def test_only_its_wielder_learns_what_a_shattered_weapon_dealt():
    one, other = (snagged("shattered-weapon", base_damage=n).fight for n in (5, 6))
    assert views(one, CUR) == views(other, CUR)
    assert words(one, CUR)[-1].endswith("deals its wielder some damage.")
    assert words(one, ASH)[-1].endswith("deals its wielder 10 damage.")


def test_the_price_and_the_roll_of_a_foes_unlisted_action_are_hidden():
    def pulled(ap, roll):
        step = Step(action="simple", name="Pull the lever", ap=ap, roll=roll)
        return Table().initiative().declare(ASH, step).do(c.TakeAction(who=ASH, step=step)).fight

    one, other = pulled(1, "Str Save, TN 20"), pulled(2, "Str Save, TN 25")
    assert views(one, CUR) == views(other, CUR)
    assert "TN 20" in repr(views(one, ASH)) and "Pull the lever" in repr(views(one, CUR))


def test_a_field_or_an_event_is_hidden_until_it_is_marked():
    class Whisper(events.Event):
        text: str = ""

    class Shout(Whisper):
        who: Public[int]

    assert Whisper(text="a").seen_by(player(ASH)) is None
    assert Shout(who=ASH, text="a").seen_by(player(ASH)) == Shout(who=ASH)


def test_the_lines_of_an_older_fight_are_for_the_gm_alone():
    fight = Fight.read(Fight.kind, VERSION_1)
    assert fight.steps[-1].events and words(fight) == []
