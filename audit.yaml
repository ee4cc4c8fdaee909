# The paper's text is not ours to publish, so there is no `manuscript:` here. Pass a copy with --manuscript.

tolerances:
  approximate:
    rel: 0.1
    why: the paper says "near", "about" or "approximately"
  order-of-magnitude:
    factor: 3.16
    why: the paper gives only a power of ten
  unpublished-settings:
    rel: 0.25
    why: the result depends on settings that the paper does not publish
  unpublished-settings-from-one:
    rel: 0.25
    from: 1
    why: an R² or a percentage fall that depends on settings that the paper does not publish

assumptions:
  learner-search-spaces: >-
    The boosters' search spaces are unpublished. Ours were fixed once, from the cost of single fits and before any test
    error was seen; they are listed in artifacts/learners/FAMILY/protocol.json. Inferred from no printed number.
  learner-round-caps: >-
    Every boosted model, AutoGluon's members included, stops at 1000 rounds; a tuned booster stops sooner after 50 rounds
    without a better validation MAE. Fixed from cost alone, and inferred from no printed number.
  learner-columns: >-
    The tuned boosters skip columns that are constant, or copies of another, on the training rows, as AutoGluon does by
    itself. That changes what column sampling draws. Fixed from cost alone, and inferred from no printed number.
  learner-seeds: >-
    The split seed also seeds the search and the boosters. AutoGluon's four estimator seeds are 0 to 3, passed to each
    member. Inferred from no printed number.
  autogluon-members: >-
    AutoGluon runs on the CPU without PyTorch, so its two neural networks (NN_TORCH and FASTAI) are left out. Inferred
    from no printed number.
  learner-bootstrap-unit: >-
    A bootstrap interval resamples a family's 15 matched runs. Chosen before any test error was seen, because the paper's
    other statistics use those 15 blocks.
  learner-residuals: >-
    A residual is the prediction minus the true rate, as in the paper's error formulas, pooled over the three splits.
    Chosen before any test error was seen.
  learner-tests: >-
    Tests use the 5% level. Comparisons by budget, and of k=70 with k=80, use the paired t-test; the former are
    Holm-corrected. Chosen before any test error was seen; p=0.533 from three pairs rules out the Wilcoxon test.

