"""`puzzlespec lsp` over a pipe, with a client that checks each reply against the protocol."""

import asyncio
import os
import subprocess
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.workspace import TextDocument
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

COMMAND = [os.environ["PUZZLESPEC"], "lsp"]
SERVER = ClientServerConfig(server_command=COMMAND)

pytestmark = pytest.mark.asyncio


@pytest_lsp.fixture(params=["neovim", "visual-studio-code"], config=SERVER)  # type: ignore[untyped-decorator]
async def client(request: pytest.FixtureRequest, lsp_client: LanguageClient) -> AsyncIterator[None]:
    lsp_client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda _registration: None)
    await lsp_client.initialize_session(types.InitializeParams(capabilities=client_capabilities(request.param)))
    yield
    await lsp_client.shutdown_session()


class Buffer:
    """A file that is open in the editor, whether or not it is on the disk."""

    def __init__(self, client: LanguageClient, path: Path, text: str) -> None:
        self.client, self.uri, self.text, self.version = client, path.as_uri(), text, 1
        self.id = types.TextDocumentIdentifier(self.uri)
        item = types.TextDocumentItem(self.uri, path.suffix[1:], self.version, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, text: str) -> None:
        self.text, self.version = text, self.version + 1
        changed = types.VersionedTextDocumentIdentifier(version=self.version, uri=self.uri)
        whole = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(changed, [whole]))

    def apply(self, edits: Sequence[types.TextEdit]) -> None:
        """Lets the client's library count the positions."""
        document = TextDocument(self.uri, self.text)
        for edit in reversed(edits):
            document.apply_change(types.TextDocumentContentChangePartial(edit.range, edit.new_text))
        self.type(document.source)

    def close(self) -> None:
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id))

    def at(self, word: str) -> types.Position:
        """Where a word last starts."""
        lines = self.text[: self.text.rindex(word)].split("\n")
        return types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)


async def diagnosed(client: LanguageClient, uri: str, *codes: str) -> Sequence[types.Diagnostic]:
    """Waits until a file has just these diagnostics."""
    for _ in range(3000):
        found = client.diagnostics.get(uri)
        if found is not None and tuple(one.code for one in found) == codes:
            return found
        await asyncio.sleep(0.01)
    raise AssertionError(f"expected {codes} in {uri}, but the client has {client.diagnostics}")


async def test_a_quick_fix_mends_a_diagnostic(client: LanguageClient, tmp_path: Path) -> None:
    spec = Buffer(client, tmp_path / "a.puzzle", '// é\r\ntile "😀" { grid 6 x 10; pieces pentominos }\r\n')
    [found] = await diagnosed(client, spec.uri, "unknown-name")
    assert found.range.start == spec.at("pentominos")
    assert "did you mean `pentominoes`?" in found.message

    asked = types.CodeActionParams(spec.id, found.range, types.CodeActionContext([found]))
    [fix] = await client.text_document_code_action_async(asked) or []
    assert isinstance(fix, types.CodeAction) and fix.edit and fix.edit.changes
    spec.apply(fix.edit.changes[spec.uri])
    assert spec.text == '// é\r\ntile "😀" { grid 6 x 10; pieces pentominoes }\r\n'
    await diagnosed(client, spec.uri)


async def test_a_spec_is_typed_key_by_key(client: LanguageClient, tmp_path: Path) -> None:
    text = "tile for n in 2..4 {\n    piece 😀 { .X / XX }\n    grid $n x 3\n    pieces any 😀\n    count\n}\n"
    spec = Buffer(client, tmp_path / "a.puzzle", "")
    await diagnosed(client, spec.uri, "missing-statement")
    for end in range(len(text)):
        spec.type(text[: end + 1])
        assert await client.text_document_completion_async(types.CompletionParams(spec.id, spec.at(""))) is not None
    await diagnosed(client, spec.uri)


async def test_completion_replaces_the_word_so_far(client: LanguageClient, tmp_path: Path) -> None:
    spec = Buffer(client, tmp_path / "a.puzzle", 'tile "😀" { pieces one-s }')
    items = await client.text_document_completion_async(types.CompletionParams(spec.id, spec.at(" }")))
    assert isinstance(items, Sequence)
    [edit] = [item.text_edit for item in items if item.label == "one-sided"]
    assert isinstance(edit, types.TextEdit)
    spec.apply([edit])
    assert spec.text == 'tile "😀" { pieces one-sided }'


