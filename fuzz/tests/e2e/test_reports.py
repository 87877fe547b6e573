"""What refute tells terminals, CI services and browsers."""

import html
import json
import os
import pty
import re
import shutil
import signal
import subprocess
import time
import urllib.parse
from xml.etree import ElementTree

import pytest
from conftest import FROM_NOTHING, REFUTE, environment

SEARCH = ("--seed", "1", "--cases", "200", "--engine", "random", *FROM_NOTHING)
FILES = ("--junit", "out/r.xml", "--sarif", "out/r.sarif", "--html", "out/r.html")

SUM_SPEC = "xs: list(1..30, int(0..100))\nreturns int\n"
RIGHT = "def solution(xs):\n    return sum(xs)\n"
WRONG = "def solution(xs):\n    return sum(xs[:2])\n"
CRASHES = "def solution(xs):\n    total = sum(xs)\n    return total * len(xs[0])\n"

HOSTILE_NAME = "a,b: <img src=x onerror=alert(1)>`|&%0A\n::warning::name.py"
HOSTILE_ANSWER = (
    b"</code></pre><script>document.title='run'</script>]]>&amp;\n"
    b"::warning::answer\n\xc2\xa0::warning::spaced\r::warning::return\n##[warning]old\n"
    b"```\n# heading [link](https://example.com) {0} 100%0A \x1b[31m\x01\xef\xbf\xbf\n"
)


def check_sum(refute, source, name="mine.py"):
    """Writes a problem and a solver, and gives the arguments that check it."""
    refute.write("sum.spec", SUM_SPEC)
    refute.write("oracle.py", RIGHT)
    refute.write(name, source)
    return ("check", "sum.spec", name, "--oracle", "oracle.py", *SEARCH)


def check_hostile(refute):
    refute.write("echo.spec", "# <b>A summary</b> & more\nn: int(1..9)\n")
    refute.write("oracle.py", "print(input())\n")
    refute.write(HOSTILE_NAME, f"import sys\nsys.stdout.buffer.write({HOSTILE_ANSWER!r})\n")
    return ("check", "echo.spec", HOSTILE_NAME, "--oracle", "oracle.py", *SEARCH)


def junit(refute):
    root = ElementTree.parse(refute.folder / "out/r.xml").getroot()
    assert root.tag == "testsuites"
    for element in (root, *root):
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            assert int(element.get(count)) == len(element.findall(f".//{tag}"))
        assert re.fullmatch(r"\d+\.\d{3}", element.get("time"))
    return root


def sarif(refute):
    log = json.loads((refute.folder / "out/r.sarif").read_text())
    assert log["version"] == "2.1.0"
    (run,) = log["runs"]
    rules = {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    assert {result["ruleId"] for result in run["results"]} <= rules
    return run


def page(refute):
    """The page's body, which is well-formed XML too."""
    text = (refute.folder / "out/r.html").read_text()
    return ElementTree.fromstring(text[text.index("<body>") :].removesuffix("</html>\n"))


def of_class(element, name):
    return [each for each in element.iter() if name in each.get("class", "").split()]


def words(element):
    return "".join(element.itertext())


def workflow_commands(log):
    """The (name, properties, data) that GitHub's runner would act on."""
    commands, awaited = [], None
    for line in re.split(r"[\r\n]", log):
        match = re.match(r"\s*::(\S*?)(?: (.*?))?::(.*)", line)
        if awaited:
            awaited = None if match and match[1] == awaited else awaited
        elif match and match[1] == "stop-commands":
            awaited = match[3]
        elif match:
            pairs = (pair.split("=", 1) for pair in (match[2] or "").split(",") if pair)
            properties = {name: urllib.parse.unquote(value) for name, value in pairs}
            commands.append((match[1], properties, urllib.parse.unquote(match[3])))
        elif "##[" in line:
            commands.append(("old style", {}, line))
    assert awaited is None
    return commands


def in_chromium(refute, expression, width=1100):
    """The value of a JavaScript expression over `page`, the report's document."""
    probe = refute.write(
        "probe.html",
        f"""<iframe src="out/r.html" width="{width}" height="800"></iframe><output></output>
        <script>onload = () => {{
          const page = frames[0].document, all = (query) => [...page.querySelectorAll(query)];
          document.querySelector("output").textContent = JSON.stringify({expression});
        }}</script>""",
    )
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"
    ).split() + ["--no-sandbox"] * (os.geteuid() == 0)
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    assert browser, "these tests need chromium on PATH"
    command = [browser, *flags, f"--user-data-dir={refute.folder}/browser", probe.as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=300, check=True).stdout
    return json.loads(html.unescape(re.search("<output>(.*)</output>", dom, re.S)[1]))


