"""The viewer, as a user runs it, in headless Chromium. TOUCHLINE_SCREENSHOTS names a folder."""

import contextlib
import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from touchline.analysis.sources import read_log
from touchline.cli.app import run

QUIET = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 120_000  # ms: a busy machine may be compiling

expect.set_options(timeout=PATIENCE)


@contextlib.contextmanager
def touchline(*arguments):
    command = [sys.executable, "-m", "touchline", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    environment = os.environ | {"BROWSER": "true"}
    with subprocess.Popen(command, env=environment, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def address_of(process):
    return next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line)))


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if program is None:
        pytest.skip("no chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser):
    """Its `trouble` collects errors in the console, and requests to other machines."""
    page, trouble = browser.new_page(viewport={"width": 1024, "height": 576}), []
    page.set_default_timeout(PATIENCE)
    page.on("console", lambda said: said.type == "error" and trouble.append(said.text))
    page.on("pageerror", trouble.append)
    page.on("request", lambda it: it.url.startswith("http://127.0.0.1:") or trouble.append(it.url))
    page.trouble = trouble
    yield page
    page.close()


def finish(page, name):
    """Leave the page before its server goes."""
    if folder := os.environ.get("TOUCHLINE_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))
    page.goto("about:blank")
    assert page.trouble == []


def open_paused(page, process):
    page.goto(address_of(process))
    page.wait_for_selector("body[data-state=ready]")
    press(page, "ArrowLeft", "Home")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_log_plays_steps_and_seeks(page, played, tmp_path):
    folder, result = played
    text = (folder / "match.rcg").read_text().replace(" Left Right ", " <img/src=x> Right ")
    (tmp_path / "odd.rcg").write_text(text)
    log, cycle = read_log(folder), page.locator("#cycle")
    with touchline("watch", tmp_path / "odd.rcg") as viewer:
        open_paused(page, viewer)
        expect(page.locator("#left-name")).to_have_text("<img/src=x>")
        press(page, "ArrowRight", "Shift+ArrowRight", "ArrowLeft")
        expect(cycle).to_have_text(str(log.time[50]))
        goal = int(log.goals.any(axis=1).argmax())
        page.locator("#seek").fill(str(goal))
        expect(page.locator("#banner")).to_contain_text("Goal")
        press(page, "Home", "g")
        expect(cycle).to_have_text(str(log.time[goal - 40]))
        press(page, "End", "Shift+ArrowLeft", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", " ")
        expect(page.locator("#speed")).to_have_value("16")
        expect(page.locator("#banner")).to_have_text("Full time")
        expect(page.locator("#score")).to_have_text("{} : {}".format(*result["goals"]))
        press(page, "]")
        expect(page.locator("#player-hint")).to_have_text("No recording holds his beliefs.")
        finish(page, "log")
        viewer.send_signal(signal.SIGINT)
        assert (viewer.communicate()[1], viewer.returncode) == ("", 0)


def test_a_recording_shows_beliefs_options_and_learning(page, played, tmp_path):
    folder, result = played
    with touchline("watch", shutil.copy(folder / "match.recording", tmp_path)) as viewer:
        open_paused(page, viewer)
        press(page, "End")
        expect(page.locator("#q-updates")).to_have_text(str(result["q_updates"]))
        expect(page.locator("#swaps")).to_have_text(str(result["generation_swaps"]))
        press(page, "Home", "[")  # the right team's centre forward, who kicks off the second half
        expect(page.locator("#legend")).to_be_visible()
        press(page, "d")
        expect(page.locator("#options tr.chosen")).to_have_count(1)
        error = page.locator("dt:has-text('own place') + dd").inner_text()
        assert float(error.split()[0]) < 0.5
        finish(page, "recording")


def test_a_cut_log_plays_up_to_the_cut_and_on_if_it_grows(page, played, tmp_path):
    text = (played[0] / "match.rcg").read_text()
    cut = text.index("(show 31 ") + 500
    (tmp_path / "cut.rcg").write_text(text[:cut])
    with touchline("watch", tmp_path) as viewer:
        open_paused(page, viewer)
        press(page, "End")
        expect(page.locator("#cycle")).to_have_text("30")
        expect(page.locator("#notice")).to_contain_text("cut short")
        with (tmp_path / "cut.rcg").open("a") as log:
            log.write(text[cut : text.index("(show 36 ")])
        expect(page.locator("#seek")).to_have_attribute("max", "34")
        press(page, "End")
        expect(page.locator("#cycle")).to_have_text("35")
        finish(page, "cut")


def test_an_embedded_match_is_watched_live_and_waits_for_no_browser(page, tmp_path):
    arguments = "--half-time=10", "--no-learn", "--json", "--out", tmp_path
    with touchline("match", "--watch", *arguments) as match, socket.socket() as stalled:
        url = address_of(match)
        stalled.connect(("127.0.0.1", urlsplit(url).port))
        stalled.sendall(b"GET /frames/0 HTTP/1.1\r\nHost: localhost\r\n\r\n" * 50)
        page.goto(url)
        result = json.loads(match.stdout.readline())
        page.wait_for_selector("body[data-state=ready]")
        press(page, "End", "Shift+ArrowLeft", "]")
        expect(page.locator("#legend")).to_be_visible()
        press(page, "End")
        expect(page.locator("#cycle")).to_have_text(str(result["cycles"]))
        finish(page, "embedded")
        match.send_signal(signal.SIGINT)
        assert match.wait(PATIENCE / 1000) == 0


def test_a_server_is_watched_live_and_kicked_off(page, tmp_path):
    with contextlib.ExitStack() as stack:
        holders = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(3)]
        ports = [each.bind(("127.0.0.1", 0)) or each.getsockname()[1] for each in holders]
    names = "port", "coach_port", "olcoach_port"
    options = [f"server::{name}={port}" for name, port in zip(names, ports)]
    with (
        touchline("watch", "--host", "127.0.0.1", "--port", ports[0]) as viewer,
        touchline("serve", "--out", tmp_path, *options),
        socket.socket(type=socket.SOCK_DGRAM) as player,
    ):
        page.goto(address_of(viewer))
        expect(page.locator("#kick-off")).to_be_visible()
        player.sendto(b"(init Visitors (version 19))\0", ("127.0.0.1", ports[0]))
        expect(page.locator("#left-name")).to_have_text("Visitors")
        page.click("#kick-off")
        expect(page.locator("#cycle")).not_to_have_text("0")
        expect(page.locator("#live")).to_have_class("on")
        finish(page, "server")


def test_only_its_own_files_are_served_and_only_to_its_own_page(played):
    with touchline("watch", played[0]) as viewer:
        own = urlsplit(address_of(viewer)).netloc

        def status(path, method="GET", **headers):
            with contextlib.closing(http.client.HTTPConnection(own)) as connection:
                named = {name.replace("_", "-"): value for name, value in headers.items()}
                connection.request(method, path, headers=named)
                return connection.getresponse().status

        assert {status(path) for path in ("/", "/viewer.js", "/frames/0", "/report")} == {200}
        assert status("/", Host="localhost:9", Origin="http://localhost:9") == 200
        elsewhere = "/../web.py", "/%2e%2e%2fweb.py", "/match.rcg", "/beliefs/22"
        assert {status(path) for path in elsewhere} == {404}
        assert status("/frames/0", Host="example.org") == 403
        assert status("/frames/0", Origin="http://example.org") == 403
        assert status("/viewer.js", Sec_Fetch_Site="cross-site") == 403
        assert status("/kick-off", "POST", Origin="null") == 403


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [([], "no match in runs/"), (["nowhere"], "No such file"), (["."], "no game logs")],
)
def test_watch_refuses_in_one_line(arguments, complaint, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(["watch", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line
