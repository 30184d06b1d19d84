"""Who plays whom."""

import pytest

from novus_widgets.core.errors import InputError
from novus_widgets.fight.seats import MOST_CLAIMS, Seats


def seats_in(folder):
    seats = Seats(folder / "saves" / "seats.json")
    seats.names = ["Ash", "Bo"]
    return seats


def test_a_seat_is_kept_across_a_restart_and_the_file_holds_no_device(tmp_path):
    seats_in(tmp_path).pick("phone-one", "Ash")
    assert seats_in(tmp_path).seat_of("phone-one") == "Ash"
    assert "phone-one" not in (tmp_path / "saves" / "seats.json").read_text()


def test_a_device_has_one_seat_at_most(tmp_path):
    seats = seats_in(tmp_path)
    seats.pick("one", "Ash")
    seats.pick("one", "Bo")
    assert (seats.seat_of("one"), seats.is_taken("Ash")) == ("Bo", False)


@pytest.mark.parametrize(("answer", "holder"), [("allow", "two"), ("refuse", "one")])
def test_an_occupied_seat_moves_only_with_the_gms_consent(tmp_path, answer, holder):
    seats = seats_in(tmp_path)
    seats.pick("one", "Ash")
    seats.pick("two", "Ash")
    assert (seats.seat_of("one"), seats.seat_of("two")) == ("Ash", None)
    [claim] = seats.claims
    getattr(seats, answer)(claim.number)
    assert [each for each in ("one", "two") if seats.seat_of(each)] == [holder]
    assert seats.claims == []


def test_consent_to_a_claim_that_was_withdrawn_does_nothing(tmp_path):
    seats = seats_in(tmp_path)
    seats.pick("one", "Ash")
    seats.pick("two", "Ash")
    [claim] = seats.claims
    seats.pick("two", "Bo")
    seats.allow(claim.number)
    assert (seats.seat_of("one"), seats.seat_of("two")) == ("Ash", "Bo")


def test_claims_are_limited(tmp_path):
    seats = seats_in(tmp_path)
    for number in range(MOST_CLAIMS + 1):
        seats.pick(f"phone {number}", "Ash")
    with pytest.raises(InputError, match="Too many phones"):
        seats.pick("one more", "Ash")


def test_a_player_is_connected_until_their_last_tab_has_gone(tmp_path):
    seats = seats_in(tmp_path)
    seats.pick("one", "Ash")
    seats.connect("one"), seats.connect("one"), seats.disconnect("one")
    assert (seats.is_connected("Ash"), seats.is_connected("Bo")) == (True, False)
    seats.disconnect("one")
    assert not seats.is_connected("Ash")


def test_a_seat_works_though_it_cannot_be_saved(tmp_path):
    (tmp_path / "saves").write_text("a file where the folder should be")
    seats = seats_in(tmp_path)
    seats.pick("one", "Ash")
    assert seats.seat_of("one") == "Ash" and "could not be saved" in seats.error


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b'{"format":"novus-seats","version":2,"seats":{}}', "newer release"),
        (b"[]", "not a list of seats"),
        (b'{"format":', "Line 1"),
        (b"\xff", "cannot be read"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(tmp_path, data, why):
    (path := tmp_path / "seats.json").write_bytes(data)
    with pytest.raises(InputError, match=why) as caught:
        Seats(path)
    assert str(path) in str(caught.value) and path.read_bytes() == data
