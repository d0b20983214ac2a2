from typing import Annotated

from typer import Option

from proscons.cli import options
from proscons.errors import require_extra


def serve(
    host: Annotated[str, Option(metavar="ADDRESS", help="Where to listen. There is no login.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8000,
    max_megabytes: Annotated[
        int | None, Option(metavar="N", min=1, help="The largest request; else 10, and 100 for files.")
    ] = None,
    max_batch: Annotated[
        int | None, Option(metavar="N", min=1, help="The most texts in one request; else 10,000, and 50,000 in files.")
    ] = None,
    model: options.ModelName = None,
    trust_remote_code: options.TrustRemoteCode = False,
) -> None:
    """Serve the HTTP API, and a page to explore reviews and correct their themes."""
    require_extra("serve")
    from proscons.api.model import load
    from proscons.server.app import create_app
    from proscons.server.limits import Limits
    from proscons.server.running import run

    limits = Limits.given(max_megabytes and max_megabytes * 1_000_000, max_batch)
    run(create_app(load(model, trust_remote_code=trust_remote_code), limits), host, port)
