"""The routes. All the work is done in threads, so that the event loop is free to answer the health check."""

from asyncio import CancelledError
from collections.abc import Callable
from dataclasses import asdict, replace
from importlib.metadata import version
from itertools import islice
from typing import Annotated, Any

from anyio import CapacityLimiter, to_thread
from fastapi import FastAPI, Query, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.requests import ClientDisconnect

from proscons.api.model import Model
from proscons.api.summarizing import SummaryRequest, summarize_reviews
from proscons.errors import InputError
from proscons.formats.tables.dates import DateOrder
from proscons.formats.tables.notes import Notes
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews
from proscons.formats.tables.uploads import FORMATS, uploaded_file
from proscons.reports.serialise import json_bytes
from proscons.reports.summary_page import summary_page
from proscons.server import answers, bodies
from proscons.server.limits import Limits
from proscons.server.page import page_routes
from proscons.themes.periods import Period
from proscons.themes.summaries import Order

# Threads share one interpreter lock: more at once would only slow each other and the health check. Large requests
# queue apart, so that they never hold up a small one.
_LARGE_BYTES = 100_000
_LARGE_AT_ONCE, _SMALL_AT_ONCE = 1, 4
# A parameter that may be repeated. An empty one, as a form sends for a blank field, is passed over.
_Columns = Annotated[tuple[str, ...], Query()]
_CAUSES = {400: "Not JSON", 413: "Over a limit", 422: "Wrong content"}
_REFUSALS: dict[int | str, Any] = {code: {"model": bodies.Refusal, "description": why} for code, why in _CAUSES.items()}


def create_app(model: Model, limits: Limits) -> FastAPI:
    description = (
        f"A request may hold {limits.body_bytes:,} bytes and {limits.batch:,} texts, and a file "
        f"{limits.file_bytes:,} bytes and {limits.file_reviews:,} reviews. No text is stored."
    )
    # FastAPI's own documentation pages load their scripts from the internet.
    app = FastAPI(title="proscons", version=version("proscons"), description=description, docs_url=None, redoc_url=None)
    large, small = CapacityLimiter(_LARGE_AT_ONCE), CapacityLimiter(_SMALL_AT_ONCE)

    async def work(request: Request, job: Callable[[bytes], bytes], media_type: str, is_file: bool = False) -> Response:
        try:
            body = await limits.read_body(request, is_file)
            answer = await to_thread.run_sync(job, body, limiter=large if len(body) > _LARGE_BYTES else small)
        except InputError as error:
            # A request's fields have the parameters' own names.
            return JSONResponse({"detail": str(error).encode(errors="replace").decode()}, 422)
        except CancelledError:
            return JSONResponse({"detail": "the server is stopping; send the request again"}, 503)
        except ClientDisconnect:
            return Response(status_code=400)
        return Response(answer, media_type=media_type)

    def post_json(name: str, summary: str, kind: type[bodies.Texts], answer: Any, job: Callable[[Any], object]) -> None:
        """FastAPI would read and parse the body itself, whole and on the event loop."""

        @app.post(
            f"/{name}", summary=summary, operation_id=name, response_model=answer, responses=_REFUSALS,
            openapi_extra=_request_body("application/json", kind.model_json_schema()),
        )  # fmt: skip
        async def route(request: Request) -> Response:
            return await work(request, lambda b: json_bytes(job(bodies.parse(b, kind, limits))), "application/json")

    def extract(asked: bodies.ExtractRequest) -> object:
        analyses = model.extract_many(asked.all, top=asked.top, language=asked.language, min_score=asked.min_score)
        return asked.shaped([analysis.to_dict() for analysis in analyses])

    def classify(asked: bodies.Texts) -> object:
        return asked.shaped(model.classify(asked.all))

    def summarize(asked: bodies.SummarizeRequest) -> object:
        options = {name: value for name, value in asked if name not in bodies.Texts.model_fields}
        summaries = [
            summary.to_dict() | ({"notes": summary.notes} if summary.notes else {})
            for summary in model.summarize_groups(asked.all, **options)
        ]
        return summaries[0] if asked.groups is None else summaries

    one_or_many = answers.Analysis | list[answers.Analysis]
    post_json("extract", "The pros and cons of each review", bodies.ExtractRequest, one_or_many, extract)
    post_json(
        "classify",
        "The verdict of each sentence",
        bodies.Texts,
        answers.Prediction | list[answers.Prediction],
        classify,
    )
    one_or_each = answers.Summary | list[answers.Summary]
    post_json("summarize", "The themes of many reviews", bodies.SummarizeRequest, one_or_each, summarize)

    @app.post(
        "/report", summary="The HTML report of a file", operation_id="report", response_class=HTMLResponse,
        description=f"The body is the file. Its `name` ends in .{', .'.join(FORMATS)}; a .txt has a review a line.",
        openapi_extra=_request_body("application/octet-stream", {"type": "string", "format": "binary"}),
    )  # fmt: skip
    async def report(
        request: Request,
        *,
        name: str = "reviews.txt",
        by: _Columns = (),
        text_column: _Columns = (),
        sheet: str = "",
        where: _Columns = (),
        rating_column: str | None = None,
        date_column: str | None = None,
        date_order: DateOrder | None = None,
        period: Period | None = None,
        order: Order = "count",
    ) -> Response:
        def job(body: bytes) -> bytes:
            files = [uploaded_file(name, body)]
            reading = ReadOptions(list(filter(None, text_column)), lines=True, sheet=sheet or None)
            count = sum(1 for _ in islice(read_reviews(files, reading), limits.file_reviews + 1))
            limits.check_batch(count, is_file=True)
            notes = Notes()
            asked = SummaryRequest(
                by=list(filter(None, by)),
                where=list(filter(None, where)),
                rating_column=rating_column,
                date_column=date_column,
                date_order=date_order,
                period=period,
                order=order,
            )
            summaries = summarize_reviews(files, model, asked, replace(reading, notes=notes))
            return "".join(summary_page(summaries, notes.lines())).encode()

        return await work(request, job, "text/html", is_file=True)

    @app.get("/health", summary="Whether the server is up, and its limits", operation_id="health")
    async def health() -> dict[str, Any]:
        return {"status": "ok", "labels": model.labels, "limits": asdict(limits)}

    app.include_router(page_routes(model, limits, large))
    return app


def _request_body(media_type: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {media_type: {"schema": schema}}}}
