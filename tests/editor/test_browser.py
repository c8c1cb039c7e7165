"""A release manager's jobs, in headless Chromium. They are skipped without it, except under `.ci/run`."""

import json
import os
import re
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec

import pytest

from tests.support.editor import FILE, LEDGER, chromium, find_chromium, running_editor

if not os.environ.get("REQUIRE_BROWSER") and not (find_spec("playwright") and find_chromium()):
    pytest.skip('needs Chromium, and pip install ".[browser]"', allow_module_level=True)

from playwright.sync_api import expect

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_editor(browser, kestrel):
    """Gives a page. No script may fail on it, and it may ask no other server for anything."""
    faults = []
    with ExitStack() as stack:

        def start(*arguments, **options):
            editor = stack.enter_context(
                running_editor(kestrel.path, "v1.1.0", *(arguments or ["--offline"]))
            )
            context = stack.enter_context(browser.new_context(**options))
            context.set_default_timeout(PATIENCE_MS)
            context.on("weberror", lambda error: faults.append(error.error))
            context.on("request", lambda sent: sent.url.startswith(editor.address) or faults.append(sent.url))
            page = context.new_page()
            page.editor = editor
            page.goto(editor.address)
            page.wait_for_selector("#paper h1", state="attached")
            return page

        yield start
    assert faults == []


@pytest.fixture
def page(open_editor):
    return open_editor()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def settle(page):
    expect(page.locator("#saving")).to_contain_text("Saved")


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def bullet(page, text):
    return page.locator("#paper .entry", has_text=text)


def row(page, number):
    return page.locator("#list .row", has_text=f"#{number} ").first


def expect_rows(page, *numbers):
    expect(page.locator("#list .number")).to_have_text([f"#{number}" for number in numbers])


def expect_section(page, title, *citations):
    items = page.locator(f'#paper .entry[data-section="{title}"]')
    expect(items).to_have_text([re.compile(f"{each}\\b") for each in citations])


def saved(repo, name=FILE):
    return (repo.path / name).read_text("utf-8")


def test_finding_and_reading_a_change(kestrel, open_editor):
    kestrel.revert(kestrel.sha("HEAD~5"), 'Revert "perf(cache): reuse pinned buffers (#17)" (#23)')
    page = open_editor()
    press(page, "2")
    search = page.get_by_label("Search changes")
    for query, numbers in {
        "#14": [14],
        "STATUS command": [13],
        "cancelled stream": [14],
        "src/planner": [16, 12],
        "@carol path:router": [14, 11],
    }.items():
        search.fill(query)
        expect_rows(page, *numbers)
    for text in ("left its socket open", "src/router/part_14.rs", "Why here", "Bug Fixes"):
        expect(page.locator("#detail")).to_contain_text(text)
    search.fill("no such words")
    click(page, "Clear the search and filters")
    click(page, "Show important first")
    expect(page.locator("#list .number").first).to_have_text("#18")
    click(page, "Show newest first")
    page.get_by_label("Section", exact=True).select_option("Features")
    expect_rows(page, 13, 12, 11)
    click(page, "Clear filters")
    page.get_by_role("button", name="Affects users").click()
    expect_rows(page, 19, 18)
    click(page, "Clear filters")
    page.get_by_label("Status").select_option("reverted")
    row(page, 17).click()
    expect(page.locator("#detail dl")).to_contain_text(re.compile("History.*#23"))
    assert kestrel.git("status", "--porcelain") == ""

    kestrel.commit("fix: one more (#30)", {"more.txt": "1"})
    page.reload()
    page.get_by_role("tab", name="Changes").click()
    page.get_by_role("button", name="New since I last looked").click()
    expect_rows(page, 30)


def test_triage_by_keyboard(page, kestrel):
    press(page, "/")
    page.keyboard.type("#20")
    press(page, "Enter", "a")
    expect_section(page, "Breaking Changes", "#18", "#20")
    click(page, "Clear the search and filters")
    press(page, "1", "Control+a", "d")
    expect(page.get_by_text("Nothing to review")).to_be_visible()
    expect(page.get_by_role("tab", name="Review 0")).to_be_visible()
    press(page, "2", "j", "c")
    page.keyboard.type("perf")
    press(page, "Enter")
    expect_section(page, "Performance", "#17", "#21")
    press(page, "j", "u")
    page.keyboard.type("Drop `--legacy`.")
    press(page, "Escape")
    expect(page.locator("dialog")).to_contain_text("not saved yet")
    press(page, "Control+Enter")
    expect(bullet(page, "#20")).to_contain_text("Drop --legacy.")
    expect(page.locator("dialog")).to_have_count(0)
    press(page, "End", "Shift+ArrowUp", "h")
    expect_section(page, "Features", "#13")
    release = kestrel.draft("v1.1.0")
    assert [change.id for change in release.changes if change.status == "hidden"] == ["11", "12"]
    assert release.review == ()

    bullet(page, "#18").click()
    page.get_by_label("Upgrade note", exact=True).fill("Rename the key.")
    press(page, "Enter")
    expect(bullet(page, "#18")).to_contain_text("Rename the key.")
    press(page, "e")
    page.get_by_label("Bold lead-in").fill("Settings")
    click(page, "Save")
    expect(bullet(page, "#18")).to_contain_text(re.compile("Settings: .*Rename the key", re.DOTALL))


