"""Time relnotes beside git-cliff, git-changelog and commitizen, and an earlier relnotes.

The peers must be on the PATH, or in the folder given as --peers. Histories are generated once, under --work.
CPU time is that of a command and its children, and holds up better than the clock's on a busy machine.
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
from pathlib import Path
from typing import NamedTuple

import relnotes

PER_RELEASE = 150
FILES = 2000
AUTHORS = 300
TYPES = ["feat", "feat", "fix", "fix", "fix", "perf", "docs", "test", "chore", "ci", "refactor", None, None]
VERBS = ["add", "handle", "remove", "update", "support", "avoid", "speed up", "validate", "rename", "retry"]
NOUNS = "cache router parser queue socket schema token index batch worker stream cursor lease shard".split()  # noqa: SIM905


class Command(NamedTuple):
    line: list[str]
    after: list[str] | None = None
    """What was run once before it, to leave its cache. With none, the cache is empty."""


class Result(NamedTuple):
    seconds: float
    cpu: float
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
            content = f"def {Path(path).stem}(value):\n    return value + {number}\n"
            yield f"M 100644 inline {path}\ndata {len(content)}\n{content}"
        if number in tags:
            yield f"\nreset refs/tags/{tags[number]}\nfrom :{number}\n"
        yield "\n"


def measure(line: list[str], folder: Path, path: str, cache: Path) -> Result:
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as errors:
        environment = os.environ | {"PATH": path, "RELNOTES_CACHE_DIR": str(cache), "XDG_CACHE_HOME": scratch}
        line = [part.format(scratch=scratch) for part in line]
        # A child starts with its parent's peak memory, so a small parent starts the command and reports.
        launcher = [sys.executable, "-S", "-c", _LAUNCHER, *line]
        done = subprocess.run(launcher, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=errors)
        if done.returncode:
            errors.seek(0)
            sys.exit(f"{' '.join(line)} failed:\n{errors.read().decode()[-2000:]}")
        return Result(*map(float, done.stdout.split()))


_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
silent = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silent), 0)
peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak)
sys.exit(bool(status))
"""


def compare(
    title: str, commands: dict[str, Command], folder: Path, runs: int, path: str
) -> dict[str, Result]:
    """The tools take turns, so that a busy moment costs them alike. Every run gets its own copy of the cache."""
    samples: dict[str, list[Result]] = {name: [] for name in commands}
    with tempfile.TemporaryDirectory() as caches:
        for name, command in commands.items():
            Path(caches, name).mkdir()
            if command.after:
                measure(command.after, folder, path, Path(caches, name))
        for run in range(runs):
            for name, command in commands.items():
                cache = shutil.copytree(Path(caches, name), Path(caches, f"{name} {run}"))
                samples[name].append(measure(command.line, folder, path, cache))
    print(f"\n{title}\n{'':44}{'seconds':>8}{'CPU':>7}{'MiB':>6}")
    results = {}
    for name, taken in samples.items():
        seconds, cpu, mebibytes = zip(*taken, strict=True)
        results[name] = result = Result(statistics.median(seconds), statistics.median(cpu), max(mebibytes))
        print(f"{name:44}{result.seconds:8.2f}{result.cpu:7.2f}{result.mebibytes:6.0f}", flush=True)
    return results


def print_ratios(results: dict[str, Result], *ratios: tuple[str, str, float | None]) -> None:
    """Each is of two commands, with the most that it may be."""
    for name, other, bar in ratios:
        if name in results and other in results:
            seconds, cpu = (results[name][place] / results[other][place] for place in (0, 1))
            verdict = f"; at most {bar}: {'met' if seconds <= bar else 'MISSED'}" if bar else ""
            print(f"  {name} ÷ {other}: {seconds:.2f} (CPU {cpu:.2f}){verdict}", flush=True)


def draft(tag: str, *options: str, program: str = "relnotes") -> list[str]:
    return [program, "draft", tag, "--offline", *options]


