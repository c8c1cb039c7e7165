import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2,
    reason="work is forked only on Linux, with two cores",
)
PRELUDE = """\
import os, time
from relnotes import InputError
from relnotes.outputs.changelog.parallel import map_in_processes
"""


def python(program):
    # Reading the output to its end waits for every worker too.
    return subprocess.run(
        [sys.executable, "-c", PRELUDE + program], capture_output=True, text=True, timeout=120
    )


def test_a_workers_error_keeps_its_place():
    done = python(
        "def fail(n): raise InputError('bad', file='f.yaml', line=n)\nmap_in_processes(fail, [3, 4], most=2)"
    )
    assert done.stderr.endswith("InputError: f.yaml:3: bad\n")


def test_workers_end_when_their_parent_is_killed():
    assert (
        python("map_in_processes(lambda n: n and os.kill(os.getppid(), 9), [0, 1], most=2)").returncode == -9
    )