def test_a_line_misread_from_the_code_is_removed(kestrel, open_editor):
    files = {"pyproject.toml": '[project]\nname = "kestrel"\n', "kestrel/__init__.py": "def fly(): ...\n"}
    kestrel.commit("Add a package", files, tag="v1.0.1")
    kestrel.commit("fix: tidy up (#30)\n\nSigned-off-by: Ada", {"kestrel/__init__.py": "def glide(): ...\n"})
    page = open_editor()
    expect(page.locator("#detail")).to_contain_text("It has no description.")
    bullet(page, "kestrel.fly").click(position={"x": 60, "y": 8})
    press(page, "Delete")
    expect_section(page, "Breaking Changes")
    assert saved(kestrel) == "changes:\n  30:\n    breaking: false\n"


def test_writing_by_keyboard_and_undoing_it_all(page, kestrel):
    press(page, "g", "Enter", "Control+a")
    page.keyboard.type("A calmer release.")
    press(page, "Enter")
    expect(page.get_by_role("group", name="Summary: a person's words")).to_have_text("A calmer release.")
    press(page, "j", "j", "Alt+ArrowDown", "Alt+ArrowDown")
    expect_section(page, "Features", "#12", "#13", "#11")
    press(page, "k", "m")
    expect_section(page, "Features", "#12", "#13, #11")
    press(page, "s")
    expect_section(page, "Features", "#12", "#13", "#11")
    press(page, "v")
    page.keyboard.type("Tooling")
    press(page, "Enter")
    expect_section(page, "Tooling", "#13")
    press(page, "l", "Control+a")
    page.keyboard.type("See it all at a glance.")
    press(page, "Enter")
    expect_section(page, "Headlines", r"glance\. \(#13")
    notes = kestrel.notes("v1.1.0")
    assert "A calmer release." in notes
    assert "### Tooling" in notes
    text = saved(kestrel)

    press(page, *["Control+z"] * 7)
    expect(page.locator("#undo")).to_be_disabled()
    settle(page)
    assert kestrel.git("status", "--porcelain") == ""
    press(page, *["Control+Shift+z"] * 7)
    expect_section(page, "Headlines", "#13")
    assert saved(kestrel) == text


def test_dragging_dropping_and_a_blank_page(open_editor):
    page = open_editor(viewport={"width": 1400, "height": 1300})
    press(page, "2")
    bullet(page, "#13").drag_to(bullet(page, "#14"), target_position={"x": 90, "y": 2})
    expect_section(page, "Bug Fixes", "#13", "#14", "#15", "#16", "#19", "#20")
    row(page, 20).drag_to(bullet(page, "#15"))
    expect_section(page, "Bug Fixes", "#13", "#14", "#15, #20", "#16", "#19")
    click(page, "Drop Bug Fixes")
    expect_section(page, "Bug Fixes")
    click(page, "Blank page")
    expect_section(page, "Features")
    page.get_by_role("button", name="Not cited yet").click()
    for number in (19, 16):
        row(page, number).locator(".box").click()
    press(page, "n")
    expect_section(page, "Bug Fixes", "#19, #16")
    expect(row(page, 19)).to_have_count(0)
    row(page, 20).click()
    press(page, "t")
    page.keyboard.type("idle")
    press(page, "Enter")
    expect_section(page, "Bug Fixes", "#19, #16, #20")
    click(page, "Bring back the draft")
    expect_section(page, "Features", "#11", "#12")