stages:
  features:
    run: [python, -m, pipeline.features]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/coordinates.py
      - pipeline/features.py
      - pipeline/files.py
      - pipeline/model.py
      - pipeline/partitions.py
      - pipeline/protocol.py
      - pipeline/triangular.py
    outputs:
      - artifacts/learners/features.csv.xz
    slow: true
  spectra:
    run: [python, -m, pipeline.spectra]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/closed_form.py
      - pipeline/coordinates.py
      - pipeline/files.py
      - pipeline/model.py
      - pipeline/parallel.py
      - pipeline/protocol.py
      - pipeline/routes.py
      - pipeline/spectra.py
      - pipeline/spectrum_store.py
      - pipeline/symmetry.py
      - pipeline/triangular.py
    outputs:
      - artifacts/spectra/n3.npy
      - artifacts/spectra/n4.npy
      - artifacts/spectra/n5.npy
      - artifacts/spectra/n6.npy
  scan:
    run: [python, -m, pipeline.system_size]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/coordinates.py
      - pipeline/files.py
      - pipeline/parallel.py
      - pipeline/partitions.py
      - pipeline/protocol.py
      - pipeline/spectrum_store.py
      - pipeline/system_size.py
      - pipeline/threshold.py
      - artifacts/spectra/n3.npy
      - artifacts/spectra/n4.npy
      - artifacts/spectra/n5.npy
      - artifacts/spectra/n6.npy
    outputs:
      - artifacts/scans/thresholds.csv
      - artifacts/scans/onsets.csv
  transverse-field:
    run: [python, -m, pipeline.transverse_field]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/closed_form.py
      - pipeline/coordinates.py
      - pipeline/files.py
      - pipeline/model.py
      - pipeline/parallel.py
      - pipeline/partitions.py
      - pipeline/protocol.py
      - pipeline/routes.py
      - pipeline/symmetry.py
      - pipeline/threshold.py
      - pipeline/transverse_field.py
      - pipeline/triangular.py
    outputs:
      - artifacts/field/thresholds.csv
      - artifacts/field/onsets.csv
      - artifacts/field/spectra.csv
  structure:
    run: [python, -m, pipeline.structure]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/files.py
      - pipeline/model.py
      - pipeline/protocol.py
      - pipeline/structure.py
    outputs:
      - artifacts/model/structure.json
  steady-filter:
    run: [python, -m, pipeline.steady_filter]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/closed_form.py
      - pipeline/coordinates.py
      - pipeline/files.py
      - pipeline/model.py
      - pipeline/parallel.py
      - pipeline/partitions.py
      - pipeline/protocol.py
      - pipeline/routes.py
      - pipeline/spectrum_store.py
      - pipeline/steady_filter.py
      - pipeline/symmetry.py
      - pipeline/threshold.py
      - pipeline/transverse_field.py
      - pipeline/triangular.py
    outputs:
      - artifacts/model/steady_filter.csv
  closed-form:
    run: [python, -m, pipeline.closed_form_checks]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/closed_form.py
      - pipeline/closed_form_checks.py
      - pipeline/files.py
      - pipeline/model.py
      - pipeline/parallel.py
      - pipeline/protocol.py
      - pipeline/spectrum_store.py
      - pipeline/triangular.py
    outputs:
      - artifacts/closed_form/entrywise.csv
      - artifacts/closed_form/multiset.csv
      - artifacts/closed_form/dependence.json
  crossover:
    run: [python, -m, pipeline.crossover]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/closed_form.py
      - pipeline/coordinates.py
      - pipeline/crossover.py
      - pipeline/files.py
      - pipeline/model.py
      - pipeline/parallel.py
      - pipeline/protocol.py
      - pipeline/routes.py
      - pipeline/spectrum_store.py
      - pipeline/symmetry.py
      - pipeline/triangular.py
    outputs:
      - artifacts/bounds/crossover.csv
  confined-rates:
    run: [python, -m, pipeline.confined_rates]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/confined_rates.py
      - pipeline/coordinates.py
      - pipeline/files.py
      - pipeline/parallel.py
      - pipeline/partitions.py
      - pipeline/protocol.py
      - pipeline/spectrum_store.py
      - pipeline/system_size.py
      - pipeline/threshold.py
      - artifacts/spectra/n3.npy
      - artifacts/spectra/n4.npy
      - artifacts/spectra/n5.npy
      - artifacts/spectra/n6.npy
      - artifacts/bounds/crossover.csv
    outputs:
      - artifacts/bounds/confined_onsets.csv
  other-sizes:
    run: [python, -m, pipeline.other_sizes]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/closed_form.py
      - pipeline/coordinates.py
      - pipeline/files.py
      - pipeline/model.py
      - pipeline/other_sizes.py
      - pipeline/parallel.py
      - pipeline/partitions.py
      - pipeline/protocol.py
      - pipeline/routes.py
      - pipeline/spectrum_store.py
      - pipeline/symmetry.py
      - pipeline/threshold.py
      - pipeline/triangular.py
    outputs:
      - artifacts/beyond/onsets.csv
      - artifacts/beyond/errors_at_dimension.csv
      - artifacts/beyond/linear_recovery.csv
  baselines:
    run: [python, -m, pipeline.baselines]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/baselines.py
      - pipeline/coordinates.py
      - pipeline/estimators.py
      - pipeline/files.py
      - pipeline/parallel.py
      - pipeline/partitions.py
      - pipeline/protocol.py
      - pipeline/spectrum_store.py
      - artifacts/spectra/n6.npy
    outputs:
      - artifacts/baselines/runs.csv
      - artifacts/baselines/one_coordinate.csv
  rounding:
    run: [python, -m, pipeline.rounding]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/closed_form.py
      - pipeline/coordinates.py
      - pipeline/estimators.py
      - pipeline/files.py
      - pipeline/model.py
      - pipeline/parallel.py
      - pipeline/partitions.py
      - pipeline/protocol.py
      - pipeline/rounding.py
      - pipeline/spectrum_store.py
      - pipeline/triangular.py
      - artifacts/spectra/n6.npy
    outputs:
      - artifacts/baselines/spread.csv
  robustness:
    run: [python, -m, pipeline.robustness]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/coordinates.py
      - pipeline/estimators.py
      - pipeline/files.py
      - pipeline/holdouts.py
      - pipeline/parallel.py
      - pipeline/partitions.py
      - pipeline/protocol.py
      - pipeline/robustness.py
      - pipeline/spectrum_store.py
      - artifacts/spectra/n6.npy
    outputs:
      - artifacts/robustness/ablation.csv
      - artifacts/robustness/noise.csv
      - artifacts/robustness/holdout.csv
  degeneracy:
    run: [python, -m, pipeline.degeneracy]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/coordinates.py
      - pipeline/degeneracy.py
      - pipeline/files.py
      - pipeline/protocol.py
      - pipeline/spectrum_store.py
      - artifacts/spectra/n6.npy
    outputs:
      - artifacts/degeneracy/ranks.csv
      - artifacts/degeneracy/adjacent.csv
  validation:
    run: [python, -m, pipeline.validation]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/closed_form.py
      - pipeline/coordinates.py
      - pipeline/dataset.py
      - pipeline/files.py
      - pipeline/model.py
      - pipeline/parallel.py
      - pipeline/partitions.py
      - pipeline/protocol.py
      - pipeline/routes.py
      - pipeline/symmetry.py
      - pipeline/triangular.py
      - pipeline/validation.py
      - artifacts/learners/features.csv.xz
    outputs:
      - artifacts/validation/datasets.csv
      - artifacts/validation/partitions.csv
      - artifacts/validation/protocol.json
      - artifacts/validation/learner_features.json
  figures:
    run: [python, -m, pipeline.figures]
    inputs:
      - constraints.txt
      - pipeline/__init__.py
      - pipeline/figures.py
      - pipeline/files.py
      - pipeline/holdouts.py
      - pipeline/plotting.py
      - pipeline/protocol.py
      - pipeline/spectrum_store.py
      - artifacts/spectra/n6.npy
      - artifacts/scans/thresholds.csv
      - artifacts/scans/onsets.csv
      - artifacts/field/onsets.csv
      - artifacts/degeneracy/adjacent.csv
      - artifacts/robustness/ablation.csv
      - artifacts/robustness/noise.csv
      - artifacts/robustness/holdout.csv
    outputs:
      - artifacts/figures/figure-1e.png
      - artifacts/figures/figure-1f.png
      - artifacts/figures/figure-3.png
      - artifacts/figures/figure-5.png
      - artifacts/figures/figure-6.png
  autogluon:
    run: [python, -m, uv, run, --isolated, --no-project, --python, ">=3.11,<3.14", --with-requirements, pipeline/learners/requirements.txt,
      python, -m, pipeline.learners.autogluon_family, --cpu-times, benchmarks/learner-cpu]
    inputs:
      - artifacts/learners/features.csv.xz
      - pipeline/__init__.py
      - pipeline/learners/__init__.py
      - pipeline/learners/autogluon_family.py
      - pipeline/learners/benchmark.py
      - pipeline/learners/cluster.py
      - pipeline/learners/command.py
      - pipeline/learners/environment.py
      - pipeline/learners/partitions.py
      - pipeline/learners/protocol.py
      - pipeline/learners/selection.py
      - pipeline/learners/storage.py
      - pipeline/learners/task.py
      - pipeline/learners/requirements.txt
    outputs:
      - artifacts/learners/autogluon/chosen.csv
      - artifacts/learners/autogluon/predictions.csv
      - artifacts/learners/autogluon/protocol.json
      - artifacts/learners/autogluon/trace.csv
    slow: true
  lightgbm:
    run: [python, -m, uv, run, --isolated, --no-project, --python, ">=3.11,<3.14", --with-requirements, pipeline/learners/requirements.txt,
      python, -m, pipeline.learners.lightgbm_family, --cpu-times, benchmarks/learner-cpu]
    inputs:
      - artifacts/learners/features.csv.xz
      - pipeline/__init__.py
      - pipeline/learners/__init__.py
      - pipeline/learners/benchmark.py
      - pipeline/learners/cluster.py
      - pipeline/learners/command.py
      - pipeline/learners/environment.py
      - pipeline/learners/lightgbm_family.py
      - pipeline/learners/partitions.py
      - pipeline/learners/protocol.py
      - pipeline/learners/selection.py
      - pipeline/learners/storage.py
      - pipeline/learners/task.py
      - pipeline/learners/tuning.py
      - pipeline/learners/requirements.txt
    outputs:
      - artifacts/learners/lightgbm/chosen.csv
      - artifacts/learners/lightgbm/predictions.csv
      - artifacts/learners/lightgbm/protocol.json
      - artifacts/learners/lightgbm/trace.csv
    slow: true
  xgboost:
    run: [python, -m, uv, run, --isolated, --no-project, --python, ">=3.11,<3.14", --with-requirements, pipeline/learners/requirements.txt,
      python, -m, pipeline.learners.xgboost_family, --cpu-times, benchmarks/learner-cpu]
    inputs:
      - artifacts/learners/features.csv.xz
      - pipeline/__init__.py
      - pipeline/learners/__init__.py
      - pipeline/learners/benchmark.py
      - pipeline/learners/cluster.py
      - pipeline/learners/command.py
      - pipeline/learners/environment.py
      - pipeline/learners/partitions.py
      - pipeline/learners/protocol.py
      - pipeline/learners/selection.py
      - pipeline/learners/storage.py
      - pipeline/learners/task.py
      - pipeline/learners/tuning.py
      - pipeline/learners/xgboost_family.py
      - pipeline/learners/requirements.txt
    outputs:
      - artifacts/learners/xgboost/chosen.csv
      - artifacts/learners/xgboost/predictions.csv
      - artifacts/learners/xgboost/protocol.json
      - artifacts/learners/xgboost/trace.csv
    slow: true
  catboost:
    run: [python, -m, uv, run, --isolated, --no-project, --python, ">=3.11,<3.14", --with-requirements, pipeline/learners/requirements.txt,
      python, -m, pipeline.learners.catboost_family, --cpu-times, benchmarks/learner-cpu]
    inputs:
      - artifacts/learners/features.csv.xz
      - pipeline/__init__.py
      - pipeline/learners/__init__.py
      - pipeline/learners/benchmark.py
      - pipeline/learners/catboost_family.py
      - pipeline/learners/cluster.py
      - pipeline/learners/command.py
      - pipeline/learners/environment.py
      - pipeline/learners/partitions.py
      - pipeline/learners/protocol.py
      - pipeline/learners/selection.py
      - pipeline/learners/storage.py
      - pipeline/learners/task.py
      - pipeline/learners/tuning.py
      - pipeline/learners/requirements.txt
    outputs:
      - artifacts/learners/catboost/chosen.csv
      - artifacts/learners/catboost/predictions.csv
      - artifacts/learners/catboost/protocol.json
      - artifacts/learners/catboost/trace.csv
    slow: true
  attribution:
    run: [python, -m, uv, run, --isolated, --no-project, --python, ">=3.11,<3.14", --with-requirements, pipeline/learners/requirements.txt,
      python, -m, pipeline.learners.attribution]
    inputs:
      - artifacts/learners/features.csv.xz
      - artifacts/learners/xgboost/chosen.csv
      - artifacts/learners/xgboost/predictions.csv
      - pipeline/__init__.py
      - pipeline/learners/__init__.py
      - pipeline/learners/attribution.py
      - pipeline/learners/benchmark.py
      - pipeline/learners/cluster.py
      - pipeline/learners/command.py
      - pipeline/learners/environment.py
      - pipeline/learners/partitions.py
      - pipeline/learners/protocol.py
      - pipeline/learners/selection.py
      - pipeline/learners/storage.py
      - pipeline/learners/task.py
      - pipeline/learners/tuning.py
      - pipeline/learners/xgboost_family.py
      - pipeline/learners/requirements.txt
    outputs: [artifacts/learners/attribution/permutation.csv, artifacts/learners/attribution/shap.csv]
    slow: true
