"""Build the history of Kestrel, an invented inference server, to try relnotes on.

    python examples/release_train.py kestrel
    relnotes draft v1.3.1 -C kestrel

It has two release lines, with backports, a revert and moving pins. `--no-config` leaves out the
`.relnotes/` folder, which is otherwise copied from `release-train/` beside this script.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

ADA = ("Ada Example", "ada-example@users.noreply.github.com")
BEN = ("Ben Example", "ben-example@users.noreply.github.com")
CY = ("Cy Example", "cy-example@users.noreply.github.com")
BOT = ("backport[bot]", "backport[bot]@users.noreply.github.com")

CONTEXT = """\
platform:
  fabric_installer: "{fabric}"
swiftserve:
  cuda12.9:
    image_tag: v{swiftserve}-cu129
  cuda13.0:
    image_tag: v{swiftserve}-cu130
tensorlite:
  cuda13.1:
    image_tag: v2.1.0rc4-cu131
"""
PYPROJECT = """\
[project]
name = "kestrel"
version = "{version}"
requires-python = ">=3.11"
dependencies = ["ferry=={ferry}", "tinyhttp>=2.4"]
"""


class Train:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.clock = 1_772_000_000
        folder.mkdir(parents=True)
        self.git("init", "-q", "-b", "main")
        self.git("remote", "add", "origin", "https://github.example/acme/kestrel.git")

    def git(self, *args: str, author: tuple[str, str] = ADA) -> str:
        identity = {"NAME": author[0], "EMAIL": author[1], "DATE": f"{self.clock} +0000"}
        env = {
            f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in identity.items()
        }
        env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        return subprocess.check_output(
            ["git", *args], cwd=self.folder, env=os.environ | env, text=True
        ).strip()

    def commit(self, message: str, files: dict[str, str], author: tuple[str, str] = ADA) -> str:
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(text.encode())
        self.clock += 86_400
        self.git("add", "-A")
        self.git("commit", "-q", "-m", message, author=author)
        return self.git("rev-parse", "HEAD")

    def change(self, message: str, file: str, author: tuple[str, str] = ADA) -> str:
        return self.commit(message, {file: f"# {message}\n"}, author)

    def apply(self, verb: str, sha: str, message: str, author: tuple[str, str] = BOT) -> None:
        self.git(verb, "--no-commit", sha)
        self.commit(message, {}, author)

    def release(self, version: str, ferry: str) -> None:
        self.commit(
            f"chore: bump version to {version}",
            {"pyproject.toml": PYPROJECT.format(version=version, ferry=ferry)},
        )
        self.git("tag", f"v{version}")


def context(fabric: str, swiftserve: str) -> dict[str, str]:
    return {
        "container/context.yaml": CONTEXT.format(fabric=fabric, swiftserve=swiftserve),
        "runners/launch.sh": f"exec run-image swiftserve_v{swiftserve}-cu130.sqsh\n",
    }


def build(folder: Path, *, with_config: bool = True) -> None:
    train = Train(folder)
    train.commit(
        "feat: serve a model over HTTP (#1)", {"kestrel/server.py": "", **context("1.47.0", "0.5.14")}
    )
    train.release("1.2.0", ferry="1.3.0")
    train.change("feat(router): route by cache overlap (#11)", "kestrel/router/overlap.py", BEN)
    train.change("feat: disaggregated serving over the fabric (#12)", "kestrel/fabric/transfer.py")
    train.release("1.3.0", ferry="1.3.0")
    train.git("branch", "release/1.3")

    train.change("feat(api): stream tool calls (#20)", "kestrel/api/tools.py", CY)
    stall = train.change("fix(fabric): unblock a stalled cache transfer (#21)", "kestrel/fabric/transfer.py")
    sockets = train.change("fix(router): close leaked sockets (#22)", "kestrel/router/pool.py", BEN)
    drafts = train.change("feat: speculative decoding (#23)", "kestrel/speculate.py", BEN)
    train.apply("revert", drafts, 'Revert "feat: speculative decoding (#23)" (#24)', ADA)
    train.change("perf(sampler): fuse top-k and top-p (#25)", "kestrel/sampler.py")
    train.change("feat(api)!: drop the /v0 endpoints (#26)", "kestrel/api/routes.py")
    train.change("Explain how to size the cache (#27)", "docs/cache.md", CY)
    train.commit("build: update Swiftserve to 0.6.1 (#28)", context("1.47.0", "0.6.1"))
    fabric = train.commit("build: move to Fabric Installer 1.49.0 (#29)", context("1.49.0", "0.6.1"))
    ferry = train.commit(
        "build: install the released ferry 1.3.2 wheel (#30)",
        {"pyproject.toml": PYPROJECT.format(version="1.3.0", ferry="1.3.2")},
    )

    train.git("checkout", "-q", "release/1.3")
    train.apply("cherry-pick", stall, "fix(fabric): unblock a stalled cache transfer (#21) (#40)")
    train.apply(
        "cherry-pick",
        sockets,
        "Backport PR #22 on branch release/1.3 (fix(router): close leaked sockets) (#41)",
    )
    train.commit(
        f"[release/1.3] build: move to Fabric Installer 1.49.0 (#42)\n\n(cherry picked from commit {fabric})",
        context("1.49.0", "0.5.14"),
    )
    train.apply("cherry-pick", ferry, "[release/1.3] build: install the released ferry 1.3.2 wheel (#43)")
    train.release("1.3.1", ferry="1.3.2")

    train.git("checkout", "-q", "main")
    train.release("1.4.0", ferry="1.3.2")
    train.git("branch", "release/1.4")
    cold = train.change(
        "fix(fabric): wait for the peer on a cold start (#50)", "kestrel/fabric/handshake.py", BEN
    )
    train.change("fix(api): reject an empty prompt (#51)", "kestrel/api/validate.py", CY)
    for line, patch, number in (("1.3", 2, 52), ("1.4", 1, 53)):
        train.git("checkout", "-q", f"release/{line}")
        train.apply("cherry-pick", cold, f"fix(fabric): wait for the peer on a cold start (#50) (#{number})")
        train.release(f"{line}.{patch}", ferry="1.3.2")

    train.git("checkout", "-q", "main")
    config = Path(__file__).with_name("release-train")
    files = {
        f".relnotes/{p.relative_to(config).as_posix()}": p.read_text("utf-8") for p in config.rglob("*.yaml")
    }
    if with_config:
        train.commit("chore: keep release notes settings on main (#54)", files)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="where to build it")
    parser.add_argument("--no-config", action="store_true")
    arguments = parser.parse_args()
    if not arguments.folder.exists():
        build(arguments.folder, with_config=not arguments.no_config)
    elif not (arguments.folder / "kestrel/server.py").exists():
        parser.error(f"{arguments.folder} already exists, and is not this example")
    else:
        print(f"{arguments.folder} is built already, and is left as it is.", file=sys.stderr)
