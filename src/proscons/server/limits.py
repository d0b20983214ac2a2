"""How much one request may hold."""

from dataclasses import dataclass

from fastapi import HTTPException, Request


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 10_000_000
    batch: int = 10_000

    async def read_body(self, request: Request) -> bytes:
        """Refuses by the stated length before reading, and by the true one as soon as it is passed."""
        self._check_size(int(request.headers.get("content-length", 0)))
        body = bytearray()
        async for piece in request.stream():
            body += piece
            self._check_size(len(body))
        return bytes(body)

    def _check_size(self, size: int) -> None:
        if size > self.body_bytes:
            raise HTTPException(413, f"the body is over the limit of {self.body_bytes:,} bytes; send it in parts")

    def check_batch(self, size: int) -> None:
        if size > self.batch:
            raise HTTPException(413, f"the request is over the limit of {self.batch:,} texts; send it in parts")