async def test_hover_and_definition_reach_a_used_file(client: LanguageClient, tmp_path: Path) -> None:
    library = tmp_path / "my pièces.puzzle"
    library.write_text("// A hook\npiece hook { o. / oo }\n", encoding="utf-16")
    spec = Buffer(client, tmp_path / "a.puzzle", 'use "my pièces.puzzle"\ntile { grid 2 x 3; pieces 2 hook }')
    hover = await client.text_document_hover_async(types.HoverParams(spec.id, spec.at("hook")))
    assert hover and isinstance(hover.contents, types.MarkupContent)
    assert hover.contents.value == "```text\nhook\n#.\n##\n```\n\nA piece of 3 cells."
    for word, start in [("hook", types.Position(1, 6)), ("my", types.Position(0, 0))]:
        place = await client.text_document_definition_async(types.DefinitionParams(spec.id, spec.at(word)))
        assert isinstance(place, types.Location)
        assert (place.uri, place.range.start) == (library.as_uri(), start)


async def test_an_open_file_hides_the_disk(client: LanguageClient, tmp_path: Path) -> None:
    path = tmp_path / "pieces.puzzle"
    spec = Buffer(client, tmp_path / "a.puzzle", 'use "pieces.puzzle"\ntile { grid 2 x 2; pieces O }')
    await diagnosed(client, spec.uri, "unreadable-file")

    library = Buffer(client, path, "piece O { XX / X. / X }")
    [echo] = await diagnosed(client, spec.uri, "ragged-row")
    assert echo.range.start == spec.at('"pieces')
    [found] = await diagnosed(client, library.uri, "ragged-row")
    assert found.range.start == library.at("X")

    library.type("piece O 2 x 2")
    await diagnosed(client, spec.uri)
    await diagnosed(client, library.uri)

    path.write_text("piece O 0 x 2")
    library.close()
    await diagnosed(client, spec.uri, "bad-number")

    path.write_text("piece O 2 x 2")
    event = types.FileEvent(library.uri, types.FileChangeType.Changed)
    client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    await diagnosed(client, spec.uri)
    await diagnosed(client, library.uri)


async def test_closing_a_spec_clears_its_diagnostics(client: LanguageClient, tmp_path: Path) -> None:
    spec = Buffer(client, tmp_path / "a.puzzle", "}")
    await diagnosed(client, spec.uri, "syntax")
    spec.close()
    await diagnosed(client, spec.uri)


async def test_formatting_and_highlighting(client: LanguageClient, tmp_path: Path) -> None:
    spec = Buffer(client, tmp_path / "a.puzzle", "// 😀\r\nFOLD{find net}")
    asked = types.DocumentFormattingParams(spec.id, types.FormattingOptions(tab_size=8, insert_spaces=False))
    spec.apply(await client.text_document_formatting_async(asked) or [])
    assert spec.text == "// 😀\r\nfold {\r\n    find net\r\n}\r\n"
    tokens = await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(spec.id))
    assert tokens and list(tokens.data) == [0, 0, 5, 1, 0, 1, 0, 4, 0, 0, 1, 4, 4, 0, 0, 0, 5, 3, 0, 0]


async def test_no_solver_runs(client: LanguageClient, tmp_path: Path) -> None:
    spec = Buffer(client, tmp_path / "a.puzzle", "tile { grid 40 x 40; pieces any hexominoes; count expect 1 }")
    await diagnosed(client, spec.uri)


async def test_a_wrong_request_is_refused_and_the_next_is_answered(client: LanguageClient, tmp_path: Path) -> None:
    spec = Buffer(client, tmp_path / "a.puzzle", "fold {}")
    with pytest.raises(JsonRpcException):
        await client.text_document_folding_range_async(types.FoldingRangeParams(spec.id))
    unopened = types.TextDocumentIdentifier((tmp_path / "b.puzzle").as_uri())
    assert await client.text_document_hover_async(types.HoverParams(unopened, types.Position(0, 0))) is None
    assert await client.text_document_hover_async(types.HoverParams(spec.id, types.Position(99, 99))) is None
    assert await client.text_document_hover_async(types.HoverParams(spec.id, types.Position(0, 0))) is not None


@pytest.mark.parametrize(("last", "status"), [(["shutdown", "exit"], 0), (["exit"], 1), ([], 1)])
async def test_the_exit_status_says_whether_it_was_shut_down(last: list[str], status: int) -> None:
    ids = {"initialize": '"id": 1,', "shutdown": '"id": 2,'}
    methods = ["initialize", "initialized", *last]
    bodies = [f'{{"jsonrpc": "2.0", {ids.get(method, "")} "method": "{method}"}}' for method in methods]
    stream = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies).encode()
    done = await asyncio.to_thread(subprocess.run, COMMAND, input=stream, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (status, b"")
