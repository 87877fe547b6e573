"""Files that older versions wrote, or that people and their editors saved, read the same."""

import json
import shutil

import pytest
from conftest import FIXTURES
from samples import QUICK, TOTAL, contents, make_total, only_finding, refusal


@pytest.fixture
def frozen(refute):
    shutil.copytree(FIXTURES / "format1", refute.folder, dirs_exist_ok=True)
    return refute


def test_format_1_files_replay(frozen):
    result = frozen.json("replay")
    assert result["verdict"] == "pass", result
    assert {run["problem"]: run["cases"] for run in result["runs"]} == {"echo": 4, "ledger": 4}


def test_format_1_corpus_entries_keep_their_meaning(frozen):
    frozen.write("silent.py", "pass\n")
    finding = only_finding(frozen.json("replay", "corpus/echo", "--solver", "silent.py"))
    assert finding["stdin"] == "1 0.0\n-1\nq\n1\n"


@pytest.mark.parametrize("name", ["ledger/1527f51066d6a6bb.json", "echo/0687403ba5dd8fc4.json"])
def test_an_input_is_saved_under_the_same_name_with_the_same_contents(frozen, name):
    path = frozen.folder / "regressions" / name
    original = json.loads(path.read_text())
    path.rename(frozen.folder / "case.json")
    result = frozen.json("add", original["problem"], "case.json", "--note", original.get("note", ""))
    assert result["saved"] == f"regressions/{name}"
    assert original.items() <= json.loads(path.read_text()).items()
