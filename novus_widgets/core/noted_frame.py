"""A DataFrame that shows notes with its table. Import it late: the live site has no pandas."""

import pandas as pd
from markupsafe import escape


class NotedFrame(pd.DataFrame):
    """Shows `attrs["notes"]` when it is printed or displayed. What is made from it is plain."""

    def __repr__(self) -> str:
        return "\n\n".join([super().__repr__(), *self.attrs.get("notes", ())])

    def _repr_html_(self) -> str | None:
        table: str | None = super()._repr_html_()  # type: ignore[misc]
        notes = (f"<p>{escape(note)}</p>" for note in self.attrs.get("notes", ()))
        return table and "".join([*notes, table])


def with_notes(frame: pd.DataFrame, notes: tuple[str, ...]) -> pd.DataFrame:
    """Return the frame with these notes, or the frame itself if there are none."""
    if not notes:
        return frame
    noted = NotedFrame(frame)
    noted.attrs = {**frame.attrs, "notes": notes}
    return noted
