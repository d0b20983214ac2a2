"""A cache for loops over millions of words."""

from collections.abc import Callable
from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Memo(dict[_Key, _Value]):
    """A function's values, emptied when full. A hit is quicker than in `lru_cache`, which must keep its order."""

    def __init__(self, function: Callable[[_Key], _Value], size: int) -> None:
        self._function, self._size = function, size

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= self._size:
            self.clear()
        value = self[key] = self._function(key)
        return value
