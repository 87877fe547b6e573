"""Files that older versions wrote, or that people and their editors saved, read the same."""

import json
import shutil

import pytest
from conftest import FIXTURES
from samples import make_total, only_finding, refusal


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
    result = frozen.json(
        "add", original["problem"], "case.json", "--note", original.get("note", "")
    )
    assert result["saved"] == f"regressions/{name}"
    assert original.items() <= json.loads(path.read_text()).items()


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "no last newline": lambda text: text.rstrip().encode(),
    "spaces and blank lines": lambda text: ("\n" + text.replace("\n", " \t\n") + "\n").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_specs_and_inputs_read_the_same_however_they_were_saved(refute, form):
    save = SAVED_AS[form]
    refute.write("p.spec", save("# 합계\nn: int(1..3)\nvalues: list(n, int(0..5_000))\n"))
    refute.write("pasted.txt", save("n = 2,\nvalues = [7, 5000]\n"))
    refute.write("stdin.txt", save("2\n7 5000\n"))
    result = refute.json("validate", "p.spec", "pasted.txt", "stdin.txt")
    assert result["verdict"] == "pass", result
    assert [entry["input"] for entry in result["inputs"]] == [{"n": 2, "values": [7, 5000]}] * 2


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_regression_case_reads_the_same_however_it_was_saved(refute, form):
    case = {"expected": 6, "input": {"values": [1, 2, 3]}, "format": 1, "ticket": "한글"}
    text = json.dumps(case, indent=2, ensure_ascii=False) + "\n"
    make_total(refute).write("regressions/total/case.json", SAVED_AS[form](text))
    finding = only_finding(refute.json("replay", "total", "--solver", "wrong.py"))
    assert (finding["input"], finding["expected"]) == (case["input"], 6)


def test_another_encoding_is_named(refute):
    refute.write("input.txt", "4, 4, [2]".encode("utf-16"))
    assert "save it as UTF-8" in refusal(refute.json("validate", "defense_game", "input.txt"))


@pytest.mark.parametrize(
    "text, cause",
    [
        ("4.000, 4, [2]", "4.000"),
        ("4,000\t4\t[2]", "000"),
        ('"4", 4, [2]', "not an integer"),
        ("4\tn/a\t[2]", "n/a"),
        ('{"format": 1, "input": {"n": 1, "k": 1, "enemy": [1]},}', "column"),
    ],
)
def test_a_doubtful_input_is_refused_and_not_guessed_at(refute, text, cause):
    assert cause in refusal(refute.json("validate", "defense_game", text))