def test_a_pass(refute):
    assert refute(*check_sum(refute, RIGHT), *FILES).returncode == 0
    (case,) = junit(refute).iter("testcase")
    assert (case.get("classname"), case.get("name"), len(case)) == ("sum", "mine.py", 0)
    run = sarif(refute)
    assert run["results"] == [] and run["invocations"][0]["executionSuccessful"]
    body = page(refute)
    assert words(of_class(body, "badge")[0]) == "pass"
    assert "by size" in words(body) and "by style" in words(body) and of_class(body, "bar")
    assert not of_class(body, "lines")


def test_a_wrong_answer(refute):
    (finding,) = refute.json(*check_sum(refute, WRONG), *FILES)["findings"]
    (failure,) = junit(refute).iter("failure")
    assert failure.attrib == {"type": "wrong_answer", "message": "wrong answer: expected 1, got 0"}
    assert "[0,0,1]" in failure.text and finding["reproduce"] in failure.text
    (result,) = sarif(refute)["results"]
    assert result["ruleId"] == "wrong_answer" and "[0,0,1]" in result["message"]["text"]
    body = page(refute)
    shown = [of_class(body, part)[0].find("pre") for part in ("input", "expected", "actual")]
    assert list(map(words, shown)) == ["[0,0,1]", "1", "0"]
    steps = of_class(body, "steps")[0].findall(".//tbody/tr")
    assert words(steps[0][1]) == "found" and words(steps[-1][3]) == "[[0,0,1]]"


def test_a_crash_is_placed_in_the_repository(refute):
    summary = refute.write("summary.md", "earlier\n")
    run = refute(
        *check_sum(refute, CRASHES, "my code/mine.py"),
        *FILES,
        GITHUB_ACTIONS="true",
        GITHUB_WORKSPACE=str(refute.folder.parent),
        GITHUB_STEP_SUMMARY=str(summary),
    )
    path = f"{refute.folder.name}/my code/mine.py"
    ((name, properties, data),) = workflow_commands(run.stdout)
    assert (name, properties["file"], properties["line"]) == ("error", path, "3")
    assert "TypeError" in data and "\nrerun" in data
    assert sarif(refute)["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": urllib.parse.quote(path)},
        "region": {"startLine": 3},
    }
    assert summary.read_text().startswith("earlier\n")
    assert f"| `sum` | `{path}` | **crash** |" in summary.read_text()


@pytest.mark.parametrize("command", ["fuzz", "replay", "shrink"])
def test_each_command_writes_files(refute, command):
    check_sum(refute, WRONG)
    refute.write("case.json", "[[1,2,3]]")
    case = () if command == "fuzz" else ("case.json",)
    flags = ("--solver", "mine.py", "--oracle", "oracle.py", *SEARCH, *FILES)
    assert refute(command, "sum.spec", *case, *flags).returncode == 1
    assert junit(refute).get("failures") == "1" and len(sarif(refute)["results"]) == 1
    assert len(of_class(page(refute), "finding")) == 1


