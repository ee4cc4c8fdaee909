# This project's own claims: every number in docs/learners.md.
defaults:
  document: docs/learners.md
  section: What does not reproduce
  artifact: artifacts/learners/runs.csv

claims:
  - id: learner-findings.errors
    says: A family's mean joint, damping and dephasing errors over the matched grid
    section: What reproduces
    sources:
      joint: {column: joint_mae, where: {grid: matched}, reduce: mean, rows: 15}
      damping: {column: gamma1_mae, where: {grid: matched}, reduce: mean, rows: 15}
      dephasing: {column: gammaphi_mae, where: {grid: matched}, reduce: mean, rows: 15}
    value: "[joint, damping, dephasing]"
    cases:
      autogluon: {printed: [4.82e-4, 2.26e-4, 7.39e-4], where: {family: autogluon}}
      lightgbm: {printed: [5.22e-4, 2.59e-4, 7.85e-4], where: {family: lightgbm}}
      xgboost: {printed: [5.19e-4, 2.79e-4, 7.58e-4], where: {family: xgboost}}
      catboost: {printed: [6.23e-4, 4.53e-4, 7.93e-4], where: {family: catboost}}

  - id: learner-findings.largest-gap
    says: The largest relative gap between a family's rebuilt and printed mean joint error
    section: What reproduces
    printed: '<= 25%'
    sources:
      autogluon: {column: joint_mae, where: {family: autogluon, grid: matched}, reduce: mean, rows: 15}
      lightgbm: {column: joint_mae, where: {family: lightgbm}, reduce: mean, rows: 15}
      xgboost: {column: joint_mae, where: {family: xgboost}, reduce: mean, rows: 15}
      catboost: {column: joint_mae, where: {family: catboost}, reduce: mean, rows: 15}
    value: >-
      max(abs([autogluon / printed("learners.joint-error.autogluon"), lightgbm / printed("learners.joint-error.lightgbm"),
      xgboost / printed("learners.joint-error.xgboost"), catboost / printed("learners.joint-error.catboost")] - 1))

  - id: learner-findings.orders-above-least-squares
    says: The orders of magnitude between the families' mean joint errors and that of least squares, rounded outwards
    section: What reproduces
    printed: five to six
    sources:
      error: {column: joint_mae, where: {grid: matched}, by: [family], reduce: mean, rows: 60}
      linear: {artifact: artifacts/baselines/runs.csv, column: joint_mae, where: {model: least_squares, k: {ge: 80}}, reduce: mean, rows: 15}
    value: "[floor(min(log10(error / linear))), ceil(max(log10(error / linear)))]"

  - id: learner-findings.mean-of-printed-means
    says: The average of the paper's mean joint errors
    section: What reproduces
    printed: 5.121e-4
    value: >-
      mean([printed("learners.joint-error.autogluon"), printed("learners.joint-error.lightgbm"),
      printed("learners.joint-error.xgboost"), printed("learners.joint-error.catboost")])

  - id: learner-findings.quoted
    says: A number quoted from the paper
    cases:
      autogluon: {section: What reproduces, printed: 4.355e-4, value: printed("learners.joint-error.autogluon")}
      lightgbm: {section: What reproduces, printed: 4.914e-4, value: printed("learners.joint-error.lightgbm")}
      xgboost: {section: What reproduces, printed: 5.129e-4, value: printed("learners.joint-error.xgboost")}
      catboost: {section: What reproduces, printed: 6.086e-4, value: printed("learners.joint-error.catboost")}
      dephasing-k80: {printed: 4.315e-4, value: printed("learners.autogluon-error.dephasing-k80")}
      rise: {printed: 58.6%, value: printed("learners.rise-with-budget")}
      wins: {printed: 10 of 15, value: printed("learners.autogluon-wins.lightgbm")}
      damping-kurtosis: {printed: 42.73, value: printed("learners.residuals.damping-kurtosis")}
      dephasing-kurtosis: {printed: 10.71, value: printed("learners.residuals.dephasing-kurtosis")}
      boundary-p: {printed: 0.533, value: printed("learners.boundary-p")}

  - id: learner-findings.dephasing-k80
    says: AutoGluon's mean dephasing error at the smallest matched budget
    printed: 6.28e-4
    source: {column: gammaphi_mae, where: {family: autogluon, k: 80}, reduce: mean, rows: 3}

  - id: learner-findings.rise-with-budget
    says: The rise in AutoGluon's joint error over the matched grid
    printed: 21.2%
    sources:
      small: {column: joint_mae, where: {family: autogluon, k: 80}, reduce: mean, rows: 3}
      large: {column: joint_mae, where: {family: autogluon, k: 400}, reduce: mean, rows: 3}
    value: large / small - 1

  - id: learner-findings.wins-over-lightgbm
    says: The blocks in which AutoGluon beats LightGBM
    printed: 14 of 15
    sources:
      wins: {artifact: artifacts/learners/pairs_by_run.csv, column: wins, where: {first: autogluon, second: lightgbm}}
      blocks: {artifact: artifacts/learners/pairs_by_run.csv, column: blocks, where: {first: autogluon, second: lightgbm}}
    value: "[wins, blocks]"
    tolerance: exact

  - id: learner-findings.validation-span
    says: The widest relative spread of AutoGluon's validation loss within a matched run
    printed: 4.8%
    source: {column: validation_span, where: {family: autogluon, grid: matched}, reduce: max, rows: 15}

  - id: learner-findings.kurtosis
    says: The excess kurtosis of AutoGluon's residuals
    source: {artifact: artifacts/learners/residual_shapes.csv, column: excess_kurtosis, where: {family: autogluon}}
    cases:
      damping: {printed: 40.6, where: {target: gamma1}}
      dephasing: {printed: 2.1, where: {target: gammaphi}}

  - id: learner-findings.boundary-p
    says: The p-value of AutoGluon's joint error at k=70 against k=80
    printed: 0.73
    source: {artifact: artifacts/learners/grid_boundary.csv, column: p, where: {metric: joint_mae}}

  - id: learner-findings.budget-share
    says: The share of the scatter in the paired differences that the budget explains
    printed: 49.5%
    sources:
      budget: {artifact: artifacts/learners/pairs_by_run.csv, column: budget_sum_of_squares, reduce: sum, rows: 6}
      total: {artifact: artifacts/learners/pairs_by_run.csv, column: total_sum_of_squares, reduce: sum, rows: 6}
    value: budget / total

  - id: learner-findings.stopping
    says: A stopping rule of every family that has it
    section: Search spaces
    tolerance: exact
    cases:
      round-cap: {printed: 1000, source: {artifact: artifacts/learners/*/protocol.json, pointer: /profile/max_rounds, reduce: each}}
      patience: {printed: 50, source: {artifact: "artifacts/learners/[clx]*/protocol.json", pointer: /patience, reduce: each}}

  - id: learner-findings.runs
    says: The number of runs
    section: CPU time
    source: {column: joint_mae, reduce: count}
    tolerance: exact
    cases:
      autogluon: {printed: 36, where: {family: autogluon}}
      boosters: {printed: 15, times: 3, where: {family: {ne: autogluon}}, source: {by: [family]}}
      all: {printed: 81}
