"""The server bounds each request's work, stops what nobody waits for, and serves only its page."""

import asyncio
import socket
import time
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

from mizmaze.web import create_app
from mizmaze.web.api import limits
from mizmaze.web.lanes import Lane

LONG = "book.pdf?count=200&paper=17x17&hardest=full"


def with_app(test, heavy):
    app = create_app()
    app.state.lanes = app.state.lanes[0], heavy

    async def main():
        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(transport=transport, base_url="http://here/api/") as client:
            await test(client)

    try:
        asyncio.run(main())
    finally:
        for lane in app.state.lanes:
            lane.close()


def test_pixels_make_a_job_heavy_and_light_ones_do_not_wait():
    heavy = Lane(1, waiting=0, patience=0.1)

    async def test(client):
        async with heavy.turn():
            for path in "book.pdf?count=1", "maze.png?margin=3000&solution=1", "maze.svg?size=600":
                assert (await client.get(path)).status_code == 429
            assert (await client.get("maze.png?solution=1")).status_code == 200
        assert (await client.get("maze.png?margin=1500&ends=1")).status_code == 200

    with_app(test, heavy)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("SECONDS", 0, "seconds allowed"), ("MEMORY", 1 << 20, "1M allowed")],
)
def test_work_past_a_bound_is_stopped(monkeypatch, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)

    async def test(client):
        before = set(psutil.Process().children())
        answer = await client.get(LONG)
        assert (answer.status_code, cause in answer.json()["detail"]) == (413, True)
        assert set(psutil.Process().children()) <= before

    with_app(test, Lane(1, waiting=0, patience=1))


def test_work_past_the_memory_is_refused_before_it_is_done(api):
    answer = api.get("maze.svg?size=700&grid=hex&heatmap=1")
    assert answer.status_code == 413
    assert answer.json()["detail"].endswith("can be used; ask for less, or use the mizmaze command")


def sent(address, text):
    where = urlsplit(address)
    assert where.hostname == "127.0.0.1"
    line = socket.create_connection((where.hostname, where.port), timeout=180)
    line.sendall(text.format(f"HTTP/1.1\r\nHost: {where.netloc}\r\n").encode())
    return line


def test_work_that_nobody_waits_for_gives_up_its_turn(address, api):
    lines = [sent(address, f"GET /api/{LONG} {{}}\r\n") for _ in range(3)]
    time.sleep(0.5)
    for line in lines:
        line.close()
    assert api.get("book.pdf?count=1&hardest=2").status_code == 200


def test_a_dropped_upload_is_no_fault(address, api):
    """The `address` fixture fails if the server logs anything."""
    sent(address, "POST /api/solve {}Content-Length: 999\r\n\r\n#####").close()
    assert api.post("solve", content="#####\n#S E#\n#####").json()["steps"] == 1


def test_slow_uploads_hold_up_nobody_and_only_so_many_are_held(address, api):
    head = "POST /api/solve {{}}Content-Length: {}\r\n\r\n#"
    most = limits.HELD_BYTES // limits.BODY_BYTES
    lines = [sent(address, head.format(limits.BODY_BYTES)) for _ in range(most)]
    assert api.post("solve", content="#####\n#S E#\n#####").json()["steps"] == 1
    lines.append(sent(address, head.format(limits.BODY_BYTES)))
    assert lines[-1].recv(12) == b"HTTP/1.1 429"
    for line in lines:
        line.close()


def test_only_its_own_page_may_use_a_local_server(address, api):
    port = urlsplit(address).port
    for headers, status in [
        ({"Host": "evil.example"}, 403),
        ({"Host": f"localhost.evil.example:{port}"}, 403),
        ({"Origin": "https://evil.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}, 200),
        ({"Origin": address.rstrip("/")}, 200),
        ({"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}, 200),
    ]:
        assert api.get("choices", headers=headers).status_code == status, headers


def test_the_command_shown_suits_any_shell(api):
    assert (
        '--text "Ann\'s maze"' in api.get("board", params={"text": "Ann's maze"}).json()["command"]
    )
