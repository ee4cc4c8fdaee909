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
      autogluon: {printed: [4.34e-4, 2.24e-4, 6.45e-4], where: {family: autogluon}}
      lightgbm: {printed: [5.26e-4, 2.61e-4, 7.91e-4], where: {family: lightgbm}}
      xgboost: {printed: [5.19e-4, 2.77e-4, 7.61e-4], where: {family: xgboost}}
      catboost: {printed: [6.22e-4, 4.40e-4, 8.04e-4], where: {family: catboost}}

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
      dephasing-k70: {section: What reproduces, printed: 4.422e-4, value: printed("learners.autogluon-error.dephasing-k70")}
      dephasing-k80: {section: What reproduces, printed: 4.315e-4, value: printed("learners.autogluon-error.dephasing-k80")}
      rise: {section: What reproduces, printed: 58.6%, value: printed("learners.rise-with-budget")}
      wins: {printed: 10 of 15, value: printed("learners.autogluon-wins.lightgbm")}
      wins-over-xgboost: {printed: 13 of 15, value: printed("learners.autogluon-wins.xgboost")}
      seed-spread: {printed: 2.1%, value: printed("learners.seed-is-the-minor-axis.matched")}
      damping-kurtosis: {printed: 42.73, value: printed("learners.residuals.damping-kurtosis")}
      dephasing-kurtosis: {printed: 10.71, value: printed("learners.residuals.dephasing-kurtosis")}
      boundary-p: {printed: 0.533, value: printed("learners.boundary-p")}

  - id: learner-findings.dephasing
    says: AutoGluon's mean dephasing error at one budget
    section: What reproduces
    source: {column: gammaphi_mae, where: {family: autogluon}, reduce: mean, rows: 3}
    cases:
      k70: {printed: 4.57e-4, where: {k: 70}}
      k80: {printed: 4.22e-4, where: {k: 80}}

  - id: learner-findings.network-is-the-best-member
    says: At k=80, AutoGluon's best member for dephasing is its PyTorch network, on every split
    section: What reproduces
    sources: {member: {artifact: artifacts/learners/autogluon/chosen.csv, column: gammaphi_best_member, where: {k: 80}, rows: 3}}
    holds: member == "NeuralNetTorch"

  - id: learner-findings.advantage
    says: Tuned XGBoost's mean joint error over that of least squares, at four qubits
    section: What reproduces
    artifact: artifacts/field/advantage.csv
    sources:
      booster: {column: joint_mae, where: {model: xgboost}, reduce: mean, rows: 3}
      linear: {column: joint_mae, where: {model: least_squares}, reduce: mean, rows: 3}
    value: booster / linear
    assumes: [field-comparison]
    cases:
      without-field: {printed: 7.7e5, where: {field: 0}}
      in-field: {printed: 3.6, where: {field: 0.1}}

  - id: learner-findings.rise-with-budget
    says: The rise in AutoGluon's joint error over the matched grid
    section: What reproduces
    printed: 65.2%
    sources:
      small: {column: joint_mae, where: {family: autogluon, k: 80}, reduce: mean, rows: 3}
      large: {column: joint_mae, where: {family: autogluon, k: 400}, reduce: mean, rows: 3}
    value: large / small - 1

  - id: learner-findings.wins
    says: The blocks in which AutoGluon beats another family
    artifact: artifacts/learners/pairs_by_run.csv
    where: {first: autogluon}
    sources: {wins: {column: wins}, blocks: {column: blocks}}
    value: "[wins, blocks]"
    tolerance: exact
    cases:
      lightgbm: {printed: 15 of 15, where: {second: lightgbm}}
      xgboost: {printed: 14 of 15, where: {second: xgboost}}

  - id: learner-findings.uncapped
    sources:
      uncapped: {artifact: artifacts/learners/lightgbm_rounds.csv, column: joint_mae, by: [k], reduce: mean, rows: 6}
    where: {k: [320, 400]}
    cases:
      gain:
        says: The fall in LightGBM's joint error at the largest budgets, when its chosen settings run without the cap
        printed: 2%
        sources: {capped: {column: joint_mae, where: {family: lightgbm}, by: [k], reduce: mean, rows: 6}}
        value: 1 - uncapped / capped
      still-behind:
        says: Without the cap every fit stops early, and LightGBM is still behind AutoGluon at both budgets
        sources:
          autogluon: {column: joint_mae, where: {family: autogluon}, by: [k], reduce: mean, rows: 6}
          rounds: {artifact: artifacts/learners/lightgbm_rounds.csv, column: rounds, reduce: max, rows: 6}
          limit: {artifact: artifacts/learners/lightgbm_rounds.csv, column: max_rounds, reduce: min, rows: 6}
        holds: all(uncapped > autogluon) and rounds < limit

  - id: learner-findings.seeds-change-nothing
    says: On both sampled runs, AutoGluon's four estimator seeds give identical test predictions
    section: Search spaces
    sources: {gap: {artifact: artifacts/learners/autogluon_seeds.csv, column: largest_prediction_gap, rows: 8}}
    holds: gap == 0

  - id: learner-findings.distinct-predictors
    says: The least and greatest share of the predictors that are neither constant nor copies, on the matched grid
    section: Search spaces
    printed: 52% to 54%
    artifact: artifacts/learners/inputs.csv
    where: {k: {ge: 80}}
    sources: {distinct: {column: distinct_predictors, rows: 15}, given: {column: predictors, rows: 15}}
    value: "[min(distinct / given), max(distinct / given)]"

  - id: learner-findings.kurtosis
    says: The excess kurtosis of AutoGluon's residuals
    source: {artifact: artifacts/learners/residual_shapes.csv, column: excess_kurtosis, where: {family: autogluon}}
    cases:
      damping: {printed: 42.3, where: {target: gamma1}}
      dephasing: {printed: 12.4, where: {target: gammaphi}}

  - id: learner-findings.boundary-p
    says: The p-value of AutoGluon's joint error at k=70 against k=80
    printed: 0.15
    source: {artifact: artifacts/learners/grid_boundary.csv, column: p, where: {metric: joint_mae}}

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