def peers(previous: str, tag: str) -> dict[str, Command]:
    span = f"{previous}..{tag}"
    return {
        "commitizen": Command(["cz", "changelog", tag[1:], "--tag-format", "v$version", "--dry-run"]),
        "git-changelog": Command(["git-changelog", "--convention", "conventional", "--filter-commits", span]),
        "git-cliff": Command(["git-cliff", "--offline", span]),
    }


def one_release(folder: Path, tags: list[str], earlier: str | None, runs: int, path: str) -> None:
    previous, tag = tags[-2:]
    commands = {
        "--no-api": Command(draft(tag, "--no-api")),
        "--no-api, warm": Command(draft(tag, "--no-api"), after=draft(tag, "--no-api")),
        "code read, warm": Command(draft(tag), after=draft(tag)),
        **({"earlier relnotes": Command(draft(tag, program=earlier))} if earlier else {}),
        **peers(previous, tag),
    }
    print_ratios(
        compare("One release of 150 PRs, in 100,000 commits", commands, folder, runs, path),
        ("--no-api", "commitizen", 1.0),
        ("--no-api", "earlier relnotes", 1.1),
        ("earlier relnotes", "commitizen", None),
        ("--no-api, warm", "commitizen", 1.0),
        ("--no-api, warm", "git-changelog", None),
        ("code read, warm", "--no-api, warm", 1.3),
    )


def with_a_newcomer(folder: Path, tags: list[str], runs: int, path: str) -> None:
    """To know that someone is new takes the whole history, which no peer reads."""
    older, previous, tag, later = tags[-4:]
    line = draft(tag, "--no-api")
    commands = {
        "cold": Command(line),
        "after the same draft": Command(line, after=line),
        "after an older release's": Command(line, after=draft(older, "--no-api")),
        "after a later one's, with no newcomer": Command(line, after=draft(later, "--no-api")),
        "git's bare walk": Command(["git", "rev-list", "--format=%an %ae", previous]),
        "commitizen": peers(previous, tag)["commitizen"],
    }
    print_ratios(
        compare("The same, with a first-time contributor", commands, folder, runs, path),
        *((name, "commitizen", 1.3 if each.after else None) for name, each in list(commands.items())[:-1]),
    )


def every_release(folder: Path, size: str, earlier: str | None, runs: int, path: str) -> Result:
    output = "{scratch}/CHANGELOG.md"
    arguments = ["changelog", "--all", "--offline", "--file", output]
    commands = {
        "changelog --all": Command(["relnotes", *arguments]),
        **({"earlier relnotes": Command([earlier, *arguments])} if earlier else {}),
        "git log": Command(["git", "log", "--no-renames", "--name-only"]),
        "commitizen": Command(["cz", "changelog", "--file-name", output]),
    }
    results = compare(f"Every release, {size} commits", commands, folder, runs, path)
    print_ratios(results, ("changelog --all", "git log", 4.0), ("earlier relnotes", "git log", None))
    return results["changelog --all"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, required=True, help="where the generated histories are kept")
    parser.add_argument("--jupyterlab", type=Path, help="a clone of jupyterlab/jupyterlab")
    parser.add_argument("--peers", type=Path, help="a folder with the peers' commands")
    parser.add_argument("--earlier", metavar="PROGRAM", help="an earlier relnotes, to compare with")
    parser.add_argument("--growth", action="store_true", help="also `changelog --all` on 100,000 commits")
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
    print("A cache is empty, unless the row says what ran before.")
    one_release(large, tags, arguments.earlier, runs, path)
    with_a_newcomer(large, tags, runs, path)
    if arguments.jupyterlab:
        commands = {"relnotes": Command(draft("v4.6.3")), "git-cliff": peers("v4.6.2", "v4.6.3")["git-cliff"]}
        results = compare("jupyterlab v4.6.3", commands, arguments.jupyterlab, runs, path)
        print_ratios(results, ("relnotes", "git-cliff", 1.0))
    few = every_release(small, "10,000", arguments.earlier, runs, path)
    if arguments.growth:
        many = every_release(large, "100,000", None, min(runs, 3), path)
        print_ratios({"100,000 commits": many, "10,000": few}, ("100,000 commits", "10,000", 12.0))


if __name__ == "__main__":
    main()
