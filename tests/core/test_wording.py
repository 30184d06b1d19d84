import pytest

from novus_widgets.core.wording import decimal, frequency, percent


@pytest.mark.parametrize(
    ("chance", "shown", "said"),
    [
        (0, "0%", "impossible"),
        (1e-300, "<0.1%", "less than 1 in a million"),
        (0.004, "0.4%", "about 1 in 250"),
        (0.125, "13%", "about 1 in 8"),
        (0.398, "40%", "about 2 in 5"),
        (0.64, "64%", "about 2 in 3"),
        (0.95, "95%", "about 19 in 20"),
        (0.996, "99.6%", "about 299 in 300"),
        (1 - 1e-16, ">99.9%", "all but certain"),
        (1, "100%", "certain"),
    ],
)
def test_chances_in_words(chance, shown, said):
    assert (percent(chance), frequency(chance)) == (shown, said)


def test_float_noise_never_flips_a_half():
    assert percent(0.475 - 1e-15) == percent(0.475 + 1e-15) == "48%"
    assert decimal(-0.01) == "0.0"
