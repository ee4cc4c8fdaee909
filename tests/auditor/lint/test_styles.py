import tomllib
from pathlib import Path

import pytest

TABLE = """

Table 1: Results.

| Method | Accuracy | F1 |
|---|--:|--:|
| DenseNet | 91.4 | 87.8 |
| SparseNet | 93.8 | 90.1 |
"""
STYLES = tomllib.loads(Path(__file__).with_name("styles.toml").read_text(encoding="utf-8"))
RIGHT = STYLES.pop("right")


@pytest.mark.parametrize(("rule", "text"), [(rule, text) for rule in STYLES for text in STYLES[rule]])
def test_a_slip_is_found_and_its_mended_text_passes(catches, rule, text):
    catches(rule, text.replace("{table}", TABLE))


@pytest.mark.parametrize("text", RIGHT)
def test_no_false_alarm(lint, text):
    assert lint(text.replace("{table}", TABLE))["findings"] == []
