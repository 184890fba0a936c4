"""What the server refuses."""

import http.client
import threading
import time

import httpx
import pytest

from fca.workbench import queries
from fca.workbench.guard import MAX_REQUEST_BYTES


def test_every_request_needs_the_secret_the_host_and_the_origin(serve, instruments):
    client = serve(instruments)
    get, port = client.http.get, httpx.URL(client.address).port
    assert get("").status_code == get("workbench/page/main.js").status_code == 200
    for path in ("/", "/workbench/page/main.js", "/wrong/", "/é/", "/api/summary"):
        assert get(client.origin + path).status_code == 403
        assert client.http.post(client.origin + path, json={}).status_code == 403
    for host in (f"other.example:{port}", "127.0.0.1", f"127.0.0.1:{port}.other.example"):
        assert get("", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1"):
        assert (
            client.http.post("api/summary", json={}, headers={"Origin": origin}).status_code == 403
        )
    del client.http.headers["Origin"]
    assert (get("").status_code, client.post("summary").status_code) == (200, 403)
    assert "frame-ancestors 'none'" in get("").headers["Content-Security-Policy"]


def test_only_the_pages_own_files_are_served(serve, instruments):
    client = serve(instruments)
    for path in ("instruments.csv", "workbench/routes.py", "workbench/page/%2e%2e/routes.py"):
        assert client.http.get(path).status_code == 404
    assert client.http.get("api/save").status_code == 404


def test_a_request_has_a_size_limit(serve):
    client = serve()
    address = httpx.URL(client.address)
    connection = http.client.HTTPConnection(address.host, address.port)
    headers = {"Origin": client.origin, "Content-Length": str(MAX_REQUEST_BYTES + 1)}
    connection.request("POST", f"{address.path}api/edit", headers=headers)
    assert connection.getresponse().status == 413
    connection.close()
    assert client.http.post("api/summary", content=iter([b"{}"])).status_code == 411


def test_a_damaged_request_changes_nothing(serve, instruments):
    client = serve(instruments)
    for body in (b"", b"[" * 100_000, b"[1]", b'{"rows": [-1, 3], "columns": [0, 1]}'):
        assert client.http.post("api/cells", content=body).status_code == 400
    for edit in (
        {"do": "explode"},
        {"do": "type", "row": 99, "column": 0, "text": "x"},
        {"do": "delete rows", "rows": [-2, 1]},
        {"do": "move", "support": 0, "points": [[0, 0]]},
    ):
        assert client.attempt("edit", edit=edit).status_code == 400
    assert client.post("export", view={"support": 0}, title="", format="/../x").status_code == 400
    assert not client.ask("summary")["dirty"]


def test_long_work_blocks_nothing_and_stops_when_nobody_waits(serve, instruments, monkeypatch):
    began, stopped = threading.Event(), threading.Event()

    def endless(state, asked):
        began.set()
        try:
            while True:
                time.sleep(0.01)
        finally:
            stopped.set()

    monkeypatch.setitem(queries.QUERIES, "implications", endless)
    client = serve(instruments)
    address = httpx.URL(client.address)
    waiting = http.client.HTTPConnection(address.host, address.port)
    waiting.request("POST", f"{address.path}api/implications", "{}", {"Origin": client.origin})
    assert began.wait(30)
    assert client.flip(0, 1)["dirty"] and not stopped.is_set()
    waiting.close()
    assert stopped.wait(30)


@pytest.mark.parametrize(
    "name", ["../out.csv", "/out.csv", "sub/out.csv", "..\\out.csv", ".rc.csv"]
)
def test_a_name_stays_in_the_folder(serve, tmp_path, name):
    (folder := tmp_path / "inner" / "sub").mkdir(parents=True)
    (path := folder.with_name("a.csv")).write_text(",m\ng,x\n")
    refused = serve(path).attempt(
        "save", name=name.replace("/out", f"{tmp_path}/out", name[0] == "/")
    )
    assert "plain file name" in refused.json()["error"]
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [path]


def test_a_link_is_not_written_through(serve, instruments, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "target.csv"
    instruments.with_name("link.csv").symlink_to(outside)
    assert serve(instruments).attempt("save", name="link.csv").status_code == 412
    assert not outside.exists()
