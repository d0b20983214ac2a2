import io
import logging
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import xlsxwriter

import proscons

httpx = pytest.importorskip("httpx")
pytest.importorskip("fastapi")
from proscons.server import answers  # noqa: E402
from proscons.server.app import create_app  # noqa: E402
from proscons.server.limits import Limits  # noqa: E402


@pytest.fixture(scope="module")
def client(model, serving):
    with (
        serving(create_app(model, Limits.given(20_000, 5))) as url,
        httpx.Client(base_url=url, trust_env=False) as client,
    ):
        yield client


def workbook(cells):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        for place, value in cells.items():
            sheet.write(place, value)
    return content.getvalue()


def test_answers_are_the_librarys_and_match_the_openapi_shapes(client, model):
    texts = ["😍 Great sound. The lid broke.", None]
    extracted = client.post("/extract", json={"texts": texts}).json()
    assert extracted == [analysis.to_dict() for analysis in model.extract_many(texts)]
    assert client.post("/extract", json={"text": texts[0]}).json() == extracted[0]
    assert [row["label"] for row in client.post("/classify", json={"sentences": texts}).json()] == ["pro", "neutral"]
    summary = client.post("/summarize", json={"texts": texts, "ids": ["a", "b"]}).json()
    assert (
        summary
        == model.summarize(texts, ids="ab").to_dict()
        == answers.Summary(**summary).model_dump(exclude_unset=True)
    )
    assert extracted[0] == answers.Analysis(**extracted[0]).model_dump(exclude_unset=True)
    paths = client.get("/openapi.json").json()["paths"]
    assert set(paths) == {"/extract", "/classify", "/summarize", "/report", "/health"}
    assert "texts" in paths["/extract"]["post"]["requestBody"]["content"]["application/json"]["schema"]["properties"]


def test_a_repeated_id_and_text_counts_once_with_a_note(client, model):
    texts, ids = ["The lid broke."] * 4, [7, 7, 8, 7]
    summary = client.post("/summarize", json={"texts": texts, "ids": ids}).json()
    assert (summary["reviews"], summary["notes"]) == (2, ["left out 2 repeated reviews (the first is texts:1)"])
    assert model.summarize(texts, ids=ids).notes == summary["notes"]
    assert model.summarize(texts, dates=["2025-01-01"] * 4).reviews == 4


def test_summarize_takes_ratings_dates_groups_and_a_codebook(client):
    body = {
        "texts": ["The battery dies too soon.", "Great sound.", "Great lid."],
        "ratings": [1, "4,5", None],
        "dates": ["03/05/2025", 1735732800, None],
        "groups": ["A", "a", 7],
        "date_order": "day",
        "period": "quarter",
        "order": "stars",
        "codebook": [{"side": "con", "name": "Power", "examples": ["The battery dies too soon."]}],
    }
    first, second = client.post("/summarize", json=body).json()
    assert (first["mean_rating"], first["periods"], second["group"]) == (2.75, {"2025-Q1": 1, "2025-Q2": 1}, 7)
    assert first["cons"][0]["name"] == "Power" and first["cons"][0]["star_cost"] > 0
    assert client.post("/summarize", json=body | {"min_score": 1}).json()[0]["pros"] == [] != first["pros"]
    assert client.post("/extract", json={"text": "Great sound.", "min_score": 1}).json()["pros"] == []


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/summarize", b'{"texts": ["a"], "codebook": "themes.csv"}', 422, "valid list"),
        (
            "/summarize",
            b'{"texts": ["a"], "codebook": [{"side": "x", "name": "y"}]}',
            422,
            'codebook:1: "x" is no side',
        ),
        ("/summarize", b'{"texts": ["a"], "dates": []}', 422, "0 dates for 1 texts"),
        ("/extract", b"Great sound", 400, "not valid UTF-8 JSON"),
        ("/extract", b'{"text": "\xe5"}', 400, "not valid UTF-8 JSON"),
        ("/extract", b"[1]", 422, "must be an object"),
        ("/extract", b"{}", 422, 'either "text" or'),
        ("/extract", b'{"txt": "a"}', 422, '"txt": unknown field'),
        ("/extract", b'{"texts": ["a", {}]}', 422, '"texts.1": Input should be a valid string'),
        ("/extract", b'{"text": "a", "top": 0}', 422, '"top"'),
        ("/classify", b'{"texts": ["a", "a", "a", "a", "a", "a"]}', 413, "limit of 5 texts"),
        ("/summarize", b'{"texts": ["a"], "ids": []}', 422, "0 ids for 1 texts"),
        ("/report", b"Great.\n" * 6, 413, "limit of 5 texts"),
        ("/report?name=a.csv.gz", b"a", 422, "cannot take this kind of file"),
        ("/report?name=a.xlsx", b"a", 422, "not a readable workbook"),
        ("/report?name=a.xlsx", workbook({"A1": "text", "XFD9000": 1}), 422, "stray cells"),
        ("/report?name=a.csv", b"x,y\n1,2\n", 422, "no text column"),
        ("/report?name=a.xlsx&sheet=May", workbook({"A1": "text"}), 422, 'no sheet "May"'),
        ("/report?name=a.csv&by=shop", b"id,text\n1,Great.\n", 422, 'a.csv: no column "shop"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_requests_name_the_cause(client, path, body, status, cause):
    response = client.post(path, content=body)
    assert (response.status_code, cause in response.json()["detail"]) == (status, True), response.text


@pytest.mark.parametrize(
    "start",
    [b"Content-Length: 20001\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\n8000\r\n" + b"a" * 20_001],
    ids=["stated", "chunked"],
)
def test_a_large_body_is_refused_before_it_ends(client, start):
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=20) as connection:
        connection.sendall(b"POST /extract HTTP/1.1\r\nHost: 127.0.0.1\r\n" + start)
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_an_upload_is_read_from_the_request_alone_and_never_logged(client, tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG, "proscons")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.xlsx").write_bytes(workbook({"A1": "text", "A2": "Great lid."}))
    page = client.post("/report?name=a.xlsx", content=workbook({"A1": "text", "A2": "Great spout."})).text
    assert "Great spout." in page and "Great lid." not in page
    assert "spout" not in caplog.text and len(list(tmp_path.iterdir())) == 1


