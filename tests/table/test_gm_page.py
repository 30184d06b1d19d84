"""The GM's page at a table: what players' steps leave alone, seats, secrets and requests."""

import pytest

from novus_widgets.dice.sources import TypedDice
from novus_widgets.novus.encounter import commands
from tests.novus.encounter.table import action
from tests.table.room import HOST, OGRE, Room, Screen

ASH, BO, OGRE_ID, WOLF = 1, 2, 3, 4


class Game(Room):
    """Ash and Bo have seats, against an ogre and a wolf. Only Ash's phone is connected."""

    def __init__(self, folder):
        super().__init__(folder, foes=(OGRE, OGRE.replace("Ogre", "Wolf")))
        for name in ("Ash", "Bo"):
            self.table.seats.pick(name, name)
        self.table.seats.connect("Ash")
        self.settle()

    def begun(self, *order):
        order = (*order, *(who for who in (ASH, BO, OGRE_ID, WOLF) if who not in order))
        return self.rule(commands.StartRound(called={w: 20 - n for n, w in enumerate(order)}))

    def player(self, command, dice=None, is_shown=True):
        """Send a command from its fighter's phone."""
        self.table.do(self.scene[command.who].name, command, dice and TypedDice(dice))
        if is_shown:
            self.settle()

    @property
    def hits(self):
        return [each.hits for each in self.scene.fighters]

    @property
    def visible(self):
        return [each.name for each in self.table.view.fighters]


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path)


@pytest.fixture
def gm(game):
    return game.gm


def test_the_gm_is_told_that_the_table_cannot_follow_a_change_of_game(game, gm):
    manifest = game.campaign / "campaign.toml"
    before = manifest.read_text()
    manifest.write_text('format = 1\nid = "test"\nname = "El puente"\ngame = "nord"\n')
    game.game.poll()
    game.settle()
    assert "game has changed" in gm.text
    assert game.table.seats.names == ["Ash", "Bo"]
    manifest.write_text(before)
    game.game.poll()
    game.settle()
    assert "game has changed" not in gm.text


# One person's step never clears what another is choosing


def test_an_aim_and_its_dice_outlast_a_players_whole_turn(game, gm):
    game.begun(ASH, OGRE_ID)
    gm.set("Acting", OGRE_ID).set("GM allows it, for no AP", True).set("Target", BO)
    gm.set("Fast Attack", True).set("Dice", "3")
    tap = gm.aim("Faces/4")
    game.player(commands.RollAttack(who=ASH, foe=WOLF), "5 5")
    assert gm.control("Acting").value == OGRE_ID and "Spend the Boon Points" in gm.text
    game.player(commands.ContinueAttack(who=ASH, after=1))
    game.player(commands.EndTurn(who=ASH))
    gm.post(tap)
    assert game.hits == [60, 60 - (5 + 3 + 4 - 4 - 4), 100, 100 - (5 + 10 - 4)]


def test_an_aim_waits_while_a_player_cuts_in(game, gm):
    game.begun(OGRE_ID)
    gm.set("Target", BO).set("Called Shot", "head")
    game.player(commands.Cancel(who=ASH))
    game.player(commands.EndTurn(who=ASH))
    assert (gm.control("Target").value, gm.control("Called Shot").value) == (BO, "head")


def test_what_was_for_a_turn_that_is_over_goes_to_nobody_else(game, gm):
    game.begun()
    gm.set("Target", WOLF).set("Called Shot", "head").set("Dice", "3")
    total = gm.aim("Called-out total", "30")
    game.player(commands.EndTurn(who=ASH), is_shown=False)
    gm.post(total)
    assert game.hits == [60, 60, 100, 100] and game.scene.attack is None
    assert [gm.control(name).value for name in ("Acting", "Called Shot", "Dice")] == [BO, None, ""]


