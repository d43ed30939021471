import re
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^```python\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


def test_the_page_has_its_examples():
    assert len(EXAMPLES) >= 4


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_an_example_runs_as_a_script(number, tmp_path):
    (tmp_path / "example.py").write_text(EXAMPLES[number], encoding="utf-8")
    subprocess.run([sys.executable, "-X", "utf8", "example.py"], cwd=tmp_path, check=True, timeout=300)
