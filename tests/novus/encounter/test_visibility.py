"""What players and spectators are sent."""

import json

import pytest

from novus_widgets.core.json_text import compact_json
from novus_widgets.fight.events import Public
from novus_widgets.fight.scene import names_in
from novus_widgets.fight.viewers import GM, SPECTATOR, player
from novus_widgets.novus.combat.moves import Played, PlayedMove
from novus_widgets.novus.encounter import commands as c
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.attack_choices import AttackChoices
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.visibility import view_for
from novus_widgets.novus.round.steps import Step
from novus_widgets.views.novus.events import event_lines
from tests.novus.encounter.table import ASH, BO, CUR, FIGHTERS, Table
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


def sent(fight, viewer):
    return compact_json([view_for(viewer, step.scene, step.events) for step in fight.steps])


@pytest.mark.parametrize("viewer", [player(ASH), player(BO), SPECTATOR])
def test_fights_that_differ_in_a_foes_secrets_send_the_same_bytes(viewer):
    one, other = played(), played(**OTHER_SECRETS)
    assert sent(one, viewer) == sent(other, viewer)
    assert sent(one, GM) != sent(other, GM)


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
    assert sent(one, player(ASH)) == sent(other, player(ASH))
    assert sent(one, GM) != sent(other, GM)


def words(fight, viewer):
    data = [event for view in json.loads(sent(fight, viewer)) for event in view["events"]]
    return event_lines(map(events.Event.from_data, data), names_in(fight.scene))


def test_each_viewer_reads_what_they_may_know():
    table = Table().initiative().do(c.MakeAttack(who=ASH, foe=CUR), "2 2")
    assert words(table.fight, player(ASH))[-2:] == [
        "Ash attacks Cur (4 AP): 24 (dice 2, 2; Attack Bonus +20).",
        "A hit for 5 damage.",
    ]
    assert words(table.fight, SPECTATOR)[-2:] == ["Ash attacks Cur.", "A hit for 5 damage."]
    assert not any("None" in line for line in words(played(), SPECTATOR))
    ash, _, cur = view_for(player(ASH), table.fight.scene)["scene"]["fighters"]
    assert (ash["hits"], cur["rough_state"], "hits" in cur) == (100, "hurt", False)


def test_only_its_wielder_learns_what_a_shattered_weapon_dealt():
    one, other = (snagged("shattered-weapon", base_damage=n).fight for n in (5, 6))
    assert sent(one, player(CUR)) == sent(other, player(CUR))
    assert words(one, player(CUR))[-1].endswith("deals its wielder some damage.")
    assert words(one, player(ASH))[-1].endswith("deals its wielder 10 damage.")


def test_the_price_and_the_roll_of_a_foes_unlisted_action_are_hidden():
    def pulled(ap, roll):
        step = Step(action="simple", name="Pull the lever", ap=ap, roll=roll)
        return Table().initiative().declare(ASH, step).do(c.TakeAction(who=ASH, step=step)).fight

    one, other = pulled(1, "Str Save, TN 20"), pulled(2, "Str Save, TN 25")
    assert sent(one, player(CUR)) == sent(other, player(CUR))
    assert b"TN 20" in sent(one, player(ASH)) and b"Pull the lever" in sent(one, player(CUR))


def test_a_field_or_an_event_is_hidden_until_it_is_marked():
    class Whisper(events.Event):
        text: str = ""

    class Shout(Whisper):
        who: Public[int]

    scene = Table().fight.scene
    seen = view_for(player(ASH), scene, [Whisper(text="a"), Shout(who=ASH, text="a")])["events"]
    assert seen == [{"type": "Shout", "text": "", "who": ASH}]


def test_the_lines_of_an_older_fight_are_for_the_gm_alone():
    fight = Fight.from_bytes(VERSION_1)
    saved = [line for step in json.loads(VERSION_1)["steps"][:-1] for line in step["log"]]
    assert (words(fight, GM), words(fight, player(ASH))) == (saved, [])
