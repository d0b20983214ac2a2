"""A record of finished batches, from which a killed run resumes."""

import hashlib
import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

logger = logging.getLogger(__name__)

Batch = Sequence[str]
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Journal(Generic[_Result]):
    """One line for each batch: a hash of the settings and the texts, and the verdicts.

    A line is used only if its hash matches, so a changed input or model is judged afresh from that batch on.
    """

    path: Path
    settings: str
    result: type[_Result]

    def resumed(
        self, judge: Callable[[Iterable[Batch]], Iterator[_Result]], batches: Iterable[Batch]
    ) -> Iterator[_Result]:
        """The verdicts of each batch: those on record, and then new ones, which go on record."""
        batches = iter(batches)
        self.path.touch(0o600)
        with self.path.open("r+b") as file:
            reviews = 0
            for batch in batches:
                kept, key, line = file.tell(), self._key(batch), file.readline()
                if not (line.startswith(key) and line.endswith(b"\n")):
                    break
                reviews += len(batch)
                yield msgspec.json.decode(line[len(key) :], type=self.result)
            else:
                return
            if reviews:
                logger.info("resumed after %s reviews", f"{reviews:,}")
            file.seek(kept)
            file.truncate()
            keys: deque[bytes] = deque()

            def remaining() -> Iterator[Batch]:
                for unjudged in chain([batch], batches):
                    keys.append(self._key(unjudged))
                    yield unjudged

            for verdicts in judge(remaining()):
                file.write(keys.popleft() + msgspec.json.encode(verdicts) + b"\n")
                file.flush()
                yield verdicts

    def _key(self, batch: Batch) -> bytes:
        content = "".join([self.settings, str(list(map(len, batch))), *batch])
        return hashlib.sha256(content.encode(errors="surrogatepass")).hexdigest().encode()
