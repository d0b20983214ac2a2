"""How much one request may hold."""

from dataclasses import dataclass
from typing import Self

from fastapi import HTTPException, Request

from proscons.errors import InputError


@dataclass(frozen=True)
class Limits:
    # For a request in JSON, which a program can send in parts.
    body_bytes: int = 10_000_000
    batch: int = 10_000
    # For files, which are summed up whole.
    file_bytes: int = 100_000_000
    file_reviews: int = 50_000

    @classmethod
    def given(cls, size: int | None, texts: int | None) -> Self:
        """A limit that the user gives holds for both kinds of request."""
        return cls(size or cls.body_bytes, texts or cls.batch, size or cls.file_bytes, texts or cls.file_reviews)

    async def read_body(self, request: Request, is_file: bool = False) -> bytes:
        """Refuses by the stated length before reading, and by the true one as soon as it is passed."""
        most = self.file_bytes if is_file else self.body_bytes
        _check(int(request.headers.get("content-length", 0)), most, "body", "bytes")
        body = bytearray()
        async for piece in request.stream():
            body += piece
            _check(len(body), most, "body", "bytes")
        return bytes(body)

    def check_batch(self, size: int, is_file: bool = False) -> None:
        _check(size, self.file_reviews if is_file else self.batch, "request", "texts")

    def check_reviews(self, count: int) -> None:
        """For the page, whose answer has begun by the time that the reviews are counted."""
        if count > self.file_reviews:
            raise InputError(f"there are over {self.file_reviews:,} reviews", "raise the server's {max_batch}")


def _check(size: int, most: int, what: str, unit: str) -> None:
    if size > most:
        raise HTTPException(413, f"the {what} is over the limit of {most:,} {unit}; send it in parts")
