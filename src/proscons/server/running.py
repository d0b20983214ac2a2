"""Listening for requests."""

import logging
import socket

import uvicorn
from fastapi import FastAPI

from proscons.errors import InputError

logger = logging.getLogger(__name__)

# What open requests get once the server is told to stop. Without a limit, a stalled upload keeps it alive for ever.
_SECONDS_TO_FINISH = 5


def run(app: FastAPI, host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(
            f"cannot listen on {host}:{port} ({error.strerror})", "pass another {port} or {host}"
        ) from None
    with listener:
        # Connections inherit this. Without it each small answer waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        logger.info("listening on http://%s:%d", f"[{host}]" if ":" in host else host, listener.getsockname()[1])
        # An access log would hold any review that a client put in the address.
        config = uvicorn.Config(
            app, access_log=False, log_level="warning", timeout_graceful_shutdown=_SECONDS_TO_FINISH
        )
        uvicorn.Server(config).run([listener])
