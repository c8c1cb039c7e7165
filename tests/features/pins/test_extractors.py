import pytest

from relnotes.errors import InputError
from relnotes.features.pins.discovery import Discovery
from relnotes.features.pins.documents import load_json_document, load_toml_document
from relnotes.features.pins.extractors import yaml_images
from relnotes.features.pins.paths import format_of
from relnotes.features.pins.settings import PinDiscovery
from relnotes.features.pins.versions import direction

DIGEST = "sha256:" + "ab" * 32


def read(path, text):
    return Discovery(PinDiscovery()).extract(format_of(path), text, path)


def pins(path, text):
    """Each stated pin as `name version @line`, with a `~` before one that is folded."""
    return [
        f"{'~' * s.is_support}{s.name} {s.version} @{s.lines[0]}"
        for s in read(path, text).occurrences
        if s.version and not s.incidental
    ]


def test_requirements():
    text = f"""\
# ferry==0.1
--index-url https://index.example/simple
-r base.txt
-e .
Ferry[gpu] == 1.20 ; python_version < "3.12"  # why
weave>=1.0, <2 \\
    --hash={DIGEST}
loom
spool @ git+https://user:secret@git.example/acme/spool.git@v1.2
-e git+https://git.example/acme/x.git@abc1234#egg=bobbin
https://files.example/reel-2.4.0-py3-none-any.whl?token=secret
./local/thing
shuttle==${{SHUTTLE}}
"""
    assert pins("requirements.txt", text) == [
        "Ferry 1.20 @5",
        "weave >=1.0,<2 @6",
        "loom * @8",
        "spool v1.2 @9",
        "bobbin abc1234 @10",
        "reel 2.4.0 @11",
    ]


def test_a_compiled_file_gives_only_direct_dependencies():
    text = """\
ferry==1.0
    # via
    #   -r requirements/base.in
    #   weave
loom==2.0
    # via ferry
spool==3.0  # via -r requirements/test.in
"""
    assert pins("constraints.txt", text) == ["ferry 1.0 @1", "~spool 3.0 @7"]


def test_pyproject():
    text = """\
[build-system]
requires = ["builder>=1"]
[project]
name = "kestrel"
description = '''
[project.fake]
'''
requires-python = ">= 3.10"
dependencies = [
  # "ferry==0.9",
  "ferry==1.10",
]
optional-dependencies.gpu = ["weave~=2.0"]
optional-dependencies.docs = ["pages"]
[dependency-groups]
all = [{include-group = "x"}, "loom<3"]
[tool.poetry.dependencies]
spool = {version = "^1.2", optional = true}
"""
    assert sorted(pins("pyproject.toml", text)) == [
        "Python >=3.10 @8",
        "builder >=1 @2",
        "ferry 1.10 @11",
        "spool ^1.2 @18",
        "weave ~=2.0 @13",
        "~loom <3 @16",
        "~pages * @14",
    ]


def test_setup_cfg():
    text = """\
[options]
python_requires = >=3.9
install_requires =
  # ferry >= 1.4.0
  ferry >= 1.4.0
  weave < 6 ; python_version < "3.11"
setup_requires = loom>=1; spool
[options.extras_require]
test = probe==2
"""
    assert pins("setup.cfg", text) == [
        "Python >=3.9 @2",
        "ferry >=1.4.0 @5",
        "weave <6 @6",
        "loom >=1 @7",
        "spool * @7",
        "~probe 2 @9",
    ]


