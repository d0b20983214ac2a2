"""The texts of a run's reviews. Those of very large files wait on disk, since they would take most of its memory."""

import tempfile
import threading
import weakref
from array import array
from collections.abc import Iterable, Iterator
from typing import IO, Any

# The reviews that come after so many characters go to disk.
_CHARACTERS_IN_MEMORY = 100_000_000


class Texts:
    """A list that can only grow. It can be read by several threads, and pickled."""

    def __init__(self, texts: Iterable[str] = (), *, may_use_disk: bool = False) -> None:
        self._may_use_disk = may_use_disk
        self._held: list[str] = []
        self._characters = 0
        self._file: IO[bytes] | None = None
        # Where each text in the file starts, and last where the file ends.
        self._offsets = array("q", [0])
        self._lock = threading.Lock()
        for text in texts:
            self.append(text)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)

    def __len__(self) -> int:
        return len(self._held) + len(self._offsets) - 1

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, position: int) -> str:
        if self._file is None or position < len(self._held):
            return self._held[position]
        at = position - len(self._held)
        start, end = self._offsets[at], self._offsets[at + 1]
        with self._lock:
            self._file.seek(start)
            return self._file.read(end - start).decode("utf-8", "surrogatepass")

    def append(self, text: str) -> None:
        if self._characters < _CHARACTERS_IN_MEMORY or not self._may_use_disk:
            self._held.append(text)
            self._characters += len(text)
            return
        if self._file is None:
            self._file = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        with self._lock:
            self._file.seek(self._offsets[-1])
            self._offsets.append(self._offsets[-1] + self._file.write(text.encode("utf-8", "surrogatepass")))
