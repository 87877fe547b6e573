"""The catalog's solvers, as test parameters."""

import csv

from conftest import ROOT

with open(ROOT / "fuzz/tests/catalog_faults.tsv", encoding="utf-8") as table:
    FAULTS = list(csv.DictReader(table, delimiter="\t"))

SMALL_FAULTS = [fault for fault in FAULTS if fault["shows"] == "small"]
SCALE_FAULTS = [fault for fault in FAULTS if fault["shows"] == "scale"]
PROBLEMS = sorted(spec.stem for spec in ROOT.glob("fuzz/targets/*.spec"))


def name_of(fault):
    return fault["file"].removeprefix("solvers/").replace("faulty/", "")