def test_dockerfile():
    text = f"""\
ARG BASE=registry.example:5000/base
ARG BASE_TAG="25.10"
FROM --platform=$BUILDPLATFORM ${{BASE}}:${{BASE_TAG}} AS build
ARG WEAVE_REF='v1.20.x' HREF=x
ENV WEAVE_REF=$WEAVE_REF \\
    # LOOM_VERSION=0
    LOOM_VERSION=1.10
ENV SPOOL_VERSION 3
COPY --from=tools/reel:0.5@{DIGEST} /reel /bin/
RUN apt-get install -y curl=7 && python -m pip install -U -r a.txt \\
    "ferry[gpu]>=1.2,<2" bare && echo other==1
RUN <<END
uv pip install bobbin==0.3
END
from build
FROM docker.io/library/debian:${{SUITE:-stable}} AS test
"""
    assert pins("Dockerfile.gpu", text) == [
        "~BASE_TAG 25.10 @2",
        "registry.example:5000/base 25.10 @3",
        "WEAVE_REF v1.20.x @4",
        "LOOM_VERSION 1.10 @7",
        "SPOOL_VERSION 3 @8",
        f"tools/reel 0.5@{DIGEST} @9",
        "ferry >=1.2,<2 @11",
        "bobbin 0.3 @13",
        "~debian stable @16",
    ]


def test_a_jinja_dockerfile_is_read_as_text():
    text = "{% if gpu %}\nARG A_VERSION={{ context.a }}\nARG B_VERSION=2\n{% endif %}\nFROM {{ base }}:1\n"
    assert pins("container/runtime.Dockerfile.j2", text) == ["B_VERSION 2 @3"]


def test_a_dockerfile_with_loose_ends():
    text = "RUN <<END  \npip install a==1\nEND  \nRUN pip install b==2 \\"
    assert pins("Dockerfile", 'ARG A_VERSION=" "\n') == []
    assert pins("Dockerfile", text) == ["a 1 @2", "b 2 @4"]


def test_images_in_yaml():
    text = f"""\
one:
  image: acme/serve:1.20
logo: {{image: logo.png}}
---
image:
  registry: registry.example
  repository: weave
  tag: 1.10
  digest: {DIGEST}
runtime_image: acme/loom
runtime_image_tag: v2
images:
  - {{name: spool, newTag: "3"}}
compose: {{image: "reel:${{TAG:-4}}"}}
unknown: {{image: "reel:${{TAG}}"}}
"""
    assert pins("deploy/values.yml", text) == [
        "acme/serve 1.20 @2",
        f"registry.example/weave 1.10@{DIGEST} @8",
        "acme/loom v2 @11",
        "spool 3 @13",
        "reel 4 @14",
    ]


def test_a_helm_template_is_read_as_text():
    text = '{{- if .Values.on }}\n- image: "acme/init:1.2"\n  image: acme/x:{{ .Values.tag }}\n{{- end }}\n'
    assert pins("chart/templates/job.yaml", text) == ["acme/init 1.2 @2"]


def test_helm_chart():
    text = """\
name: kestrel
dependencies:
  - name: queue
    version: 1.10
  - {name: part, version: 1.0.0, repository: "file://part"}
"""
    assert pins("Chart.yaml", text) == ["queue 1.10 @4"]


def test_rust():
    text = """\
[package]
rust-version = "1.80"
[dependencies]
ferry = "1.0"
own = { path = "../own", version = "0.1" }
shared.workspace = true
[target.'cfg(unix)'.dependencies.alias]
package = "weave"
rev = "abc1234"
[dev-dependencies]
probe = { version = "2" }
"""
    assert pins("Cargo.toml", text) == [
        "ferry 1.0 @4",
        "own 0.1 @5",
        "~probe 2 @11",
        "weave abc1234 @9",
        "Rust 1.80 @2",
    ]
    assert pins("rust-toolchain", "1.80\n") == ["Rust toolchain 1.80 @1"]
    assert pins("rust-toolchain", '[toolchain]\nchannel = "1.81"\n') == ["Rust toolchain 1.81 @2"]


def test_go_mod():
    text = """\
module code.example/kestrel
go 1.20
require (
\tcode.example/ferry/v2 v2.1.0
\tcode.example/loom v1.0.0 // indirect
)
require code.example/weave v0.1.0
replace code.example/weave => code.example/fork v0.1.1
"""
    assert pins("go.mod", text) == [
        "Go 1.20 @2",
        "code.example/ferry v2.1.0 @4",
        "code.example/weave v0.1.1 @8",
    ]


