"""Time relnotes beside git-cliff, git-changelog and commitizen, with a cold cache.

The peers must be on the PATH, or in the folder given as --peers. Histories are generated once, under --work.
"""

import argparse
import compileall
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import relnotes

PER_RELEASE = 150
FILES = 2000
AUTHORS = 300
TYPES = ["feat", "feat", "fix", "fix", "fix", "perf", "docs", "test", "chore", "ci", "refactor", None, None]
VERBS = ["add", "handle", "remove", "update", "support", "avoid", "speed up", "validate", "rename", "retry"]
NOUNS = "cache router parser queue socket schema token index batch worker stream cursor lease shard".split()  # noqa: SIM905


@dataclass
class Result:
    seconds: float
    mebibytes: float


def generate(folder: Path, commits: int) -> list[str]:
    """A squash-merged history, and its tags. Every second release has a first-time contributor."""
    releases = range(PER_RELEASE, commits + 1, PER_RELEASE)
    tags = {at: f"v{1 + place // 100}.{place % 100}.0" for place, at in enumerate(releases)}
    if not folder.exists():
        subprocess.run(["git", "init", "-q", "-b", "main", folder], check=True)
        stream = "".join(_commits(commits, tags)).encode()
        subprocess.run(["git", "fast-import", "--quiet"], input=stream, cwd=folder, check=True)
        for step in (["repack", "-adfq"], ["pack-refs", "--all"], ["reset", "-q", "--hard"]):
            subprocess.run(["git", *step], cwd=folder, check=True)
        subprocess.run(
            ["git", "remote", "add", "origin", "https://github.example/acme/big"], cwd=folder, check=True
        )
    return list(tags.values())


def _commits(count: int, tags: dict[int, str]):
    chance = random.Random(1)
    paths = [f"src/{NOUNS[n % len(NOUNS)]}/part{n % 9}/file{n}.py" for n in range(FILES)]
    for number in range(1, count + 1):
        person = f"new{number}" if number % (2 * PER_RELEASE) == 7 else f"dev{chance.randrange(AUTHORS)}"
        kind, words = chance.choice(TYPES), f"{chance.choice(VERBS)} the {' '.join(chance.sample(NOUNS, 3))}"
        title = f"{kind}({chance.choice(NOUNS)}): {words}" if kind else words.capitalize()
        message = f"{title} (#{number})\n\nThis changes how the {chance.choice(NOUNS)} behaves under load.\n"
        identity = f"{person} <{person}@example.com> {1_500_000_000 + number * 600} +0000"
        yield f"commit refs/heads/main\nmark :{number}\nauthor {identity}\ncommitter {identity}\n"
        yield f"data {len(message)}\n{message}"
        for path in paths if number == 1 else chance.sample(paths, chance.randint(1, 3)):
            content = f"{path} {number}\n"
            yield f"M 100644 inline {path}\ndata {len(content)}\n{content}"
        if number in tags:
            yield f"\nreset refs/tags/{tags[number]}\nfrom :{number}\n"
        yield "\n"


def measure(command: list[str], folder: Path, path: str) -> Result:
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as errors:
        environment = os.environ | {"PATH": path, "RELNOTES_CACHE_DIR": scratch, "XDG_CACHE_HOME": scratch}
        command = [part.format(scratch=scratch) for part in command]
        # A child starts with its parent's peak memory, so a small parent starts the command and reports.
        launcher = [sys.executable, "-S", "-c", _LAUNCHER, *command]
        done = subprocess.run(launcher, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=errors)
        if done.returncode:
            errors.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{errors.read().decode()[-2000:]}")
        return Result(*map(float, done.stdout.split()))


_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
silent = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silent), 0)
print(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(bool(status))
"""


def compare(
    title: str, commands: dict[str, list[str]], folder: Path, runs: int, path: str
) -> dict[str, Result]:
    """The tools take turns, so that a busy moment costs them alike."""
    samples = [
        {name: measure(command, folder, path) for name, command in commands.items()} for _ in range(runs)
    ]
    results = {
        name: Result(
            statistics.median(run[name].seconds for run in samples),
            max(run[name].mebibytes for run in samples),
        )
        for name in commands
    }
    print(f"\n{title}\n{'':15}{'seconds':>8}{'MiB':>6}  relnotes ÷ this")
    for name, result in results.items():
        ratio = results["relnotes"].seconds / result.seconds
        print(f"{name:15}{result.seconds:8.2f}{result.mebibytes:6.0f}  {ratio:.2f}", flush=True)
    return results


def one_release(previous: str, tag: str) -> dict[str, list[str]]:
    span = f"{previous}..{tag}"
    return {
        "relnotes": ["relnotes", "draft", tag, "--offline"],
        "commitizen": ["cz", "changelog", tag[1:], "--tag-format", "v$version", "--dry-run"],
        "git-changelog": ["git-changelog", "--convention", "conventional", "--filter-commits", span],
        "git-cliff": ["git-cliff", "--offline", span],
    }


def every_release(*peers: str) -> dict[str, list[str]]:
    commands = {
        "relnotes": ["relnotes", "changelog", "--all", "--offline", "--file", "{scratch}/CHANGELOG.md"],
        "git log": ["git", "log", "--no-renames", "--name-only"],
        "commitizen": ["cz", "changelog", "--file-name", "{scratch}/CHANGELOG.md"],
        "git-cliff": ["git-cliff", "--offline"],
    }
    return {name: commands[name] for name in ("relnotes", "git log", *peers)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, required=True, help="where the generated histories are kept")
    parser.add_argument("--jupyterlab", type=Path, help="a clone of jupyterlab/jupyterlab")
    parser.add_argument("--peers", type=Path, help="a folder with the peers' commands")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    folders = (Path(sys.executable).parent, arguments.peers, os.environ["PATH"])
    path = os.pathsep.join(str(folder) for folder in folders if folder)
    if missing := [
        name for name in ("relnotes", "cz", "git-changelog", "git-cliff") if not shutil.which(name, path=path)
    ]:
        parser.error(f"not found: {', '.join(missing)}")

    # As pip does for the peers; an editable install may never have been compiled.
    compileall.compile_dir(Path(relnotes.__file__).parent, quiet=1)
    small, large, runs = arguments.work / "10k", arguments.work / "100k", arguments.runs
    generate(small, 10_000)
    tags = generate(large, 100_000)
    print(f"{os.cpu_count()} cores, {time.strftime('%Y-%m-%d')}; medians of {runs} runs")
    compare("One release of 150 PRs, in 100,000 commits", one_release(*tags[-2:]), large, runs, path)
    # To know that someone is new takes the whole history, which no peer reads.
    compare("The same, with a first-time contributor", one_release(*tags[-3:-1]), large, runs, path)
    if arguments.jupyterlab:
        commands = one_release("v4.6.2", "v4.6.3")
        commands = {name: commands[name] for name in ("relnotes", "git-cliff")}
        compare("jupyterlab v4.6.3", commands, arguments.jupyterlab, runs, path)
    few = compare(
        "Every release, 10,000 commits", every_release("commitizen", "git-cliff"), small, runs, path
    )
    many = compare("Every release, 100,000 commits", every_release("commitizen"), large, min(runs, 3), path)
    print(
        f"\n100,000 commits take {many['relnotes'].seconds / few['relnotes'].seconds:.1f} times as long as 10,000"
    )


if __name__ == "__main__":
    main()
