import pytest

from novus_widgets import nord
from novus_widgets.core.errors import InputError

LOCK = {"action": "disable-device", "cost": 7}
ARCHER = nord.Character(
    bab=11,
    dexterity=15,
    feats=["weapon-focus", "precise-shot", "subtle-maneuvers", "ranged-maneuvers"],
    weapon={"grip": "bow"},
)


def turn(plan, **fields):
    return nord.Turn(actions=plan.split(), **fields)


@pytest.mark.parametrize(
    ("plan", "fields", "rule", "words"),
    [
        ("attack attack charge", {}, "nord.turn", "only 1 is left"),
        ("attack attack attack", {"surprise": True}, "nord.surprise", "none is left"),
        ("dodge", {}, "nord.reaction", "own turn"),
        ("ready-action", {}, "nord.ready", "Add the action"),
        ("ready-action speak", {}, "nord.ready", "cannot be readied"),
        ("ready-action attack speak", {}, "nord.ready", "ends your turn"),
        ("attack attack ready-action cast-standard", {}, "nord.turn", "costs 2"),
        ("charge", {"hindered": True}, "nord.terrain", "cannot charge"),
        ("run", {"hindered": True}, "nord.terrain", "cannot run"),
        ("change-stance:offensive walk attack", {}, "nord.stance", "just before"),
        ("change-stance:offensive feint", {}, "nord.stance", "just before"),
        ("change-stance:offensive cast-standard", {}, "nord.stance", "just before"),
        ("change-stance:offensive attack change-stance:balanced attack", {}, "nord.stance", "once"),
        (
            "attack change-stance:defensive attack",
            {"stance_timing": "first"},
            "nord.stance",
            "first",
        ),
        ("trip:ranged", {}, "nord.ranged-maneuvers", "Ranged Maneuvers"),
        ("sunder:ranged", {"character": ARCHER}, "nord.ranged-maneuvers", "Powerful"),
    ],
)
def test_an_illegal_turn_says_why_and_cannot_be_played(plan, fields, rule, words):
    illegal = turn(plan, **fields)
    (fault,) = illegal.faults
    assert (fault.rule, words in fault.text, illegal.legal) == (rule, True, False)
    with pytest.raises(InputError, match=words):
        illegal.roll(seed=1)


@pytest.mark.parametrize(
    ("plan", "fields", "whom"),
    [
        ("attack", {}, []),
        ("step", {}, []),
        ("walk", {}, ["enemies who can reach you"]),
        ("attack:unarmed", {}, ["the target"]),
        ("attack", {"character": ARCHER}, ["enemies who can reach you"]),
        ("attack:melee", {"character": ARCHER}, []),
        ("trip", {}, ["the target, if you fail"]),
        ("trip", {"character": ARCHER}, []),
        ("trip:ranged", {"character": ARCHER}, ["enemies who can reach you"]),
        ("maintain-grapple", {}, []),
        ("draw-weapon", {}, []),
        ("draw-weapon", {"character": {"bab": 0}}, ["enemies who can reach you"]),
        ("appraise", {}, []),
        ("appraise:holding", {}, ["enemies who can reach you"]),
        ("aid:simple aid:complex", {}, ["enemies who can reach you"]),
        ("cast-defensively cast-standard", {}, []),
        ("cast-defensively cast-standard cast-swift", {}, ["enemies who can reach you"]),
    ],
)
def test_whom_a_turn_provokes(plan, fields, whom):
    planned = turn(plan, **fields)
    assert planned.legal
    assert [remark.text for line in planned.lines for remark in line.provokes] == whom


@pytest.mark.parametrize(
    ("plan", "penalties"),
    [
        ("cast-standard attack", (0,)),
        ("cast-standard:against-ac attack", (0, -5)),
        ("attack charge", (0, 0)),
        ("maintain-grapple attack", (0, 0)),
        ("aid:attack aid:simple attack", (0, -5)),
    ],
)
def test_what_takes_and_advances_the_penalty(plan, penalties):
    assert turn(plan).penalties == penalties


def test_a_shield_is_free_only_straight_after_a_move():
    plans = ("charge shield", "step shield", "walk attack shield", "walk shield shield")
    assert [turn(plan).cost for plan in plans] == [2, 2, 3, 2]


def test_a_stance_holds_from_where_it_is_taken():
    strikes = turn(
        "attack change-stance:offensive attack trip", character={"bab": 8}
    ).volley.strikes
    assert [strike.bonus for strike in strikes] == [8, 8 - 5 - 3, 8 - 10 - 3]
    assert [strike.blow.bonus.value for strike in strikes[:2]] == [0, 6]


def test_a_long_action_is_paid_over_turns():
    first = nord.Turn(actions=["walk", LOCK, "speak"])
    second = first.next()
    third = second.next()
    assert [(t.legal, t.cost) for t in (first, second, third)] == [(True, 3), (True, 3), (True, 2)]
    assert [first.carried_over.paid, second.carried_over.paid, third.carried_over] == [2, 5, None]


def test_only_paying_for_another_action_breaks_it():
    second = nord.Turn(actions=[LOCK]).next()
    assert second.replace(actions=["speak", LOCK]).carried_over.paid == 6
    broken = second.replace(actions=["step", LOCK])
    assert broken.carried_over.paid == 2
    assert "interrupts" in broken.lines[0].notes[-1].text


def test_an_action_of_three_cannot_span_turns():
    assert not turn("walk disable-device").legal
    assert not nord.Turn(actions=["ready-action", LOCK]).legal


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("atack", "Did you mean 'attack'"),
        ("walk:fast", "no way called 'fast'"),
        ("change-stance", "offensive"),
        ({"action": "walk", "cost": 2}, "costs 1"),
        ({"action": "track", "cost": 2}, r"costs 3\+"),
        (7, "must be a Step"),
    ],
)
def test_a_step_that_does_not_exist_is_refused(step, words):
    with pytest.raises(InputError, match=words):
        nord.Turn(actions=[step])


def test_a_turn_is_played_from_real_dice():
    played = turn("walk attack trip", character={"strength": 14}).resolve([20, 14, 3, 4, 10])
    _, attack, trip = played.steps
    assert (attack.roll.critical, played.damage) == (True, 3 + 2 + 4 + 2)
    assert (trip.roll.attack.total, trip.provoked) == (10 + 1 - 5, True)


def test_a_turn_that_pays_nothing_breaks_a_long_action():
    assert nord.Turn(actions=[LOCK]).next().replace(actions=["speak"]).carried_over is None


@pytest.mark.parametrize("plan", ["attack:unarmed", "attack:melee", "natural-attacks", "charge"])
def test_damage_that_is_not_on_the_sheet_is_said_to_be_left_out(plan):
    planned = turn(plan, character={"weapon": {"grip": "light-thrown"}})
    assert "left out" in planned._repr_html_()
    assert "Roll the rest" in planned.roll(seed=1)._repr_html_()
    assert not turn("attack trip").omits_damage


def test_a_turn_follows_its_characters_option():
    strict = nord.Character(options={"stance_timing": "first"})
    assert not turn("attack change-stance:defensive attack", character=strict).legal


def test_a_spell_against_ac_takes_the_stances_penalty_and_none_of_its_damage():
    spell = turn("change-stance:offensive cast-standard:against-ac").lines[1]
    assert "gives −1 on this attack roll. It adds nothing to a spell's" in spell.notes[-1].text


def test_an_unarmed_charge_provokes_its_target():
    (charge,) = turn("charge", character={"weapon": {"grip": "unarmed"}}).lines
    assert [remark.text for remark in charge.provokes] == [
        "enemies who can reach you",
        "the target",
    ]
