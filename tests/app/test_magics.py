import pytest
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from novus_widgets import novus
from novus_widgets.novus.ruleset.rules import HouseRules


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    config = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell(config=config, ipython_dir=str(tmp_path_factory.mktemp("ipython")))
    shell.run_line_magic("load_ext", "novus_widgets")
    yield shell
    shell.restore_sys_module_state()


def test_odds(shell):
    assert shell.run_line_magic("odds", "+5 vs 18") == novus.Check(bonus=5, tn=18)
    assert shell.run_line_magic("odds", "2d10!+5 >= 18").chance == pytest.approx(0.398)


def test_roll(shell):
    (pool,) = shell.run_line_magic("roll", "4d6kh3").pools
    assert sorted(die.kept for die in pool.dice) == [False, True, True, True]
    assert shell.run_line_magic("roll", "+5 vs 18").tn == 18


def test_house_rules_are_found_by_their_variable(shell):
    shell.user_ns["hard"] = HouseRules(changes=[("rolls.base_tn", 17)])
    assert shell.run_line_magic("odds", "+5 under hard").tn == 17


def test_a_line_is_never_run_as_python(shell):
    with pytest.raises(UsageError, match="character 2"):
        shell.run_line_magic("odds", "d{3 + 3}")


def test_another_reading_is_told_once(shell, capsys):
    shell.run_line_magic("roll", "4d6>=4")
    assert "write 4d6cs>=4" in capsys.readouterr().out
    assert "write 4d6cs&gt;=4" in shell.run_line_magic("odds", "4d6>=4")._repr_html_()
    assert capsys.readouterr().out == ""