def test_a_target_picked_for_one_foe_is_not_anothers(game, gm):
    game.begun(ASH, OGRE_ID)
    gm.set("Acting", WOLF).set("Target", OGRE_ID)
    game.player(commands.EndTurn(who=ASH))
    assert gm.control("Plain turn").label == "Plain turn: attack at random"


def test_a_half_made_plan_outlasts_players_declarations(game, gm):
    game.begun(ASH, OGRE_ID, WOLF, BO)
    game.player(commands.Declare(who=BO, actions=[action("move")]))
    gm.set("Action", "Declare").set("Add an action", "dodge")
    tap = gm.aim("Declare it")
    game.player(commands.Declare(who=BO, actions=[]))
    game.player(commands.Declare(who=ASH, actions=[action("move")]))
    gm.post(tap)
    assert game.scene[WOLF].declared == (action("dodge"),)


def test_ticks_totals_and_edits_outlast_the_end_of_a_turn(game, gm):
    game.begun()
    gm.set("Tick 3", True).set("Tick 4", True).set("Tracker", "Rolls").set("Ash's total", 3)
    gm.set("Tracker", "Overrule").set("AP left", 1)
    game.player(commands.EndTurn(who=ASH))
    gm.press("Apply").set("Hurt 3", "7").set("Tracker", "Rolls").press("Record the totals")
    assert (game.scene[ASH].ap, game.scene.requests[0].failed) == (1, (ASH,))
    assert game.hits == [60, 60, 93, 93]


def test_an_open_tab_stays_with_its_fighter(game, gm):
    game.begun()
    tap = gm.set("Tracker", "Fighters").aim("Heal, hurt or remove/Hurt")
    game.player(commands.EndTurn(who=ASH))
    assert gm.post(tap).widget.value[ASH].hits == 55
    assert gm.set("Tracker", "Turn").set("Tracker", "Fighters").control("Fighter").value == BO


@pytest.mark.parametrize("button", ["Undo", "Redo", "Plain turn", "End"])
@pytest.mark.parametrize("is_shown", [False, True])
def test_a_button_does_nothing_once_another_step_has_come(game, gm, button, is_shown):
    game.begun(OGRE_ID)
    tap = gm.set("Hurt 4", "1").press("Undo").aim(button)
    game.player(commands.Declare(who=BO, actions=[action("move")]), is_shown=is_shown)
    gm.post(tap)
    assert game.scene[BO].declared and game.scene.up == OGRE_ID and game.hits[3] == 100
    assert gm.control("Undo").label == "Undo Bo's declaration"


def test_the_gm_finishes_or_takes_back_a_players_attack_as_it_was_shown(game, gm):
    game.begun().rule(commands.RollChecks(fighters=[BO], skill="Dex Save", asked=[BO]))
    game.player(commands.RollAttack(who=ASH, foe=WOLF), "5 5")
    assert gm.control("Undo").label == "Undo Ash's unfinished attack"
    stale, tick = gm.aim("Take this attack back"), gm.aim("Bleeder", True)
    game.player(commands.AnswerRequest(who=BO, request=1))
    gm.post(stale, tick).press("Deal the damage")
    assert (game.scene[WOLF].hits, game.scene[WOLF].bleeding) == (89, 1)
    assert gm.control("Undo").label == "Undo Ash's attack"
    gm.press("Undo").press("Take this attack back")
    assert (game.scene.attack, game.scene[WOLF].hits) == (None, 100)


# Initiative


def test_the_gm_asks_for_initiative_and_rolls_the_rest(game, gm):
    gm.set("Visibility 4", "hidden")
    assert "Then they see Ogre. Still hidden: Wolf." in gm.text and game.visible == ["Ash", "Bo"]
    gm.press("Ask for initiative").set("Count 2", 7).set("Initiative/Use real dice/Dice", "4")
    assert "Still to roll on their phones: Ash. To be rolled here: Ogre and Wolf." in gm.text
    assert game.visible == ["Ash", "Bo", "Ogre"]
    tap = gm.aim("Roll the rest and start the round")
    game.player(commands.RollInitiative(who=ASH, called=99))
    assert "Rolled: Ash (99) and Bo (7)." in gm.text
    gm.post(tap)
    assert (game.scene[ASH].count, game.scene[BO].count) == (99, 7) and game.scene.is_declaring