@pytest.mark.parametrize(
    "mistake, message",
    [
        (("check", "absent.spec", "mine.py"), "absent.spec"),
        (("check", "sum.spec", "absent.py"), "absent.py"),
        (("check", "sum.spec", "mine.py", "--time", "soon"), "`soon` is not a time"),
    ],
)
def test_files_are_written_after_an_error(refute, mistake, message):
    check_sum(refute, RIGHT)
    assert refute(*mistake, *FILES).returncode == 2
    assert message in junit(refute).find(".//error").text
    (invocation,) = sarif(refute)["invocations"]
    assert not invocation["executionSuccessful"]
    assert message in invocation["toolExecutionNotifications"][0]["message"]["text"]
    assert message in words(page(refute))


def test_files_are_written_after_ctrl_c(refute):
    started = refute.folder / "started"
    check = check_sum(refute, f"open({str(started)!r}, 'w').close()\n{RIGHT}")
    command = [REFUTE, *check[:5], "--time", "10m", *FROM_NOTHING, *FILES]
    with subprocess.Popen(command, cwd=refute.folder, env=environment()) as process:
        while not started.exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert junit(refute).find(".//skipped") is not None
    assert sarif(refute)["invocations"][0]["exitCode"] == 130
    assert words(of_class(page(refute), "badge")[0]) == "interrupted"


@pytest.mark.parametrize("source, verdict", [(RIGHT, "error"), (WRONG, "fail")])
def test_a_file_that_cannot_be_written(refute, source, verdict):
    result = refute.json(
        *check_sum(refute, source),
        *("--junit", "mine.py/r.xml", "--sarif", "out/r.sarif", "--html", "."),
        GITHUB_STEP_SUMMARY="absent/summary.md",
    )
    assert result["verdict"] == verdict
    assert "--junit: cannot write mine.py/r.xml" in result["message"]
    assert "--html: cannot write .: Is a directory" in result["message"]
    assert "GITHUB_STEP_SUMMARY: cannot write absent/summary.md" in result["message"]
    sarif(refute)


def test_a_link_is_written_through(refute):
    target = refute.write("out/r.xml", "old")
    (refute.folder / "link").symlink_to(target)
    refute(*check_sum(refute, RIGHT), "--junit", "link")
    assert (refute.folder / "link").is_symlink() and junit(refute).get("tests") == "1"


def test_hostile_text_stays_text_in_files(refute):
    assert refute(*check_hostile(refute), *FILES, GITHUB_STEP_SUMMARY="s.md").returncode == 1
    case = junit(refute).find(".//testcase")
    assert case.get("name") == HOSTILE_NAME
    assert "</script>]]>&amp;" in case[0].text and r"\x1b[31m\x01" in case[0].text

    (result,) = sarif(refute)["results"]
    uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert uri == urllib.parse.quote(HOSTILE_NAME)
    assert "{{0}}" in result["message"]["text"] and "](" not in result["message"]["text"]

    summary = (refute.folder / "s.md").read_text()
    prose = re.sub(r"(?ms)^(`{3,})text\n.*?^\1`*$", "", summary)
    assert "<script>" in summary
    assert not re.search(r"<(?!/?code>)|# heading|\]\(", prose)
    assert {row.count("|") for row in prose.splitlines() if "|" in row} == {6}

    seen = in_chromium(
        refute,
        """{title: page.title, active: all("script, img, b, [src], [href]").length,
            name: all("h2 small")[0].textContent, answer: all(".actual pre")[0].textContent}""",
    )
    assert (seen["title"], seen["active"], seen["name"]) == ("refute check: fail", 0, HOSTILE_NAME)
    assert seen["answer"].startswith("</code></pre><script>document.title='run'</script>]]>&amp;\n")
    assert seen["answer"].endswith(r"\x1b[31m\x01\xef\xbf\xbf")


def test_hostile_text_starts_no_workflow_command(refute):
    check = check_hostile(refute)
    plain = refute(*check, GITHUB_ACTIONS="true")
    as_json = refute(*check, "--json", GITHUB_ACTIONS="true")
    assert "##[warning]old" in json.loads(as_json.stdout)["findings"][0]["actual"]
    for run in (plain, as_json):
        ((name, properties, data),) = workflow_commands(run.stdout) + workflow_commands(run.stderr)
        assert name == "error" and set(properties) == {"file", "line", "title"}
        assert properties["file"].startswith("a,b: <img") and "100%0A" in data


