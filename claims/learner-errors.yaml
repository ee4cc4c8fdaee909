# The learners' test errors (II.4). They depend on unpublished search spaces, hence the wide tolerance.
defaults:
  section: II.4
  artifact: artifacts/learners/runs.csv
  assumes: [learner-search-spaces, learner-round-caps, learner-columns, learner-seeds, autogluon-seeds]

claims:
  - id: learners.joint-error
    source: {column: joint_mae, where: {grid: matched}, reduce: mean, rows: 15}
    tolerance: unpublished-settings
    figure: artifacts/figures/figure-2.png
    cases:
      autogluon:
        says: Mean joint test error of AutoGluon, the best learner, over the matched grid
        headline: true
        printed: 4.355e-4
        quote: Mean joint MAE is {} for AutoGluon
        where: {family: autogluon}
      lightgbm: {says: LightGBM's mean joint error, printed: 4.914e-4, quote: 'followed by LightGBM at {}', where: {family: lightgbm}}
      xgboost: {says: XGBoost's mean joint error, printed: 5.129e-4, quote: 'XGBoost at {}', where: {family: xgboost}}
      catboost: {says: CatBoost's mean joint error, printed: 6.086e-4, quote: 'CatBoost at {}', where: {family: catboost}}

  - id: learners.autogluon-interval
    says: Bootstrap interval of AutoGluon's mean joint error
    printed: '$[3.905,4.789]\times 10^{-4}$'
    sources:
      low: {artifact: artifacts/learners/intervals.csv, column: low, where: {family: autogluon, metric: joint_mae}}
      high: {artifact: artifacts/learners/intervals.csv, column: high, where: {family: autogluon, metric: joint_mae}}
    value: "[low, high]"
    tolerance: unpublished-settings
    assumes: [learner-bootstrap-unit, learner-round-caps, learner-seeds, autogluon-seeds]

  - id: learners.autogluon-error
    source: {where: {family: autogluon}, reduce: mean, rows: 3}
    tolerance: unpublished-settings
    cases:
      joint-k70:
        says: AutoGluon's mean joint error at k=70
        printed: 3.296e-4
        source: {column: joint_mae}
        where: {k: 70}
      joint-k80:
        says: AutoGluon's mean joint error at k=80
        printed: 3.223e-4
        times: 2
        source: {column: joint_mae}
        where: {k: 80}
      dephasing-k70:
        says: AutoGluon's mean dephasing error at k=70
        printed: 4.422e-4
        source: {column: gammaphi_mae}
        where: {k: 70}
      dephasing-k80:
        says: AutoGluon's mean dephasing error at k=80
        printed: 4.315e-4
        source: {column: gammaphi_mae}
        where: {k: 80}
      dephasing:
        says: AutoGluon's mean dephasing error over the matched grid
        printed: 6.43e-4
        source: {column: gammaphi_mae, rows: 15}
        where: {grid: matched}
      damping:
        says: AutoGluon's mean damping error over the matched grid
        printed: 2.28e-4
        source: {column: gamma1_mae, rows: 15}
        where: {grid: matched}

  - id: learners.target-ratio
    says: AutoGluon's dephasing error over its damping error on the matched grid
    sources:
      dephasing: {column: gammaphi_mae, where: {family: autogluon}, reduce: mean, rows: 3}
      damping: {column: gamma1_mae, where: {family: autogluon}, reduce: mean, rows: 3}
    value: dephasing / damping
    tolerance: unpublished-settings
    cases:
      matched: {printed: 2.8, where: {grid: matched}, sources: {dephasing: {rows: 15}, damping: {rows: 15}}}
      k10: {says: AutoGluon's dephasing error over its damping error at k=10, printed: 27.33, where: {k: 10}}
      k70: {says: AutoGluon's dephasing error over its damping error at k=70, printed: 2.04, where: {k: 70}}

  - id: learners.span-of-families
    says: The worst family's mean joint error divided by the best one's
    printed: 1.4
    sources:
      error: {column: joint_mae, where: {grid: matched}, by: [family], reduce: mean, rows: 60}
    value: max(error) / min(error)
    tolerance: unpublished-settings

  - id: learners.tuned-families-agree
    says: How far the worst tuned booster's mean joint error lies above the best one's
    printed: '<= 24%'
    sources:
      error: {column: joint_mae, where: {family: [lightgbm, xgboost, catboost]}, by: [family], reduce: mean, rows: 45}
    value: max(error) / min(error) - 1

  - id: learners.lightgbm-damping-r2
    says: LightGBM's mean R² for the damping rate
    printed: 0.9968
    source: {column: gamma1_r2, where: {family: lightgbm}, reduce: mean, rows: 15}
    tolerance: unpublished-settings-from-one

  - id: learners.lowest-r2
    sources:
      r2: {where: {grid: matched}, by: [family], reduce: mean, rows: 60}
    value: min(r2)
    cases:
      damping: {says: The lowest mean damping R² of any family, printed: '> 0.995', sources: {r2: {column: gamma1_r2}}}
      dephasing: {says: The lowest mean dephasing R² of any family, printed: '> 0.990', sources: {r2: {column: gammaphi_r2}}}

  - id: learners.fall-over-low-budgets
    says: The fall in AutoGluon's mean error from the smallest low budget to the largest
    sources:
      before: {where: {family: autogluon, k: 10}, reduce: mean, rows: 3}
      after: {where: {family: autogluon, k: 70}, reduce: mean, rows: 3}
    value: 1 - after / before
    tolerance: unpublished-settings-from-one
    cases:
      dephasing: {printed: 92.41%, sources: {before: {column: gammaphi_mae}, after: {column: gammaphi_mae}}}
      joint: {printed: 89.09%, sources: {before: {column: joint_mae}, after: {column: joint_mae}}}

  - id: learners.fall-from-k70-to-k80
    says: The fall in AutoGluon's mean joint error from the low grid to the matched one
    printed: 2.23%
    sources:
      before: {column: joint_mae, where: {family: autogluon, k: 70}, reduce: mean, rows: 3}
      after: {column: joint_mae, where: {family: autogluon, k: 80}, reduce: mean, rows: 3}
    value: 1 - after / before
    tolerance: unpublished-settings-from-one

  - id: learners.rise-with-budget
    says: AutoGluon's joint error grows from the smallest matched budget to the largest
    printed: 58.6%
    sources:
      small: {column: joint_mae, where: {family: autogluon, k: 80}, reduce: mean, rows: 3}
      large: {column: joint_mae, where: {family: autogluon, k: 400}, reduce: mean, rows: 3}
    value: large / small - 1
    tolerance: unpublished-settings

  - id: learners.orders-above-least-squares
    says: The orders of magnitude between the families' mean joint errors and that of least squares, rounded outwards
    printed: five to six
    sources:
      error: {column: joint_mae, where: {grid: matched}, by: [family], reduce: mean, rows: 60}
      linear:
        artifact: artifacts/baselines/runs.csv
        column: joint_mae
        where: {model: least_squares, k: [80, 160, 240, 320, 400]}
        reduce: mean
        rows: 15
    value: "[floor(min(log10(error / linear))), ceil(max(log10(error / linear)))]"
    also: [{section: II.5, context: least-squares separation}]

  - id: learners.plateau-decade
    says: Every family's mean joint error lies in the decade that starts at this power of ten
    section: III
    printed: 1e-4
    context: plateau around
    sources:
      error: {column: joint_mae, where: {grid: matched}, by: [family], reduce: mean, rows: 60}
    value: 10 ** floor(log10(error))
    tolerance: exact

  - id: learners.seed-is-the-minor-axis
    section: IV.11
    sources: {loss: {artifact: artifacts/learners/autogluon_seeds.csv, column: validation_joint_mae, rows: 4}}
    value: max(loss) / min(loss) - 1
    tolerance: unpublished-settings
    assumes: [autogluon-seeds, learner-round-caps]
    known:
      kind: not-reproduced
      why: >-
        Given through AutoGluon's own option, the seed reaches no member, and our four fits are identical. That is below
        the paper's bound, but does not test it. The paper's spread may come from its GPU, or from another use of the seed.
    cases:
      matched: {says: The spread of AutoGluon's validation loss over its seeds at k=80, printed: 2.1%, where: {collection: matched}}
      low: {says: The spread of AutoGluon's validation loss over its seeds at k=10, printed: 0.33%, where: {collection: low}}

  - id: learners.dashboard-agreement
    says: Recomputed metrics agree with the authors' dashboard
    section: II.5
    printed: 5.449e-8
    assumes: []
    unverifiable: the dashboard records exist only in the authors' archive
