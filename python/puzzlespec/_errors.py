"""Diagnostics as exceptions and warnings."""

import json
from collections.abc import Sequence
from typing import Any

_MOST_SHOWN = 20


class _Annotated(Exception):
    diagnostics: list[dict[str, Any]]
    """Each as `--format json` writes it, with its `code`, `message`, `labels` and `fixes`."""

    def __init__(self, diagnostics: Sequence[tuple[str, str, str]]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = [json.loads(record) for record, _, _ in diagnostics]

    def __str__(self) -> str:
        return self._annotations(in_color=False)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {', '.join(one['code'] for one in self.diagnostics)}>"

    def _render_traceback_(self) -> list[str]:
        """What IPython and Jupyter show in place of a traceback."""
        return [self._annotations(in_color=True), *getattr(self, "__notes__", [])]

    def _annotations(self, *, in_color: bool) -> str:
        # Errors come first, so that warnings never hide one.
        pairs = sorted(zip(self.diagnostics, self.args[0], strict=True), key=lambda it: it[0]["severity"] != "error")
        texts: list[str] = [colored if in_color else plain for _, (_, plain, colored) in pairs[:_MOST_SHOWN]]
        if len(pairs) > _MOST_SHOWN:
            texts.append(f"and {len(pairs) - _MOST_SHOWN} more; `diagnostics` lists them all")
        return "\n".join(texts).rstrip()


class SpecError(_Annotated, ValueError):
    """A spec has mistakes. It prints as the command would show them."""

    __module__ = "puzzlespec"


class SpecWarning(_Annotated, UserWarning):
    """A spec runs but may not say what was meant, or one of its expectations failed."""

    __module__ = "puzzlespec"
