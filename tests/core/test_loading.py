import pytest

from novus_widgets.core.loading import import_all
from novus_widgets.views.registry import _VIEWS
from novus_widgets.widgets.calculator import _CALCULATORS


@pytest.mark.parametrize("registry", [_VIEWS, _CALCULATORS])
def test_every_entry_is_in_the_module_where_it_is_looked_for(registry):
    import_all("novus_widgets.views")
    import_all("novus_widgets.widgets")
    ours = {kind: each for kind, each in registry.entries.items() if registry.home_of(kind)}
    assert len(ours) > 20
    assert {kind: registry.home_of(kind) for kind in ours} == {
        kind: each.__module__ for kind, each in ours.items()
    }
