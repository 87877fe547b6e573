"""Makes reports, and reads them as CI services and browsers do."""

import html
import json
import os
import re
import shutil
import subprocess
import urllib.parse
from xml.etree import ElementTree

from conftest import FROM_NOTHING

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