# Seats


def test_the_order_and_the_table_tab_say_who_is_there(game, gm):
    assert "Ash Party ● connected" in gm.text and "Bo Party ○ away" in gm.text
    gm.set("Tracker", "Table").press("Free Bo's seat")
    assert "Bo – no phone" in gm.text and not game.table.seats.is_taken("Bo")


@pytest.mark.parametrize(("answer", "seat"), [("Allow", "Ash"), ("Refuse", None)])
def test_a_claim_is_answered_on_any_tab_and_only_for_that_phone(game, gm, answer, seat):
    seats = game.table.seats
    gm.set("Tracker", "Log")
    seats.pick("new", "Ash")
    game.settle()
    assert "asks to play Ash. The phone that has the seat is connected now." in gm.text
    tap = gm.aim(answer)
    seats.pick("stranger", "Ash")
    gm.post(tap, tap)
    assert (seats.seat_of("new"), seats.seat_of("stranger"), len(seats.claims)) == (seat, None, 1)


# What players see


def test_foes_are_hidden_and_revealed_from_their_rows(game, gm):
    game.begun()
    for who in (ASH, OGRE_ID, WOLF):
        gm.set(f"Tick {who}", True)
    gm.set("Visibility 3", "hidden")
    assert [each.visibility for each in game.scene.fighters] == ["seen", "seen", "hidden", "hidden"]
    assert "Wolf hidden from players" in gm.text and game.visible == ["Ash", "Bo"]
    gm.set("Visibility 4", "revealed")
    assert game.table.view.known == {ASH, BO, WOLF}
    gm.set("Tracker", "Fighters").set("To players", "hidden").press("Add")
    assert len(game.scene.fighters) == 5 and game.visible == ["Ash", "Bo", "Wolf"]


# Requests


def asked(game):
    """The Dex Save is +10 against TN 15, and the ogre's is a called-out failure."""
    gm = game.begun().gm.set("Tracker", "Rolls").press("The party").set("Rolls 3", True)
    return gm.set("Ogre's total", 14).press("Ask the players")


def test_a_late_failure_gets_the_trap_and_nobody_gets_it_twice(game):
    gm = asked(game)
    assert gm.control("Ask the players").disabled
    assert "Waiting for Ash and Bo to roll Dex Save" in gm.set("Tracker", "Turn").text
    game.player(commands.AnswerRequest(who=ASH, request=1), "2 2")
    gm.set("Tracker", "Rolls").set("For those who failed", "7").set("For those who failed", "prone")
    game.player(commands.AnswerRequest(who=BO, request=1), "2 2")
    gm = Screen(game, game.game.gm_page(HOST)).set("Tracker", "Rolls")  # a second tab knows too
    gm.set("For those who failed", "7").set("For those who failed", "Prone")
    assert "have had" in gm.set("For those who failed", "7").error
    assert game.hits == [53, 53, 93, 100]
    assert [each.prone for each in game.scene.fighters] == [True, True, True, False]


def test_the_gm_answers_for_a_player_and_closes_a_request(game):
    gm = asked(game).set("Ash/Called-out total", "15")
    assert "Ash ✓ Passed Bo Still to roll" in gm.text and "Ogre ✕ Failed" in gm.text
    late = gm.aim("Roll for Bo")
    game.player(commands.AnswerRequest(who=BO, request=1), "2 2")
    assert gm.post(late).widget.value.requests[0].failed == (OGRE_ID, BO)
    assert gm.press("Close").widget.value.requests == ()


def test_a_player_with_no_phone_is_not_asked(game):
    game.table.seats.free("Bo")
    asked(game)
    assert game.scene.requests[0].waiting == (ASH,)