def test_a_hostile_error_starts_no_workflow_command(refute):
    run = refute("check", "x\n::warning::a\n\u2003::warning::b ##[c]", "y", GITHUB_ACTIONS="true")
    assert "warning::a" in run.stderr and workflow_commands(run.stderr) == []
    assert [command[0] for command in workflow_commands(run.stdout)] == ["error"]


def test_generated_inputs_are_left_alone_in_github_actions(refute):
    refute.write("sum.spec", SUM_SPEC)
    gen = ("gen", "sum.spec", "--seed", "1")
    assert refute(*gen, GITHUB_ACTIONS="true").stdout == refute(*gen).stdout


def test_output_is_plain_off_a_terminal(refute):
    run = refute(*check_sum(refute, WRONG), TERM="xterm")
    assert run.stdout.startswith("FAIL sum") and not re.search("\x1b|::", run.stdout + run.stderr)


@pytest.mark.parametrize(
    "term, no_color, coloured", [("xterm", "", True), ("xterm", "1", False), ("dumb", "", False)]
)
def test_colour_on_a_terminal(refute, term, no_color, coloured):
    screen, terminal = pty.openpty()
    subprocess.run(
        [REFUTE, *check_sum(refute, WRONG)],
        cwd=refute.folder,
        env=environment(TERM=term, NO_COLOR=no_color),
        stdout=terminal,
    )
    shown = os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert shown.startswith(b"\x1b[1;31mFAIL\x1b[0m" if coloured else b"FAIL")
    assert (b"\x1b" in shown) == coloured


def draw(refute, fields, arguments):
    """The page for one failing input, as it is."""
    refute.write("p.spec", f"{fields}\nreturns int\n")
    names = ", ".join(re.findall(r"(?m)^(\w+):", fields))
    refute.write("oracle.py", f"def solution({names}):\n    return 0\n")
    refute.write("mine.py", f"def solution({names}):\n    return 1\n")
    refute.write("case.json", json.dumps(arguments))
    flags = ("--solver", "mine.py", "--oracle", "oracle.py", *SEARCH, *FILES)
    assert refute("replay", "p.spec", "case.json", *flags).returncode == 1
    return page(refute)


@pytest.mark.parametrize(
    "shape, arguments, labels, edges, arrows",
    [
        ("tree(n)", [3, [[2, 1], [1, 3]]], "1 2 3", 2, 0),
        ("tree(n)", [1, []], "1", 0, 0),
        ("graph(n, 0..9, first = 0)", [2, []], "0 1", 0, 0),
        ("graph(n, 0..9, directed, loops)", [4, [[1, 2], [2, 1], [2, 2]]], "1 2 3 4", 3, 3),
        ("graph(n, 0..9, weight = int(1..99))", [3, [[1, 2, 77]]], "77 1 2 3", 1, 0),
        ("list(1..2, tree(n))", [2, [[[1, 2]], [[2, 1]]]], "1 2 1 2", 2, 0),
        ("list(n, list(2, int(0..9)))", [2, [[1, 2], [3, 4]]], "1 2 3 4", 0, 0),
        ('list(n, string(2, "<&"))', [1, ["<&"]], "< &", 0, 0),
        ("list(n, tuple(int(0..9), int(0..9)))", [1, [[1, 2]]], "", 0, 0),
        ("list(n, list(1..2, int(0..9)))", [2, [[1, 2], [3]]], "", 0, 0),
    ],
)
def test_drawings(refute, shape, arguments, labels, edges, arrows):
    body = draw(refute, f"n: int(1..9)\nx: {shape}", arguments)
    assert " ".join(map(words, body.iter("text"))) == labels
    assert (len(of_class(body, "edge")), len(of_class(body, "arrow"))) == (edges, arrows)


