"""The training command, with the real libraries on a real Dask scheduler."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import numpy as np
import pandas as pd
import pytest

FAMILIES = ["autogluon", "lightgbm", "xgboost", "catboost"]
RESULT_FILES = ["chosen.csv", "predictions.csv", "protocol.json", "trace.csv"]
QUICK = "build/learners-quick"
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# Cached bytecode shortens the start-up of each of the many processes.
VARIABLES = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "OMP_NUM_THREADS": "1"}


def read(path):
    return pd.read_csv(path)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)


class Lab:
    """A scheduler and its workers. None of them can see the client's folder."""

    def __init__(self, python, copy_project, scratch, stack):
        self.python, self.scratch = python, scratch
        self.code = copy_project()
        self.project = copy_project("features.csv.xz")
        self.log = scratch / "scheduler.log"
        self.log.touch()
        stack.enter_context(self.process("dask_scheduler", "--port", "0", cwd=self.code))
        wait_until(lambda: "dashboard at" in self.log.read_text())
        self.address = self.log.read_text().split("Scheduler at:")[1].split()[0]

    @contextmanager
    def process(self, module, *arguments, cwd, **variables):
        command = [self.python, "-m", f"distributed.cli.{module}", *LOOPBACK, *arguments]
        environment = VARIABLES | {"TMPDIR": str(self.scratch)} | variables
        with (
            (self.scratch / f"{module.removeprefix('dask_')}.log").open("a") as log,
            subprocess.Popen(command, cwd=cwd, env=environment, stderr=log) as process,
        ):
            try:
                yield process
            finally:
                process.kill()

    @contextmanager
    def worker(self, cwd=None, threads=1, **variables):
        def count(event):
            return self.log.read_text().count(event)

        joined = count("Starting worker compute stream")
        arguments = [self.address, "--no-nanny", "--nthreads", str(threads)]
        with self.process("dask_worker", *arguments, cwd=cwd or self.code, **variables) as process:
            wait_until(lambda: count("Starting worker compute stream") > joined)
            yield process
            left = count("Remove worker") + (process.poll() is None)
        wait_until(lambda: count("Remove worker") >= left)

    def command(self, *arguments, local=False):
        where = ["--workers", "1"] if local else ["--scheduler", self.address]
        return [self.python, "-m", "pipeline.learners", "--profile", "quick", *where, *arguments]

    def train(self, *arguments, local=False):
        command = self.command(*arguments, local=local)
        return subprocess.run(
            command, cwd=self.project, env=VARIABLES, capture_output=True, text=True, timeout=300
        )

    def start(self, *arguments):
        return subprocess.Popen(
            self.command(*arguments), cwd=self.project, env=VARIABLES, stderr=subprocess.PIPE, text=True
        )


@pytest.fixture(scope="module")
def lab(learner_python, copy_project, tmp_path_factory):
    with ExitStack() as stack:
        lab = Lab(learner_python, copy_project, tmp_path_factory.mktemp("lab"), stack)
        stack.enter_context(lab.worker())
        lab.victim_disk = tmp_path_factory.mktemp("victim")
        lab.victim = stack.enter_context(lab.worker(TMPDIR=str(lab.victim_disk)))
        yield lab


@pytest.fixture(scope="module")
def quick(lab):
    result = lab.train("--cpu-times", "times")
    assert result.returncode == 0, result.stderr
    assert "[4/4] catboost" in result.stderr
    assert " left" in result.stderr
    return lab.project / QUICK


@pytest.fixture(scope="module")
def features(root):
    return read(root / "artifacts/learners/features.csv.xz")


def assert_same_results(first, second, family):
    for name in RESULT_FILES:
        assert (first / family / name).read_bytes() == (second / family / name).read_bytes(), name


def assert_refused(result, *words):
    assert result.returncode == 2, result.stderr
    assert "Traceback" not in result.stderr
    for word in words:
        assert word in result.stderr


@pytest.mark.parametrize("family", FAMILIES)
def test_each_library_learns_and_keeps_its_best_evaluation(lab, quick, features, family):
    predictions = read(quick / family / "predictions.csv").join(features[["gamma1"]], on="row")
    for (_, seed), run in predictions.groupby(["k", "seed"]):
        assert list(run["row"]) == list(features.index[features[f"split_{seed}"] == "test"])
        assert np.corrcoef(run["gamma1"], run["gamma1_predicted"])[0, 1] > 0.95
    trace, chosen = (read(quick / family / name) for name in ("trace.csv", "chosen.csv"))
    assert len(chosen) == 4
    assert len(trace) == (4 if family == "autogluon" else 8)
    losses = (trace["validation_gamma1_mae"] + trace["validation_gammaphi_mae"]) / 2
    assert list(chosen["validation_joint_mae"]) == list(losses.groupby([trace["k"], trace["seed"]]).min())
    assert json.loads((quick / family / "protocol.json").read_text())["profile"]["name"] == "quick"
    assert read(lab.project / "times" / f"{family}.csv")["cpu_seconds"].sum() > 0


def test_autogluon_trains_its_two_networks(quick):
    for members in read(quick / "autogluon/chosen.csv")["gammaphi_members"]:
        assert {"NeuralNetTorch", "NeuralNetFastAI"} < set(members.split())


def spoil(features, partition, path):
    spoiled = features.copy()
    spoiled.loc[spoiled["split_42"] == partition, ["gamma1", "gammaphi"]] = 1.0
    spoiled.iloc[:, :5].join(spoiled.filter(regex=r"eig_.*_0[0-7]")).to_csv(path, index=False)
    return path