def test_package_json():
    text = """{
\t"scripts": {"ferry": "x"},
\t"dependencies": {
\t\t"ferry": "^1.2.0", "own": "workspace:*",
\t\t"eslint": "9"
\t},
\t"devDependencies": {"probe": "~2"}, "engines": {"node": ">=20"}
}"""
    assert pins("package.json", text) == [
        "ferry ^1.2.0 @4",
        "~eslint 9 @5",
        "~probe ~2 @7",
        "Node.js >=20 @7",
    ]


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        ("requirements.txt", "ferry==1\n<<<<<<< HEAD\n", 2),
        ("requirements.txt", "ferry=>1\n", 1),
        ("pyproject.toml", "[project]\nname = \n", 2),
        ("pyproject.toml", '[project]\ndependencies = "ferry"\n', 2),
        ("setup.cfg", "ferry\n", 1),
        ("Cargo.toml", "dependencies = 3\n", 1),
        ("go.mod", "require (\n a v1\n", 1),
        ("package.json", '{\n"a": }', 2),
        ("Chart.yaml", "dependencies: text\n", 1),
        ("values.yaml", "image: [a\n", 1),
        ("values.yaml", "a: '{{ x }}'\nimage: [a\n", 2),
        ("Dockerfile", "FROM a:1\n<<<<<<< HEAD\n", 2),
    ],
)
def test_a_broken_file_is_refused_with_its_line(path, text, line):
    with pytest.raises(InputError) as raised:
        read(path, text)
    assert (raised.value.file, raised.value.line) == (path, line)


@pytest.mark.parametrize(
    "path", ["docs/dockerfile.md", "notes.txt", "web/node_modules/a/package.json", "tests/fixtures/go.mod"]
)
def test_files_that_are_not_read(path):
    assert format_of(path) is None


def test_lines_in_nested_documents():
    toml = load_toml_document('[[a]]\nat = 1979-05-27 07:32:00\n[[a]]\n[a.b]\n"c.d" = 1.20\n', "x")
    assert (toml.data["a"][1]["b"]["c.d"], toml.line(("a", 1, "b", "c.d"))) == ("1.20", 5)
    document = load_json_document('[{"a": "}\\""},\n{"a":\n[1.20,\n2]}]', "x")
    assert (document.data[1]["a"][0], document.line((1, "a", 1))) == ("1.20", 4)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("1.9", "1.10", "upgraded"),
        ("1.20", "1.2", "downgraded"),
        ("v1.20.x", "v1.21.x", "upgraded"),
        ("1.3.0rc9", "1.3.0rc19", "upgraded"),
        ("0.8.5", "0.8.5.post1", "upgraded"),
        ("^3.1.0", "^4.0.0", "upgraded"),
        ("v0.5.8-cu130", "v0.5.9-cu130", "upgraded"),
        ("v0.5.8-cu129", "v0.5.8-cu130", None),
        ("2.5.1", "2.4.0amzn5.0", None),
        ("1.0.0", "1.0.0-1", None),
        ("1.0+a", "1.0+b", None),
        ("3.12", "3.12.4", None),
        (">=1,<3", ">=2,<3", None),
        ("1234567", "2345678", None),
        ("nightly-0101", "nightly-0202", None),
        (f"1.0@{DIGEST}", f"1.0@{DIGEST[:-1]}0", None),
    ],
)
def test_direction_only_where_it_is_certain(old, new, expected):
    assert direction(old, new) == expected


@pytest.mark.parametrize("last", ["z:\n  image: acme/last:2.0\n", "z:\n  image: *shared\n"])
def test_a_large_catalog_keeps_its_lines_and_aliases(last):
    blocks = "".join(
        f"# about\nconfig-{n}:\n  image: acme/engine:1.{n}\n  note: {'x' * 100}\n" for n in range(300)
    )
    text = f"base: &shared acme/last:2.0\n{blocks}{last}"
    found = yaml_images.extract(text, "catalog.yaml").occurrences
    assert [(s.group, s.version, s.lines) for s in found[-2:]] == [
        ("config-299", "1.299", (1200,)),
        ("z", "2.0", (1203,)),
    ]
