"""`python -m pipeline spectra` and `scan`, as people run them."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pipeline.__main__ import main

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a command in this process, which saves importing QuTiP again for each test."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["pipeline", *map(str, arguments)])
        try:
            code = main()
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def sample(run, tmp_path):
    path = tmp_path / "spectra.csv"
    assert run("spectra", "--n", 3, "--k", 12, "--pairs", 100, "-o", path)[0] == 0
    return path


def thresholds(output):
    return {(row["seed"], row["target"]): row["k_star"] for row in json.loads(output)["thresholds"]}


def on_every_split(damping, dephasing):
    return {
        (seed, target): k
        for seed in (42, 43, 44)
        for target, k in (("gamma1", damping), ("gammaphi", dephasing))
    }


def test_the_papers_thresholds_from_the_shell(tmp_path):
    def shell(*arguments):
        command = [sys.executable, "-W", "error", "-m", "pipeline", *arguments]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout

    path = tmp_path / "spectra.csv"
    shell("spectra", "--n", "6", "--field", "0", "--k", "80", "--pairs", "1000", "-o", path)
    assert thresholds(shell("scan", path, "--format", "json")) == on_every_split(13, 64)


def test_file_has_the_papers_layout_and_every_stored_digit(sample):
    table = pd.read_csv(sample, dtype=str).map(float)
    predictors = [f"eig_{part}_{index:03d}" for part in ("real", "imag") for index in range(12)]
    assert table.columns.tolist() == ["gamma1", "gammaphi", "k", "n", "omega", "J", *predictors]
    assert table[["k", "n", "omega", "J"]].drop_duplicates().to_numpy().tolist() == [[12, 3, 1.0, 0.05]]
    rates = table[["gamma1", "gammaphi"]].to_numpy()
    np.testing.assert_array_max_ulp(rates, np.random.default_rng(0).uniform(0.005, 0.05, (100, 2)), 1)
    slowest = np.minimum(rates[:, 0], rates[:, 0] / 2 + 2 * rates[:, 1])
    np.testing.assert_array_equal(table.eig_real_000, -slowest.astype(np.float32))


def test_a_threshold_past_the_budget_is_null(run, tmp_path):
    path = tmp_path / "field.csv"
    run("spectra", "--n", 4, "--field", 0.01, "--k", 15, "-o", path)
    assert thresholds(run("scan", path, "--format", "json")[1]) == on_every_split(14, None)
    assert run("scan", path)[1].splitlines()[-1].split() == ["44", "14", ">15"]


def test_a_size_far_past_dense_matrices_works_without_a_field(run, tmp_path):
    path = tmp_path / "large.csv"
    assert run("spectra", "--n", 40, "--k", 90, "-o", path)[0] == 0
    assert thresholds(run("scan", path, "--format", "json")[1]) == on_every_split(81, None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--n 0", "--n: '0' is not a whole number"),
        ("--pairs 1e3", "--pairs: '1e3' is not a whole number"),
        ("--field nan", "--field: 'nan' is not a finite number"),
        ("--field weak", "--field: 'weak' is not a finite number"),
        ("--n 2 --k 16", "n=2 has only 15"),
        ("--n 40 --field 0.01", "symmetry blocks of n=40 in a field need more than"),
        ("--n 1000000000 --field 0.01", "in a field need more than"),
        ("--pairs 1000000000000", "GiB of memory; ask for fewer"),
        ("--n 2 --field 1e12", "rounding errors exceed the steady-mode cutoff"),
    ],
)
def test_spectra_refuses_and_keeps_the_old_file(run, tmp_path, arguments, message):
    path = tmp_path / "spectra.csv"
    path.write_text("earlier")
    code, _, errors = run("spectra", *arguments.split(), "-o", path)
    assert code == 2
    assert message in errors
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(("name", "message"), [(".", "not a regular file"), ("no/x.csv", "does not exist")])
def test_spectra_names_a_bad_destination(run, tmp_path, name, message):
    code, _, errors = run("spectra", "-o", tmp_path / name)
    assert code == 2
    assert message in errors


@pytest.mark.parametrize(
    "resave",
    [
        pytest.param(lambda text: "\ufeff" + text.replace("\n", "\r\n"), id="excel"),
        pytest.param(lambda text: text.replace(",", ";").replace(".", ","), id="decimal commas"),
        pytest.param(lambda text: text.replace(",", "\t").replace("-", "−"), id="tabs and minus signs"),
        pytest.param(
            lambda text: "My spectra\n\n" + text.replace("\n", ",,\n\n") + "# end", id="title and gaps"
        ),
        pytest.param(lambda text: text.upper().replace(",", " , "), id="capitals and spaces"),
    ],
)
def test_scan_reads_a_file_saved_another_way(run, sample, resave):
    sample.write_bytes(resave(sample.read_text()).encode())
    assert thresholds(run("scan", sample, "--format", "json")[1]) == on_every_split(10, 10)


def test_scan_finds_columns_by_name_in_a_compressed_file(run, sample):
    path = sample.with_suffix(".csv.gz")
    path.write_bytes(gzip.compress(pd.read_csv(sample, dtype=str).iloc[:, ::-1].to_csv().encode()))
    assert thresholds(run("scan", path, "--format", "json")[1]) == on_every_split(10, 10)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", ": no header with an eig_real_000 column"),
        (lambda data: data.splitlines()[0], ": no rows below the header"),
        (
            lambda data: b"\n".join(data.splitlines()[:4]),
            ": a held-out set needs 5 rows or more, and it has 3",
        ),
        (lambda data: data.replace(b"gammaphi", b"phi"), ": the header lacks the column gammaphi"),
        (lambda data: data.replace(b"real_003", b"real_012"), ": the header lacks the column eig_real_003"),
        (lambda data: data.replace(b"omega", b"gamma1"), ": the header repeats the column gamma1"),
        (lambda data: data.replace(b"\n0.", b"\nx.", 1), ":2: gamma1 holds 'x.03"),
        (lambda data: data + b"#DIV/0!" + b",1" * 29, ":102: gamma1 holds '#DIV/0!'"),
        (lambda data: data + b"nan" + b",1" * 29, ":102: gamma1 holds 'nan'"),
        (lambda data: data + b"1,2,3", ":102: the row ends sooner than the others"),
        (lambda data: data + b"1," * 31, ": damaged file"),
        (lambda data: data + b'"unclosed', ": damaged file"),
        (lambda data: data.decode().encode("utf-16"), ": not UTF-8 text"),
    ],
)
def test_scan_names_the_place_and_cause_of_damage(run, sample, damage, message):
    sample.write_bytes(damage(sample.read_bytes()))
    code, output, errors = run("scan", sample, "--format", "json")
    assert (code, output) == (2, "")
    assert errors.startswith(f"error: {sample}{message}")


def test_scan_names_a_missing_file(run, tmp_path):
    path = tmp_path / "absent.csv"
    assert run("scan", path) == (2, "", f"error: {path}: No such file or directory\n")
