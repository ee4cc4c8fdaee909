# The paper's text is not ours to publish, so there is no `manuscript:` here. Pass a copy with --manuscript.

title: A Spectral Identifiability Threshold for Dissipative Rate Recovery from Truncated Liouvillian Spectra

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
  rate-pairs: >-
    The rate pairs are default_rng(0).uniform(0.005, 0.05, (1000, 2)), with gamma1 in the first column, each rounded once
    as a fused multiply-add does. The layout was inferred from the counts 60 and 120 in II.2, and the rounding from
    2.65e-3 in II.1.
  stored-features: >-
    Eigenvalues are sorted in float64, cast to float32 and widened exactly, not read back from their shortest decimal
    text. Inferred from 6.40e-10 and 6.13e-10.
  operator-order: >-
    The collapse operators go qubit by qubit, damping before dephasing. That sets the last bits, and so the order of
    degenerate modes. Inferred from 5.94e-10 and 6.38e-3 at k=20.
  scan-solver: >-
    The threshold scan is numpy.linalg.lstsq on an intercept and unscaled coordinates. Inferred from the thresholds and
    from 1.77e-3, 2.11e-3 and 2.22e-3.
  checked-pairs: >-
    The 25 rate pairs on which equation 1 is checked are the first 25, and Table 1 compares their float32 spectra.
    Inferred from 1.67e-16 and Table 1's last column: 1.4e-8, 2.1e-8, 1.1e-6, 1.1e-4, 1.0e-2 and 1.1e-1.
  multiset-pairs: >-
    The paper gives no sample or tolerance for its multiset check. Ours diagonalizes the dense generator for the first two
    rate pairs and allows 1e-12. Inferred from no printed number.
  popcount-misreading: >-
    The misread excitation numbers of IV.3 enter the energies as well as the decay rates. Inferred from the paper's words,
    and from no printed number.
  scikit-learn: >-
    The baselines use scikit-learn 1.7.2, since the authors' AutoGluon needs a version below 1.8. Its least squares drops
    singular values below epsilon times the longer side of the design. Also inferred from the least-squares errors 9.08e-10,
    8.56e-10 and 8.52e-10, and from ridge's 4.48e-6 and 1.34e-5.
  newer-scikit-learn: >-
    Ridge's penalties alone are read with scikit-learn 1.9.1, which does not give the printed ridge errors. The paper may
    mix two environments. Inferred from the penalties 4.1e-4, 9.3e-4, 5.9e-7 and 3.0e-6.
  ridge-penalties: >-
    Ridge is RidgeCV over logspace(-8, 3, 32), with one penalty for both rates. Inferred from the penalties 4.1e-4,
    9.3e-4, 5.9e-7 and 3.0e-6.
  forest-settings: >-
    The forest has 100 trees with at least two samples a leaf, predicts both rates, and is seeded by the split. Outside
    the noise scan it sees each distinct column once. The leaf size was inferred from 7.5e-4 in II.5.
  noise-model: >-
    Noise is eta times each column's training standard deviation, seeded by the split. Inferred from the ridge errors
    7.15e-5, 3.60e-4 and 6.76e-4.
  holdout-regions: >-
    Three holdouts are the fifth of the rate pairs with the highest gamma1, the highest gammaphi or the least distance
    from the diagonal; the rest are trained on. Chosen before any test error was seen, and inferred from no printed number.
  boundary-holdout: >-
    The boundary holdout is every pair with either rate in its lowest or highest tenth. Inferred from 5.8e-4 in Figure 6.
  field-comparison: >-
    The paper trains no learner in a field. We compare least squares with tuned XGBoost at n=4 and k=32, without a field
    and at h=0.1, the weakest in Table 1 that ends recovery. Chosen before any of its test errors was seen, and
    inferred from no printed number.
  near-degenerate: >-
    Two adjacent coordinates are near-degenerate within 1e-6. "Nearly every" pair is taken as 90% of them, and "a large
    fraction" of samples as a half. Inferred from no printed number.
  learner-search-spaces: >-
    The boosters' search spaces are unpublished. Each of ours was fixed before its family ran, from CPU cost alone and before any test
    error was seen; they are listed in artifacts/learners/FAMILY/protocol.json. Inferred from no printed number.
  learner-round-caps: >-
    Every boosted model, AutoGluon's members included, stops at 1000 rounds; a tuned booster stops sooner after 50 rounds
    without a better validation MAE. AutoGluon's preset would allow 10000. Fixed from CPU cost alone, and inferred from no
    printed number.
  learner-columns: >-
    The tuned boosters skip columns that are constant, or copies of another, on the training rows, as AutoGluon does by
    itself. That changes what column sampling draws. Fixed from cost alone, and inferred from no printed number.
  learner-seeds: >-
    The split seed also seeds the search, the boosters and the draw of AutoGluon's estimator seed. Inferred from no
    printed number.
  autogluon-seeds: >-
    AutoGluon's estimator seeds are 0 to 3, given as its random_state. That reaches none of its members, so each run is
    fitted once. All four seeds are fitted at k=10 and k=80 on the first split, and give identical predictions. Inferred
    from the small spreads 2.1% and 0.33% in IV.11.
  learner-bootstrap-unit: >-
    A bootstrap interval resamples a family's 15 matched runs. Chosen before any test error was seen, because the paper's
    other statistics use those 15 blocks. Inferred from no printed number.
  learner-residuals: >-
    A residual is the prediction minus the true rate, as in the paper's error formulas, pooled over the three splits.
    Chosen before any test error was seen, and inferred from no printed number.
  learner-tests: >-
    Tests use the 5% level. Comparisons by budget, and of k=70 with k=80, use the paired t-test; the former are
    Holm-corrected. They were chosen before any test error was seen, and the t-test was inferred from p=0.533, which three
    pairs cannot give in a Wilcoxon test. The effective sample size is the blocks over the design effect, from the
    differences' intraclass correlation within budgets. It was defined after an earlier training's errors were seen.