def first_split(folder, family, name):
    return read(folder / family / name).query("seed == 42")


def test_spoiled_test_targets_change_nothing(lab, quick, features, tmp_path):
    result = lab.train("--features", spoil(features, "test", tmp_path / "spoiled.csv"), "--output", tmp_path)
    assert result.returncode == 0, result.stderr
    for family in FAMILIES:
        for name in ("chosen.csv", "trace.csv", "predictions.csv"):
            before, after = (first_split(folder, family, name) for folder in (quick, tmp_path))
            pd.testing.assert_frame_equal(before, after, check_exact=True)
        # The control: the other split trains on some of those rows, and does notice.
        before, after = (read(folder / family / "predictions.csv") for folder in (quick, tmp_path))
        assert not before.equals(after)


def test_a_restart_repeats_only_what_is_unfinished_or_damaged(lab, quick, features, tmp_path):
    checkpoints = tmp_path / "checkpoints"
    arguments = ["--family", "lightgbm", "--output", tmp_path, "--checkpoints", checkpoints]
    obstacle = tmp_path / "lightgbm/predictions.csv"
    obstacle.mkdir(parents=True)
    assert_refused(lab.train(*arguments), "predictions.csv")
    obstacle.rmdir()
    missing, damaged, *kept = sorted(checkpoints.iterdir())
    assert len(kept) == 2
    missing.unlink()
    damaged.write_text("{")

    other_data = lab.train(*arguments, "--features", spoil(features, "train", tmp_path / "spoiled.csv"))
    assert "4 runs to train, 0 restored" in other_data.stderr
    assert "2 runs to train, 2 restored" in lab.train(*arguments).stderr
    assert_same_results(quick, tmp_path, "lightgbm")
    assert not checkpoints.exists()


@pytest.mark.parametrize(
    ("name", "same_key"),
    [
        ("running/command.py", True),
        ("running/requirements.txt", True),
        ("families/autogluon.txt", True),
        ("families/xgboost.py", False),
        ("requirements.txt", False),
        ("tuning.py", False),
    ],
)
def test_checkpoints_depend_only_on_what_decides_results(copy_project, name, same_key):
    project = copy_project()
    code = "from pipeline.learners.running.environment import recipe; print(recipe('xgboost'))"
    before = subprocess.check_output([sys.executable, "-c", code], cwd=project)
    with (project / "pipeline/learners" / name).open("a") as source:
        source.write("# edited\n")
    assert (subprocess.check_output([sys.executable, "-c", code], cwd=project) == before) == same_key


def test_a_worker_with_other_code_versions_or_threads_is_refused(lab, copy_project, tmp_path):
    edited = copy_project()
    with (edited / "pipeline/learners/tuning.py").open("a") as source:
        source.write("PATIENCE = 5\n")
    record = tmp_path / "hyperopt-0.2.7.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: hyperopt\nVersion: 0.2.7\n")
    for settings, reason in [
        ({"cwd": edited}, "tuning.py is"),
        ({"PYTHONPATH": str(tmp_path)}, "hyperopt is 0.2.7, not 0.3.0"),
        ({"threads": 2}, "--nthreads 1"),
    ]:
        with lab.worker(**settings):
            assert_refused(lab.train("--family", "xgboost", "--output", tmp_path), "refused worker", reason)
    assert not (tmp_path / "xgboost/predictions.csv").exists()


def test_a_repeated_run_is_compared_with_its_saved_predictions(lab, quick, tmp_path):
    run = ["--family", "catboost", "--k", "80", "--seed", "43"]
    same = lab.train(*run, local=True)
    assert same.returncode == 0, same.stderr
    assert "all 400 predictions are identical" in same.stdout

    path = shutil.copytree(quick / "catboost", tmp_path / "catboost") / "predictions.csv"
    table = read(path)
    table.loc[len(table) - 1, "gammaphi_predicted"] += 1e-9
    table.to_csv(path, index=False)
    edited = lab.train(*run, "--output", tmp_path)
    assert edited.returncode == 1
    assert "1 of 400 predictions differ" in edited.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--output", "artifacts/learners"], "quick results must stay out of artifacts/"),
        (["--k", "80"], "needs all of --family, --k and --seed"),
        (["--family", "xgboost", "--k", "81", "--seed", "42"], "has no run xgboost k=81 seed=42"),
        (["--features", "absent.csv"], "absent.csv: cannot be read"),
    ],
)
def test_bad_options_get_a_clear_error(lab, arguments, message):
    assert_refused(lab.train(*arguments), message)


def test_an_empty_cell_is_located(lab, features, tmp_path):
    table = features.head(50).copy()
    table.loc[7, "eig_imag_003"] = np.nan
    table.to_csv(tmp_path / "gap.csv", index=False)
    assert_refused(lab.train("--features", tmp_path / "gap.csv"), "gap.csv, line 9: eig_imag_003")


def test_the_main_environment_is_refused(copy_project):
    command = [sys.executable, "-m", "pipeline.learners"]
    result = subprocess.run(command, cwd=copy_project(), capture_output=True, text=True)
    assert_refused(result, "not the learners' environment", "uv run")


def test_a_killed_workers_runs_go_to_the_other(lab, quick, tmp_path):
    earlier = set(lab.victim_disk.glob("autogluon-*"))
    with lab.start("--family", "autogluon", "--output", tmp_path) as client:
        wait_until(lambda: set(lab.victim_disk.glob("autogluon-*")) - earlier)  # it is in the middle of a fit
        lab.victim.kill()
        _, messages = client.communicate(timeout=300)
    assert client.returncode == 0, messages
    assert_same_results(quick, tmp_path, "autogluon")
