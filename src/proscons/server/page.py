"""The page where one drops files or pastes reviews, and the two routes that it calls."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Annotated, Any

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Header, Request, Response
from fastapi.responses import HTMLResponse, StreamingResponse
from starlette.requests import ClientDisconnect

from proscons.api.model import Model
from proscons.errors import InputError
from proscons.formats.tables.uploads import FORMATS
from proscons.reports.html import asset, render
from proscons.reports.serialise import json_bytes
from proscons.reports.summary_page import REPORT_SCRIPTS, REPORT_STYLES
from proscons.reports.words import PAGE_LANGUAGES, words
from proscons.server.limits import Limits
from proscons.server.orders import Order, message, read_order
from proscons.server.previews import preview_of
from proscons.server.runs import AbandonedError, Progress, run

_SCRIPTS = tuple(f"workbench/{name}.js" for name in ("requests", "intake", "corrections", "result"))
_SECONDS_BETWEEN_NEWS = 0.25
_PREVIEWS_AT_ONCE = 2

_Job = Callable[[Order, Progress], dict[str, Any]]


def front_page(limits: Limits, language: str) -> str:
    said = words(language)["report"] | words(language)["workbench"]
    return render(
        "workbench.html",
        title="proscons",
        language=language,
        languages={code: words(code)["workbench"]["language_name"] for code in PAGE_LANGUAGES},
        words=said,
        formats=FORMATS,
        limits=limits,
        style=asset(*REPORT_STYLES, "workbench/workbench.css"),
        script=asset(*REPORT_SCRIPTS, *_SCRIPTS),
    )


def _first_known(wishes: str) -> str:
    """`wishes` is an Accept-Language header, which browsers write with the favourite first."""
    codes = (wish.strip()[:2].lower().replace("no", "nb").replace("nn", "nb") for wish in wishes.split(","))
    return next((code for code in codes if code in PAGE_LANGUAGES), "en")


def page_routes(model: Model, limits: Limits, runs: CapacityLimiter) -> APIRouter:
    """They serve this page alone, and are no part of the API. `runs` is the queue of large requests."""
    router, previews = APIRouter(include_in_schema=False), CapacityLimiter(_PREVIEWS_AT_ONCE)

    async def respond(request: Request, job: _Job, queue: CapacityLimiter) -> Response:
        try:
            body = await limits.read_body(request, is_file=True)
        except ClientDisconnect:
            return Response(status_code=400)
        # The last header keeps a proxy from holding the lines back.
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        return StreamingResponse(_news(request, body, job, queue), headers=headers, media_type="application/x-ndjson")

    @router.get("/")
    async def page(language: str = "", accept_language: Annotated[str, Header()] = "") -> HTMLResponse:
        return HTMLResponse(front_page(limits, _first_known(f"{language},{accept_language}")))

    @router.post("/page/preview")
    async def preview(request: Request) -> Response:
        return await respond(request, lambda order, _: preview_of(order, limits), previews)

    @router.post("/page/run")
    async def summarize(request: Request) -> Response:
        return await respond(request, lambda order, progress: run(order, model, limits, progress), runs)

    return router


async def _news(request: Request, body: bytes, job: _Job, queue: CapacityLimiter) -> AsyncIterator[bytes]:
    """Lines of JSON: the progress so far, and last the `result` or the `error`. The job stops if the page goes."""
    progress = Progress()

    def work() -> bytes:
        try:
            progress.reach("reading")
            return json_bytes({"result": job(read_order(body), progress)})
        except InputError as error:
            return json_bytes({"error": message(error)})
        except AbandonedError:
            return b""

    task = asyncio.ensure_future(to_thread.run_sync(work, limiter=queue))
    try:
        while not await request.is_disconnected():
            if (await asyncio.wait([task], timeout=_SECONDS_BETWEEN_NEWS))[0]:
                yield task.result()
                return
            yield json_bytes({"stage": progress.stage, "reviews": progress.reviews})
    finally:
        progress.is_abandoned = True