waivers:
  - {section: II.1, printed: two, context: brackets the two onsets, why: counts the rates' onsets in prose}
  - {section: II.2, printed: 0, times: 2, why: labels the population modes and the steady mode}
  - {section: II.2, printed: '(0,1)', why: labels a class of modes}
  - {section: II.2, printed: two, context: taking any two distinct, why: counts the terms of an argument}
  - {section: II.2, printed: two, context: two parameter values, why: counts the terms of an argument}
  - {section: II.2, printed: two, context: containing two distinct, why: counts the terms of an argument}
  - {section: II.2, printed: two, context: two slowest-mode identities, why: counts the terms of an argument}
  - {section: II.5, printed: six, context: figure concepts, why: counts the section's own topics}
  - {section: II.5, printed: two, context: two of these diagnostics, why: counts the section's own topics}
  - {section: II.5, printed: two, context: two-sided, why: describes the shape of a region}
  - {section: III, printed: two, context: established directions, why: counts lines of earlier research}
  - {section: III, printed: two, context: it has two parts, why: counts the paragraph's own topics}
  - {section: III, printed: three, context: qualifications, why: counts the paragraph's own topics}
  - {section: IV.1, printed: 1, times: 5, why: 'the units, the first qubit''s index and a coefficient of the Lindblad equation'}
  - {section: IV.1, printed: 2, times: 2, why: coefficients in the definitions of equations 2 and 3}
  - {section: IV.2, printed: two, context: structural properties, why: counts the paragraph's own topics}
  - {section: IV.2, printed: -1, why: the definition of an e-folding time}
  - {section: IV.2, printed: '< 0', why: the definition of a decaying mode}
  - {section: IV.6, printed: 0, why: the first column index}
  - {section: IV.6, printed: 1, why: the last column index}
  - {section: IV.7, printed: two, context: deterministic calls, why: counts the steps that the next sentences describe}
  - {section: VII, printed: 5, times: 2, why: part of a product's name}
  - {section: VII, printed: two, why: counts the paragraph's own topics}
  - {section: I, printed: 111, why: the data sets of a cited study}
  - {section: I, printed: 20, context: model configurations, why: the models of a cited study}
  - {section: I, printed: three, times: 2, context: strongest methods, why: the leading models of a cited study}
  - {section: II.4, printed: two, context: further checks, why: counts the paragraph's own topics}
  - {section: IV.8, printed: 111, why: the data sets of a cited study}
  - {section: IV.12, printed: 1, times: 7, why: coefficients in the definitions of the metrics}
  - {section: IV.12, printed: 2, times: 5, why: coefficients in the definitions of the metrics}
  - {section: IV.13, printed: two, times: 2, why: 'the members of a pair, and the sides of a test'}
  - {document: docs/learners.md, section: CPU time, printed: [40, 39, 19, 32, 129], why: running times differ on every rebuild}

stages:
  features:
    run: [python, -m, pipeline.experiments.features]
    inputs: [constraints.txt]
    outputs: [artifacts/learners/features.csv.xz]
    slow: true
  spectra:
    run: [python, -m, pipeline.experiments.spectra]
    inputs: [constraints.txt]
    outputs:
      - artifacts/spectra/n3.npy
      - artifacts/spectra/n4.npy
      - artifacts/spectra/n5.npy
      - artifacts/spectra/n6.npy
  scan:
    run: [python, -m, pipeline.experiments.scan]
    inputs:
      - constraints.txt
      - artifacts/spectra/n3.npy
      - artifacts/spectra/n4.npy
      - artifacts/spectra/n5.npy
      - artifacts/spectra/n6.npy
    outputs: [artifacts/scans/thresholds.csv, artifacts/scans/onsets.csv]
  transverse-field:
    run: [python, -m, pipeline.experiments.transverse_field]
    inputs: [constraints.txt]
    outputs: [artifacts/field/thresholds.csv, artifacts/field/onsets.csv, artifacts/field/spectra.csv]
  structure:
    run: [python, -m, pipeline.experiments.structure]
    inputs: [constraints.txt]
    outputs: [artifacts/model/structure.json]
  steady-filter:
    run: [python, -m, pipeline.experiments.steady_filter]
    inputs: [constraints.txt]
    outputs: [artifacts/model/steady_filter.csv]
  closed-form:
    run: [python, -m, pipeline.experiments.closed_form]
    inputs: [constraints.txt]
    outputs:
      - artifacts/closed_form/entrywise.csv
      - artifacts/closed_form/multiset.csv
      - artifacts/closed_form/dependence.json
  crossover:
    run: [python, -m, pipeline.experiments.crossover]
    inputs: [constraints.txt]
    outputs: [artifacts/bounds/crossover.csv]
  confined-rates:
    run: [python, -m, pipeline.experiments.confined_rates]
    inputs:
      - constraints.txt
      - artifacts/spectra/n3.npy
      - artifacts/spectra/n4.npy
      - artifacts/spectra/n5.npy
      - artifacts/spectra/n6.npy
      - artifacts/bounds/crossover.csv
    outputs: [artifacts/bounds/confined_onsets.csv]
  other-sizes:
    run: [python, -m, pipeline.experiments.other_sizes]
    inputs: [constraints.txt]
    outputs:
      - artifacts/beyond/onsets.csv
      - artifacts/beyond/errors_at_dimension.csv
      - artifacts/beyond/linear_recovery.csv
  baselines:
    run: [python, -m, pipeline.experiments.baselines]
    inputs: [constraints.txt, artifacts/spectra/n6.npy]
    outputs:
      - artifacts/baselines/runs.csv
      - artifacts/baselines/one_coordinate.csv
      - artifacts/baselines/unquantized.csv
  ridge-solver:
    run: [python, -m, pipeline.experiments.ridge_solver]
    inputs: [constraints.txt, artifacts/spectra/n6.npy]
    outputs: [artifacts/baselines/fixed_penalties.csv]
  rounding:
    run: [python, -m, pipeline.experiments.rounding]
    inputs: [constraints.txt, artifacts/robustness/noise.csv]
    outputs: [artifacts/spread/errors_by_reading.csv, artifacts/spread/diagnostics_by_reading.csv]
  kernels:
    run: [python, -m, pipeline.experiments.kernels]
    inputs: [constraints.txt]
    outputs: [artifacts/spread/errors_by_kernel.csv, artifacts/spread/diagnostics_by_kernel.csv]
    slow: true
  newer-ridge:
    run: [python, -m, uv, run, --isolated, --no-project, --python, ">=3.11,<3.14", --with-requirements, pipeline/experiments/newer_ridge.txt,
      python, -m, pipeline.experiments.newer_ridge]
    inputs: []
    outputs: [artifacts/spread/newer_ridge.csv]
    slow: true
  robustness:
    run: [python, -m, pipeline.experiments.robustness]
    inputs: [constraints.txt, artifacts/spectra/n6.npy]
    outputs:
      - artifacts/robustness/ablation.csv
      - artifacts/robustness/noise.csv
      - artifacts/robustness/holdout.csv
      - artifacts/robustness/boundary_margins.csv
  degeneracy:
    run: [python, -m, pipeline.experiments.degeneracy]
    inputs: [constraints.txt, artifacts/spectra/n6.npy]
    outputs: [artifacts/degeneracy/ranks.csv, artifacts/degeneracy/adjacent.csv]
  validation:
    run: [python, -m, pipeline.experiments.validation]
    inputs: [constraints.txt, artifacts/learners/features.csv.xz]
    outputs:
      - artifacts/validation/datasets.csv
      - artifacts/validation/partitions.csv
      - artifacts/validation/protocol.json
      - artifacts/validation/learner_features.json
  figures:
    run: [python, -m, pipeline.experiments.figures]
    inputs:
      - constraints.txt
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
  baseline-figure:
    run: [python, -m, pipeline.experiments.baseline_figure]
    inputs:
      - constraints.txt
      - artifacts/baselines/runs.csv
      - artifacts/baselines/one_coordinate.csv
      - artifacts/learners/runs.csv
    outputs: [artifacts/figures/figure-4.png]
  field-features:
    run: [python, -m, pipeline.experiments.field_features]
    inputs: [constraints.txt]
    outputs: [artifacts/field/features/h0.csv.xz, artifacts/field/features/h0.1.csv.xz]
    slow: true
  field-advantage:
    run: [python, -m, uv, run, --isolated, --no-project, --python, ">=3.11,<3.14", --with-requirements, pipeline/learners/requirements.txt,
      python, -m, pipeline.experiments.field_advantage]
    inputs:
      - pipeline/learners/families/xgboost.py
      - artifacts/field/features/h0.csv.xz
      - artifacts/field/features/h0.1.csv.xz
    # These only start the training, write its files and time it, so an edit to them makes nothing stale.
    ignore: &running
      - benchmarks/learner-cpu
      - pipeline/**/__init__.py
      - pipeline/experiments/autogluon.py
      - pipeline/experiments/catboost.py
      - pipeline/experiments/lightgbm.py
      - pipeline/experiments/xgboost.py
      - pipeline/learners/running/*.py
      - pipeline/storage/files.py
    outputs: [artifacts/field/advantage.csv]
    slow: true
  autogluon:
    run: [python, -m, uv, run, --isolated, --no-project, --python, ">=3.11,<3.14", --config-file, pipeline/learners/families/autogluon.toml,
      --with-requirements, pipeline/learners/families/autogluon.txt,
      python, -m, pipeline.experiments.autogluon, --cpu-times, benchmarks/learner-cpu]
    inputs:
      - pipeline/learners/requirements.txt
      - pipeline/learners/families/autogluon.py
      - artifacts/learners/features.csv.xz
    ignore: *running
    outputs:
      - artifacts/learners/autogluon/chosen.csv
      - artifacts/learners/autogluon/predictions.csv
      - artifacts/learners/autogluon/protocol.json
      - artifacts/learners/autogluon/trace.csv
    slow: true
  lightgbm:
    run: [python, -m, uv, run, --isolated, --no-project, --python, ">=3.11,<3.14", --with-requirements, pipeline/learners/requirements.txt,
      python, -m, pipeline.experiments.lightgbm, --cpu-times, benchmarks/learner-cpu]
    inputs:
      - pipeline/learners/families/lightgbm.py
      - pipeline/learners/tuning.py
      - artifacts/learners/features.csv.xz
    ignore: *running
    outputs:
      - artifacts/learners/lightgbm/chosen.csv
      - artifacts/learners/lightgbm/predictions.csv
      - artifacts/learners/lightgbm/protocol.json
      - artifacts/learners/lightgbm/trace.csv
    slow: true
  xgboost:
    run: [python, -m, uv, run, --isolated, --no-project, --python, ">=3.11,<3.14", --with-requirements, pipeline/learners/requirements.txt,
      python, -m, pipeline.experiments.xgboost, --cpu-times, benchmarks/learner-cpu]
    inputs:
      - pipeline/learners/families/xgboost.py
      - pipeline/learners/tuning.py
      - artifacts/learners/features.csv.xz
    ignore: *running
    outputs:
      - artifacts/learners/xgboost/chosen.csv
      - artifacts/learners/xgboost/predictions.csv
      - artifacts/learners/xgboost/protocol.json
      - artifacts/learners/xgboost/trace.csv
    slow: true
  catboost:
    run: [python, -m, uv, run, --isolated, --no-project, --python, ">=3.11,<3.14", --with-requirements, pipeline/learners/requirements.txt,
      python, -m, pipeline.experiments.catboost, --cpu-times, benchmarks/learner-cpu]
    inputs:
      - pipeline/learners/families/catboost.py
      - pipeline/learners/tuning.py
      - artifacts/learners/features.csv.xz
    ignore: *running
    outputs:
      - artifacts/learners/catboost/chosen.csv
      - artifacts/learners/catboost/predictions.csv
      - artifacts/learners/catboost/protocol.json
      - artifacts/learners/catboost/trace.csv
    slow: true
  autogluon-seeds:
    run: [python, -m, uv, run, --isolated, --no-project, --python, ">=3.11,<3.14", --config-file, pipeline/learners/families/autogluon.toml,
      --with-requirements, pipeline/learners/families/autogluon.txt,
      python, -m, pipeline.experiments.autogluon_seeds]
    inputs:
      - pipeline/learners/requirements.txt
      - pipeline/learners/families/autogluon.py
      - artifacts/learners/features.csv.xz
    ignore: *running
    outputs: [artifacts/learners/autogluon_seeds.csv]
    slow: true
  lightgbm-rounds:
    run: [python, -m, uv, run, --isolated, --no-project, --python, ">=3.11,<3.14", --with-requirements, pipeline/learners/requirements.txt,
      python, -m, pipeline.experiments.lightgbm_rounds]
    inputs:
      - pipeline/learners/families/lightgbm.py
      - artifacts/learners/features.csv.xz
      - artifacts/learners/lightgbm/chosen.csv
    ignore: *running
    outputs: [artifacts/learners/lightgbm_rounds.csv]
    slow: true
  attribution:
    run: [python, -m, uv, run, --isolated, --no-project, --python, ">=3.11,<3.14", --with-requirements, pipeline/learners/requirements.txt,
      python, -m, pipeline.experiments.attribution]
    inputs:
      - pipeline/learners/families/xgboost.py
      - artifacts/learners/features.csv.xz
      - artifacts/learners/xgboost/chosen.csv
      - artifacts/learners/xgboost/predictions.csv
    ignore: *running
    outputs: [artifacts/learners/attribution/permutation.csv, artifacts/learners/attribution/shap.csv]
    slow: true
  learner-analysis:
    run: [python, -m, pipeline.experiments.learner_analysis]
    inputs:
      - constraints.txt
      - artifacts/learners/features.csv.xz
      - artifacts/learners/attribution/permutation.csv
      - artifacts/learners/attribution/shap.csv
      - artifacts/learners/autogluon/predictions.csv
      - artifacts/learners/autogluon/protocol.json
      - artifacts/learners/autogluon/trace.csv
      - artifacts/learners/catboost/predictions.csv
      - artifacts/learners/catboost/protocol.json
      - artifacts/learners/catboost/trace.csv
      - artifacts/learners/lightgbm/predictions.csv
      - artifacts/learners/lightgbm/protocol.json
      - artifacts/learners/lightgbm/trace.csv
      - artifacts/learners/xgboost/predictions.csv
      - artifacts/learners/xgboost/protocol.json
      - artifacts/learners/xgboost/trace.csv
    outputs:
      - artifacts/learners/correlations.csv
      - artifacts/learners/grid_boundary.csv
      - artifacts/learners/importances.csv
      - artifacts/learners/inputs.csv
      - artifacts/learners/intervals.csv
      - artifacts/learners/pairs_by_budget.csv
      - artifacts/learners/pairs_by_run.csv
      - artifacts/learners/places.csv
      - artifacts/learners/residual_shapes.csv
      - artifacts/learners/runs.csv
  learner-figures:
    run: [python, -m, pipeline.experiments.learner_figures]
    inputs:
      - constraints.txt
      - artifacts/learners/features.csv.xz
      - artifacts/learners/attribution/shap.csv
      - artifacts/learners/importances.csv
      - artifacts/learners/runs.csv
      - artifacts/learners/autogluon/predictions.csv
      - artifacts/learners/autogluon/protocol.json
      - artifacts/learners/catboost/predictions.csv
      - artifacts/learners/catboost/protocol.json
      - artifacts/learners/lightgbm/predictions.csv
      - artifacts/learners/lightgbm/protocol.json
      - artifacts/learners/xgboost/predictions.csv
      - artifacts/learners/xgboost/protocol.json
    outputs:
      - artifacts/figures/figure-2.png
      - artifacts/figures/figure-2-bars.csv
      - artifacts/figures/learner-error-maps.png
      - artifacts/figures/learner-shap.png
