"""A codebook: the user's own themes, kept in a spreadsheet."""

from typing import NamedTuple


class Code(NamedTuple):
    """One of the user's themes. Rows with the same side and name have been joined into one."""

    side: str
    name: str
    topic: str | None = None
    # The key to give it. Without one, it is made from the side and the name.
    key: str | None = None
    # The keys of all the themes and points that it stands for. Without any, its name and examples say what it is.
    includes: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    # What fits it is left out of the summary.
    is_ignored: bool = False