def test_a_large_graph_is_described(refute):
    body = draw(refute, "n: int(1..999)\nx: graph(n, 0..9)", [500, [[1, 2]]])
    assert "x: a graph of 500 vertices and 1 edge, too large to draw." in words(body)


def test_the_page_fits_a_narrow_window(refute):
    fields = "n: int(1..9)\nt: tree(n)\ng: graph(n, 0..9, loops, parallel, weight = int(1..1e9))\n"
    star = [[1, leaf] for leaf in range(2, 10)]
    edges = [[1, 1, 10**9], [1, 1, 2], [2, 3, 3], [3, 2, 4]]
    draw(refute, fields + 's: string(1..999, "a")', [9, star, edges, "a" * 999])
    seen = in_chromium(
        refute,
        """{width: page.documentElement.scrollWidth,
            styled: frames[0].getComputedStyle(all(".edge")[0]).fill == "none",
            inside: all("circle, path, text").map((part) => {
              const box = part.getBoundingClientRect();
              const frame = part.closest("svg").getBoundingClientRect();
              return box.width + box.height > 0 && box.left >= frame.left &&
                  box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
            })}""",
        width=400,
    )
    assert seen["width"] <= 400 and seen["styled"]
    assert seen["inside"] == [True] * (2 * 18 + 8 + 2 * 4)


def test_the_plot_of_a_profile(refute):
    check_sum(refute, RIGHT)
    flags = ("--seed", "1", "--cases", "5", "--no-save", *FILES)
    (run,) = refute.json("profile", "sum.spec", "mine.py", *flags)["runs"]
    body = page(refute)
    assert len(of_class(body, "point")) == len(run["profile"]["points"]) > 0
    assert run["profile"]["growth"] in words(body) and "limit 2 s" in words(body)


BRANCHES = """#include <cstdlib>
#include <vector>
int solution(std::vector<int> xs) {
  if (xs[0] == 1) {
    std::abort();
  }
  if (xs[0] == 2) {
    for (volatile int spin = 0;;) spin = 1;
  }
  if (xs[0] == 3) {
    return 3;
  }
  if (xs[0] > 100) {
    return -1;
  }
  if (xs.size() > 30) return -2;
  return 0;
}
"""


def unreached_lines(body):
    return [int(words(row[0])) for row in of_class(body, "unreached")]


def test_unreached_lines_outlast_a_crash_and_a_hang(refute):
    check_sum(refute, BRANCHES, "mine.cpp")
    for number in (1, 2, 3, 4):
        refute.write(f"cases/{number}.json", f"[[{number + 10 * (number == 4)}]]")
    refute.write("oracle.py", "def solution(xs):\n    return -5\n")
    flags = ("--solver", "mine.cpp", "--oracle", "oracle.py", "--time-limit", "200ms")
    result = refute.json("replay", "sum.spec", "cases", *flags, *SEARCH, *FILES)
    assert {"crash", "timeout"} < {finding["kind"] for finding in result["findings"]}
    body = page(refute)
    assert unreached_lines(body) == [13, 14, 15, 16]
    assert words(list(body.iter("mark"))[-1]) == "return -2"
    assert "a sample of 4 inputs" in words(body) and "2 inputs crashed" in words(body)


def test_unreached_lines_of_a_program(refute):
    refute.write("echo.spec", "n: int(1..9)\n")
    refute.write("oracle.py", "print(input())\n")
    refute.write(
        "mine.cpp",
        '#include <cstdio>\nint main() {\n  int n;\n  scanf("%d", &n);\n'
        '  if (n > 9) puts("never");\n  if (n > 5) return printf("%d", n), 0;\n'
        '  printf("%d", n);\n}\n',
    )
    check = ("check", "echo.spec", "mine.cpp", "--oracle", "oracle.py", *SEARCH, *FILES)
    assert refute(*check).returncode == 0
    assert unreached_lines(page(refute)) == [5]

    assert refute(*check, LLVM_COV="absent-llvm-cov").returncode == 0
    assert "Not measured: there is no llvm-cov" in words(page(refute))
