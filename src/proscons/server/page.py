"""The page where one pastes reviews or drops a file."""

from proscons.formats.tables.uploads import FORMATS
from proscons.reports.html import asset, page
from proscons.server.limits import Limits
from proscons.text.languages import language_names

_STYLE = """
form { display: grid; gap: 0.75rem; }
label { display: grid; gap: 0.25rem; min-width: 0; font-size: 0.9rem; font-weight: 600; }
label > * { width: 100%; font-weight: 400; }
.fields { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(14rem, 100%), 1fr)); gap: 0.75rem; }
.actions { display: flex; flex-wrap: wrap; gap: 0.5rem 1rem; align-items: center; }
.actions button { border: 0; background: var(--pro); color: var(--card); font-weight: 600; }
.actions button:disabled { opacity: 0.5; }
.dragging form { outline: 2px dashed var(--pro); }
#status.failed { color: var(--con); font-weight: 600; }
iframe { width: 100%; height: 92vh; border: 1px solid var(--line); border-radius: 12px; }
"""


def front_page(limits: Limits) -> str:
    body = f"""<p class="muted">What do your reviews praise and criticise? {language_names()}, up to {limits.batch:,}
reviews and {limits.body_bytes / 1e6:g} MB. Nothing is stored. For programs: <a href="openapi.json">OpenAPI</a>.</p>
<form class="card" data-most-bytes="{limits.body_bytes}">
<label>Paste reviews, one on each line <textarea id="reviews" rows="7"></textarea></label>
<div class="fields">
<label>Or choose or drop a file <input id="file" type="file" accept=".{",.".join(FORMATS)}"></label>
<label>Product column <input id="by" placeholder="optional"></label>
<label>Text column <input id="column" placeholder="found by its name"></label>
<label>Sheet <input id="sheet" placeholder="if several hold reviews"></label>
</div>
<div class="actions"><button>Summarize</button>
<a id="save" download="report.html" hidden>Save the report</a><span id="status" role="status"></span></div>
</form>
<div id="report"></div>
"""
    # The report in the frame is under this page's policy as well as its own.
    return page("proscons", body, _STYLE, asset("serve.js"), "connect-src 'self'", framed=asset("summary.js"))
