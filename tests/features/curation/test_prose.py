import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from relnotes.features.curation.replies import RefusalError, accept

SOURCES = (
    "Title: fix: keep 64 sockets on v1.20.3\nDescription: See https://docs.example/pool. Thanks @ada, for #7."
)


def completion(text, finish="stop"):
    return 200, json.dumps({"choices": [{"message": {"content": text}, "finish_reason": finish}]})


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, self.rfile.read(int(self.headers["Content-Length"])).decode()
        server.requests.append((self.path, self.headers["Authorization"], body))
        answer = server.script.pop(0) if server.script else server.usual
        if answer == "hang":
            server.done.wait(10)
        if isinstance(answer, str):
            return
        self.send_response(answer[0])
        self.send_header("Retry-After", "0")
        self.send_header("Location", f"{server.url}/elsewhere")
        self.end_headers()
        self.wfile.write(answer[1].encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def model(editor, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.url = f"http://127.0.0.1:{server.server_port}/v1"
    server.requests, server.script, server.usual = [], [], completion("Things work better.")
    server.done = threading.Event()
    monkeypatch.setenv("GITHUB_API_URL", server.url)

    def word(*options, endpoint=("--llm-url", server.url, "--llm-model", "tiny")):
        return editor.run("curate", editor.version, "-C", editor.repo.path, "--llm", *endpoint, *options)

    server.word = word
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.done.set()
    server.shutdown()
    server.server_close()


def test_the_wording_goes_into_the_file_once(editor, model):
    model.script = [completion("This release is calmer."), completion("Stop leaking 64 sockets (#11).")]
    assert model.word().exit_code == 0
    assert "The pool kept 64" in model.requests[1][2]
    assert editor.text.count("wording: machine") == 4
    assert editor.draft().summary.endswith("2 bug fixes. This release is calmer.")
    assert "- **router:** Stop leaking 64 sockets. (#11)\n" in editor.notes()
    assert {h.wording for h in editor.draft().highlights} == {"machine"}

    text = editor.text
    assert model.word().exit_code == 0
    assert (editor.text, len(model.requests)) == (text, 4)


def test_a_persons_text_is_neither_sent_nor_replaced(editor, model):
    editor.write("summary: SECRET one\nchanges:\n  10: {summary: SECRET two}\n")
    editor.curate()
    editor.edit("text: |-\n      Close leaked sockets", "text: SECRET three")
    model.word()
    (request,) = model.requests
    assert "empty prompt" in request[2]
    assert "SECRET" not in request[2]
    assert editor.notes().count("SECRET") == 3


def test_a_summary_written_for_a_candidate_is_not_replaced(editor, model):
    editor.curate()
    editor.of("v1.0.1rc1").write("summary: Calmer.\n")
    assert model.word().exit_code == 0
    assert editor.draft().summary == "Calmer."


def test_machine_wording_does_not_outlive_a_hidden_change(editor, model):
    model.script = [completion("This release streams.")]
    model.word()
    editor.add("changes:\n  10: {hide: true}\n")
    assert "stream" not in editor.notes()
    assert "machine-worded summary" in editor.warnings()[0]
    model.requests.clear()
    assert "stale" not in model.word().stderr
    assert ["stream" in body for _, _, body in model.requests] == [False]


@pytest.mark.parametrize(
    "reply", [completion("Twice as fast in 2.0."), completion("Cut", "length"), completion(None)]
)
def test_a_refused_reply_keeps_the_draft(editor, model, reply):
    before, model.usual = editor.notes(), reply
    result = model.word()
    assert (result.exit_code, result.stderr.count("[llm-refused]")) == (0, 4)
    assert editor.notes() == before


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((401, '{"error": {"message": "bad key s3cret"}}'), "answered 401: bad key …"),
        ((500, "oops"), "answered 500"),
        ((307, ""), "answered 307"),
        ((200, "<html>"), "did not answer with a chat completion"),
        ((200, '{"choices": []}'), "did not answer with a chat completion"),
        ((200, " " * (2**20 + 1)), "more than 1 MiB"),
        ("drop", "broke off"),
        ("hang", "did not answer in 1 s"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_failing_endpoint_loses_nothing(editor, model, answer, message):
    model.script, model.usual = [completion("This release is calmer.")], answer
    result = model.word("--llm-key", "s3cret", "--llm-timeout", "1")
    assert result.exit_code == 3
    assert message in result.stderr
    assert "s3cret" not in result.stderr + editor.text
    assert {path for path, _, _ in model.requests} == {"/v1/chat/completions"}
    assert "calmer" in editor.notes()
    assert "Close leaked sockets" in editor.notes()


@pytest.mark.parametrize("fault", [(429, ""), (400, '{"error": "max_tokens is not supported"}')])
def test_a_passing_fault_is_tried_again(editor, model, fault):
    model.script = [fault]
    assert model.word().exit_code == 0
    assert editor.text.count("wording: machine") == 4


def test_a_key_goes_only_to_the_endpoint_that_it_was_set_for(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "theirs")
    model.word("--dry-run")
    assert model.requests[-1][1] is None
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    monkeypatch.setenv("RELNOTES_LLM_MODEL", "tiny")
    model.word("--dry-run", endpoint=())
    assert model.requests[-1][1] == "Bearer theirs"


def test_there_is_no_default_host_and_offline_means_it(editor, model):
    assert "needs an endpoint" in model.word(endpoint=()).stderr
    assert model.word("--offline").exit_code == 2
    assert (model.requests, editor.path.exists()) == ([], False)


@pytest.mark.parametrize(
    "reply",
    [
        "Keeps 6 sockets.",
        "Keeps ６５ sockets.",
        "Is 64% faster.",
        "Is three times faster.",
        "Works on 1.20.",
        "Works on v1.20.3rc1.",
        "Fixes #7.",
        "Fixes #64.",
        "Fixes sockets (#12).",
        "See https://docs.example/po.",
        "See www.other.example.",
        "See [this](/x).",
        "Thanks @ad.",
        "Thanks &#64;ben.",
        "Thanks @ada\u200bm.",
        "- One\n- Another",
        "...",
        SOURCES[:27],
        "word " * 200,
    ],
    ids=lambda reply: reply[:30],
)
def test_replies_that_are_refused(reply):
    with pytest.raises(RefusalError):
        accept(reply, SOURCES, ["11"])


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ('<think>maybe 5</think>\n"Keeps 64\nsockets on 1.20.3."', "Keeps 64 sockets on 1.20.3."),
        ("- **Keeps** `sockets` (#11)", "Keeps `sockets`"),
        ("See https://docs.example/pool, by @ada.", "See https://docs.example/pool, by `@ada`."),
        ("Adds <script>, e.g. here.", "Adds \\<script\\>, e.g. here."),
    ],
)
def test_replies_that_are_kept(reply, kept):
    assert accept(reply, SOURCES, ["11"]) == kept


@pytest.mark.parametrize("thought", [None, "<think>Let me", [{"type": "thinking", "thinking": []}]])
def test_a_model_that_thinks_is_given_more_room(editor, model, thought):
    parts = [{"type": "thinking", "thinking": []}, {"type": "text", "text": "This release is calmer."}]
    model.script = [completion(thought, "length"), completion(parts)]
    assert model.word().exit_code == 0
    assert [json.loads(request[2])["max_tokens"] for request in model.requests[:3]] == [400, 8192, 400]
    assert "This release is calmer." in editor.text


@pytest.mark.parametrize("reason", ["model_length", "error", "abort"])
def test_half_a_sentence_is_not_saved(editor, model, reason):
    editor.curate()
    model.usual = completion("Things work when the", reason)
    model.word()
    assert model.requests
    assert "Things work" not in editor.text
