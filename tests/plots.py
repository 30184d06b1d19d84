"""Checks what `plot` gives for a question."""

import pytest

import novus_widgets as nw
from novus_widgets import nord, novus


def check_plot(question):
    """Every question can be plotted, except the few kinds that have no chart and say so."""
    has_no_attack = isinstance(question, novus.BoonChoice) and question.strike is None
    if has_no_attack or isinstance(question, novus.FromStats | nord.Turn):
        with pytest.raises(nw.InputError, match="that has a chart"):
            nw.plot(question)
    else:
        assert nw.plot(question).data
