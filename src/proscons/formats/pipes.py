"""Waiting for a pipe or a terminal in a way that Ctrl-C always ends."""

import io
import select
import sys
from typing import IO, Any

_WAKE_SECONDS = 0.2


def interruptible(stream: IO[bytes]) -> IO[bytes]:
    """The same bytes. A file never keeps its reader waiting, and Windows can poll only sockets."""
    if sys.platform == "win32" or not isinstance(stream, io.BufferedReader) or stream.seekable():
        return stream
    return io.BufferedReader(_Polled(stream))


class _Polled(io.RawIOBase):
    """A signal that comes between two reads, or to another thread, wakes no read. Python must get a turn to see it."""

    def __init__(self, stream: io.BufferedReader) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not select.select([self._stream], [], [], _WAKE_SECONDS)[0]:
            pass
        data = self._stream.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)