def test_a_large_request_holds_up_neither_the_health_check_nor_a_small_one(model, serving):
    started, release = threading.Event(), threading.Event()

    class Stuck:
        labels = model.labels

        def predict_proba(self, sentences):
            if len(sentences) > 1:
                started.set()
                release.wait(60)
            return model.classifier.predict_proba(sentences)

    with (
        serving(create_app(proscons.Model(Stuck()), Limits())) as url,
        httpx.Client(base_url=url, trust_env=False, timeout=30) as client,
        ThreadPoolExecutor() as pool,
    ):
        large = pool.submit(client.post, "/classify", json={"texts": ["Great sound. " * 20] * 1000})
        assert started.wait(30)
        try:
            assert client.get("/health").json()["status"] == "ok"
            assert client.post("/classify", json={"text": "Great."}).json()["label"] == "pro"
            assert not large.done()
        finally:
            release.set()
        assert len(large.result().json()) == 1000


def test_json_may_open_with_a_byte_order_mark(client):
    assert client.post("/classify", content='{"text": "Great."}'.encode("utf-8-sig")).json()["label"] == "pro"


def test_the_report_takes_the_questions_that_the_command_does(client):
    content = b"text,mark,when\nRude staff.,1,01/02/2025\nGreat sound.,5,02/02/2025\n"
    asked = {"name": "a.csv", "rating_column": "mark", "date_column": "when", "date_order": "day", "period": "year"}
    page = client.post("/report", params=asked | {"where": "rating<=2"}, content=content).text
    assert '"periods":["2025"]' in page and '"rating":[1.0]' in page
    assert client.post("/report", params=asked | {"period": "decade"}, content=content).status_code == 422


def test_the_report_says_what_was_read(client):
    page = client.post("/report?name=a.csv&by=&text_column=", content=b"id,text\n1,Great.\n1,Great.\n").text
    assert "read 2 rows of a.csv" in page and "left out 1 repeated review (a.csv:3)" in page


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
def test_a_stalled_upload_does_not_keep_the_server_alive():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    script = (
        "from proscons.server import running; running._SECONDS_TO_FINISH = 1; from proscons.cli import main; main()"
    )
    command = [sys.executable, "-c", script, "serve", "--port", str(port)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert "listening" in server.stderr.readline()
            with socket.create_connection(("127.0.0.1", port), timeout=60) as upload:
                upload.sendall(
                    b"POST /extract HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n"
                )
                assert upload.recv(100).startswith(b"HTTP/1.1 100")
                server.send_signal(signal.SIGTERM)
                server.wait(60)
            assert "Traceback" not in server.stderr.read()
        finally:
            server.kill()


def test_a_port_in_use_is_named(command, client):
    result = command("serve", "--port", client.base_url.port)
    assert result.returncode == 2 and "pass another --port" in result.stderr