def test_pins_issues_the_range_and_finishing(kestrel, open_editor):
    page = open_editor(permissions=["clipboard-read", "clipboard-write"])
    paper = page.locator("#paper")
    press(page, "3")
    click(page, "Edit ferry")
    page.get_by_label("Note", exact=True).fill("needs a restart")
    page.get_by_label("Correct the new version").fill("1.3.3")
    click(page, "Save")
    expect(paper.locator("table")).to_contain_text(re.compile(r"1\.3\.3.*needs a restart", re.DOTALL))
    click(page, "Hide ferry")
    expect(paper.locator("table")).to_have_count(0)

    page.get_by_role("tab", name="Known issues").click()
    click(page, "Add a known issue")
    page.get_by_label("Title").fill("Slow first start")
    page.get_by_label("First release affected", exact=True).fill("v1.0.0")
    click(page, "Save")
    expect(paper).to_contain_text("Slow first start")
    click(page, "Close Slow first start")
    page.get_by_label("Fixed by pull requests").fill("#21")
    click(page, "Close the issue")
    expect(paper).to_contain_text("Fixed in this release")
    assert "fixed_by: [21]" in saved(kestrel, LEDGER)

    click(page, "Finish")
    expect(page.get_by_label(f"Diff of {FILE}")).to_contain_text("+    note: needs a restart")
    expect(page.locator("dialog")).to_contain_text("relnotes publish v1.1.0")
    click(page, "Copy the Markdown")
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == kestrel.notes("v1.1.0")
    press(page, "Escape")

    page.locator("#range").click()
    page.get_by_label("Baseline", exact=True).fill("HEAD~2")
    click(page, "Apply")
    expect(page.get_by_role("tab", name="Changes 2")).to_be_visible()
    assert "from: HEAD~2" in saved(kestrel)
    page.locator("#range").click()
    page.get_by_label("Version", exact=True).fill("v1.0.0")
    click(page, "Apply")
    expect(paper.locator("h1")).to_contain_text("v1.0.0")


def test_conflicts_a_broken_file_and_a_stopped_server(page, kestrel):
    other = page.context.new_page()
    other.goto(page.url)
    for tab, text in ((page, "Mine."), (other, "Theirs.")):
        bullet(tab, "#14").click()
        tab.get_by_label("Bullet", exact=True).fill(text)
    press(other, "Enter")
    settle(other)
    press(page, "Enter")
    expect(page.locator(".trouble")).to_contain_text("Theirs.")
    assert "Mine." not in saved(kestrel)
    click(page, "Save mine instead")
    expect(bullet(other, "#14")).to_contain_text("Mine.")

    bullet(page, "#15").click()
    typed = page.get_by_label("Bullet", exact=True)
    typed.fill("Not saved yet.")
    good = saved(kestrel)
    kestrel.write({FILE: f"sumary: By hand.\n{good}"})
    expect(page.locator(".banner")).to_contain_text(f"{FILE}, line 1")
    kestrel.write({FILE: f"summary: By hand.\n{good}"})
    expect(bullet(page, "By hand.")).to_be_visible()
    expect(page.locator(".banner")).to_have_count(0)

    page.editor.kill()
    expect(page.locator(".banner")).to_contain_text("The editor has stopped")
    press(page, "Enter")
    expect(page.locator(".trouble")).to_contain_text("Not saved")
    expect(typed).to_have_value("Not saved yet.")


def test_markup_stays_text_and_a_narrow_dark_window_works(kestrel, open_editor):
    markup = '<img src="x.png" onerror="document.title=1"> <b>bold</b>'
    body = f"{markup}\n\n![chart](http://127.0.0.1:9/chart.png) [link](javascript:void(0))"
    kestrel.commit(f"fix: escape {markup} (#30)\n\n{body}", {"more.txt": "1"})
    page = open_editor(viewport={"width": 400, "height": 800}, color_scheme="dark")
    press(page, "2")
    expect(page.locator("#detail .description")).to_contain_text(markup)
    expect(row(page, 30)).to_contain_text(markup)
    expect(page.locator("#paper")).to_be_hidden()
    press(page, "g")
    expect(bullet(page, "#30")).to_be_visible()
    expect(page.locator("main :is(img, b, a[href^=javascript])")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 400
    background = "getComputedStyle(document.body).backgroundColor"
    dark = page.evaluate(background)
    click(page, "Switch between light and dark")
    assert page.evaluate(background) != dark


def test_a_models_wording_is_offered_and_checked(kestrel, open_editor):
    replies = ["Make sockets 40% faster", "Fix sockets that stayed open under load"]

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": replies.pop(0)}}]}).encode())

    with HTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        # The repository has no remote, so nothing else is asked.
        page = open_editor("--llm-url", f"http://127.0.0.1:{server.server_port}/v1", "--llm-model", "fake")
        bullet(page, "#14").click()
        click(page, "Suggest wording")
        expect(page.locator(".toast")).to_contain_text("refused")
        click(page, "Suggest wording")
        click(page, "Use this wording")
        server.shutdown()
    assert not (kestrel.path / FILE).exists()
    click(page, "Save")
    expect(page.get_by_role("group", name="worded by a model")).to_contain_text("stayed open")
