"""An invented release to edit, the editor as its own process, and Chromium."""

import shutil
import subprocess
import sys
from contextlib import contextmanager

from relnotes.editor.editor import Choices, Editor
from relnotes.editor.requests import AnyEdit
from relnotes.project.project import Project
from tests.support.repo import ALICE, BOB, CAROL, Repo

FILE = ".relnotes/releases/v1.1.0.yaml"
LEDGER = ".relnotes/known-issues.yaml"
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

_USERS = "### Does this PR introduce any user-facing change?\n\n"
CHANGES = {
    11: (
        "feat(router): route requests by cache affinity",
        "A request now goes to the worker that holds its prefix.",
    ),
    12: ("feat(planner): scale workers from the queue's depth", ""),
    13: ("feat(cli): add a status command", ""),
    14: ("fix(router): close leaked sockets", "Under load, a cancelled stream left its socket open."),
    15: ("fix(fabric): unblock a stalled cache transfer", ""),
    16: ("fix(planner): count idle workers once", ""),
    17: ("perf(cache): reuse pinned buffers", ""),
    18: ("feat(config)!: rename retries to attempts", ""),
    19: (
        "fix(cache): disable compression by default",
        f"Compression cost more than it saved on fast links.\n\n{_USERS}Yes, transfers between zones are larger.",
    ),
    20: ("fix(cli): remove the --legacy flag", ""),
    21: ("Smoother warm starts", ""),
}


def build_release(path) -> Repo:
    """v1.1.0 has the changes above, and #22, which moves a pin."""
    repo = Repo(path)
    repo.commit("Start", {"requirements.txt": "ferry==1.3.0\n"}, tag="v1.0.0")
    for number, (title, body) in CHANGES.items():
        area = title.partition("(")[2].partition(")")[0] or "core"
        files = {f"src/{area}/part_{number}.rs": f"// {number}\n"}
        repo.commit(f"{title} (#{number})\n\n{body}", files, author=(ALICE, BOB, CAROL)[number % 3])
    repo.commit("build: move to ferry 1.3.2 (#22)", {"requirements.txt": "ferry==1.3.2\n"})
    return repo


@contextmanager
def running_editor(folder, *arguments):
    """The process, with its `address`."""
    command = [sys.executable, "-m", "relnotes", "edit", *arguments, "-C", str(folder), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.address = process.stdout.readline().strip()
            assert process.address, "the editor did not start"
            yield process
        finally:
            process.kill()


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


class Desk:
    def __init__(self, repo, **choices):
        self.repo = repo
        self.editor = Editor(
            lambda: Project(repo.path, offline=True), Choices(version="v1.1.0", api=False, **choices)
        )
        self.session = self.editor.session(None)
        self.answer()

    def answer(self, **options):
        while (answer := self.session.state(**options))["status"] == "loading":
            pass
        return answer

    @property
    def state(self):
        answer = self.answer()
        assert answer["status"] == "ready", answer
        return answer["release"]

    def do(self, op, **fields):
        return self.session.edit(AnyEdit.model_validate({"op": op, **fields}).root)

    def entry(self, number):
        return next(e for e in self.state["entries"] if str(number) in e["ids"] and e["kind"] != "headline")

    def section(self, title):
        return [e for e in self.state["entries"] if e["section"] == title]

    def order(self, title):
        return [",".join(entry["ids"]) for entry in self.section(title)]

    def reword(self, number, text):
        entry = self.entry(number)
        return self.do("bullets", old=[entry["key"]], new=[{"text": text, "ids": entry["ids"]}])

    def move(self, entry, section, before):
        kept = {key: entry[key] for key in ("text", "area", "ids")}
        self.do("bullets", old=[entry["key"]], new=[kept], section=section, before=before)

    def text(self, name=FILE):
        return (self.repo.path / name).read_bytes().decode()
