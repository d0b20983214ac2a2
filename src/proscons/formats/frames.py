"""pandas, polars and Arrow frames, in and out. None of those libraries is imported unless the user's data is in it."""

import math
import sys
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal, NamedTuple

from proscons.errors import InputError

FrameKind = Literal["pandas", "polars", "pyarrow"]
_KINDS: tuple[FrameKind, ...] = ("pandas", "polars", "pyarrow")
_PANDAS_TYPES = {str: "string", int: "Int64", float: "float64", bool: "bool"}


class Column(NamedTuple):
    """A column to make. Its type is stated, so that it does not depend on what the rows happen to hold."""

    values: Sequence[Any]
    # str, int, float or bool: that of each value, or of each item if the values are lists.
    kind: type
    is_list: bool = False


class Frame:
    """A user's frame, or one column of one. A lazy frame is collected."""

    def __init__(self, frame: Any, is_series: bool) -> None:
        import narwhals

        self._frame = frame
        self.is_series = is_series
        self.kind: FrameKind = frame.implementation.value
        self.columns = {str(column.name): _cells(column) for column in frame.iter_columns()}
        index = narwhals.maybe_get_index(frame)
        self.index: list[Any] | None = None if index is None else index.tolist()
        # A named index, such as one of dates, can serve as a column.
        levels = () if index is None else [name for name in index.names if isinstance(name, str)]
        self.index_columns = {name: index.get_level_values(name).tolist() for name in levels if index is not None}

    def with_columns(self, columns: Mapping[str, Column]) -> Any:
        """A copy of the frame, with these after its own."""
        added = new_frame(columns, self.kind)
        if self.kind == "pandas":
            own = self._frame.to_native()
            return own.assign(**{name: added[name].array for name in columns})
        import narwhals

        return self._frame.with_columns(*narwhals.from_native(added).iter_columns()).to_native()


def as_frame(data: object) -> Frame | None:
    """None for what is neither a frame nor a column of one, such as a list."""
    if isinstance(data, list | tuple | str) or not any(name in sys.modules for name in (*_KINDS, "duckdb")):
        return None
    import narwhals
    from narwhals.exceptions import DuplicateError

    if (pyarrow := sys.modules.get("pyarrow")) and isinstance(data, pyarrow.RecordBatch):
        data = pyarrow.Table.from_batches([data])

    try:
        frame: Any = narwhals.from_native(data, allow_series=True, pass_through=True)
    except DuplicateError:
        raise InputError("the frame has two columns of the same name", "rename one") from None
    if isinstance(frame, narwhals.Series):
        return Frame(frame.alias(frame.name or "text").to_frame(), is_series=True)
    if isinstance(frame, narwhals.LazyFrame):
        frame = frame.collect()
    return Frame(frame, is_series=False) if isinstance(frame, narwhals.DataFrame) else None


def _cells(column: Any) -> list[Any]:
    """Frames have several kinds of missing value, and each becomes None."""
    cells = zip(column.to_list(), column.is_null().to_list(), strict=True)
    return [None if is_missing else plain_cell(cell) for cell, is_missing in cells]


def plain_cell(cell: Any) -> Any:
    """Python's own value for one of Arrow or numpy, and None for NaN."""
    if hasattr(cell, "as_py"):
        cell = cell.as_py()
    # As a Python value, a time in nanoseconds would be a bare number.
    elif hasattr(cell, "tolist"):
        cell = cell.astype("datetime64[us]").tolist() if type(cell).__name__ == "datetime64" else cell.tolist()
    return None if isinstance(cell, float) and math.isnan(cell) else cell


def common_kind(values: Iterable[object]) -> type:
    """The type for a column of ids or groups: int if all are whole numbers, and else str."""
    known = [value for value in values if value is not None]
    return int if known and all(map(_is_whole, known)) else str


def _is_whole(value: object) -> bool:
    """pandas holds whole numbers as floats once one is missing."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return abs(value) < 2**63 and value == int(value)


def new_frame(columns: Mapping[str, Column], kind: FrameKind) -> Any:
    if kind not in _KINDS or find_spec(kind) is None:
        raise InputError(
            f"cannot make a {kind!r} frame", f"give {{kind}} whichever is installed of {', '.join(_KINDS)}"
        )
    if kind == "pandas":
        pandas = import_module("pandas")
        # Its own type for lists needs pyarrow, and fewer of its methods take that.
        types = {name: object if own.is_list else _PANDAS_TYPES[own.kind] for name, own in columns.items()}
        cells = {name: own.values if own.is_list else _values(own) for name, own in columns.items()}
        return pandas.DataFrame({name: pandas.Series(cells[name], dtype=types[name]) for name in columns})
    import narwhals

    scalars = {str: narwhals.String(), int: narwhals.Int64(), float: narwhals.Float64(), bool: narwhals.Boolean()}
    schema = {
        name: narwhals.List(scalars[own.kind]) if own.is_list else scalars[own.kind] for name, own in columns.items()
    }
    values = {name: _values(own) for name, own in columns.items()}
    return narwhals.from_dict(values, schema, backend=kind).to_native()


def _values(column: Column) -> list[Any]:
    if column.is_list:
        return [[_typed(item, column.kind) for item in items] for items in column.values]
    return [_typed(value, column.kind) for value in column.values]


def _typed(value: Any, kind: type) -> Any:
    if value is None:
        return None
    # Half an emoji has no UTF-8 form.
    return str(value).encode(errors="replace").decode() if kind is str else kind(value)
