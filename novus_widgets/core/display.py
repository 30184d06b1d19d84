"""The display hook: the one place where a lower layer reaches up to the views."""


class Shown:
    """Shows as a card when it is a cell's last line, if a view is registered for it."""

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        from novus_widgets.views.registry import static_html

        return static_html(self)
