# Orderings, win counts, p-values and residual moments (II.4, II.5, IV.6). They have no tolerance.
defaults:
  section: II.4
  artifact: artifacts/learners/runs.csv
  assumes: [learner-search-spaces, learner-round-caps, learner-columns, learner-seeds, autogluon-seeds]

claims:
  - id: learners.dephasing-is-harder
    says: Dephasing has the larger mean error in every family
    sources:
      dephasing: {column: gammaphi_mae, where: {grid: matched}, by: [family], reduce: mean, rows: 60}
      damping: {column: gamma1_mae, where: {grid: matched}, by: [family], reduce: mean, rows: 60}
    holds: dephasing > damping
    figure: artifacts/figures/figure-2.png

  - id: learners.order-of-families
    says: By mean joint error the order is AutoGluon, LightGBM, XGBoost, CatBoost
    context: followed by LightGBM
    sources:
      autogluon: {column: joint_mae, where: {family: autogluon, grid: matched}, reduce: mean, rows: 15}
      lightgbm: {column: joint_mae, where: {family: lightgbm}, reduce: mean, rows: 15}
      xgboost: {column: joint_mae, where: {family: xgboost}, reduce: mean, rows: 15}
      catboost: {column: joint_mae, where: {family: catboost}, reduce: mean, rows: 15}
    holds: autogluon < lightgbm < xgboost < catboost
    known:
      kind: not-reproduced
      why: >-
        XGBoost and LightGBM change places, with means less than 2% apart. The paper itself calls their order
        unresolved.

  - id: learners.autogluon-is-lowest
    says: AutoGluon has the lowest mean joint error on the matched grid
    section: IV.6
    sources:
      error: {column: joint_mae, where: {grid: matched}, by: [family], reduce: mean, rows: 60}
    holds: argmin(error, "family") == "autogluon"

  - id: learners.catboost-is-weakest
    says: CatBoost has the highest mean joint error at every matched budget
    sources:
      error: {column: joint_mae, where: {grid: matched}, by: [family, k], reduce: mean, rows: 60}
    holds: argmax(error, "family") == "catboost"

  - id: learners.lightgbm-has-best-damping-r2
    says: LightGBM has the highest mean R² for the damping rate
    sources:
      r2: {column: gamma1_r2, where: {grid: matched}, by: [family], reduce: mean, rows: 60}
    holds: argmax(r2, "family") == "lightgbm"

  - id: learners.best-point
    says: No other family or matched budget beats AutoGluon at the smallest one
    sources:
      error: {column: joint_mae, where: {grid: matched}, by: [family, k], reduce: mean, rows: 60}
      best: {column: joint_mae, where: {family: autogluon, k: 80}, reduce: mean, rows: 3}
    holds: best <= error
    figure: artifacts/figures/learner-error-maps.png

  - id: learners.best-budget
    says: The matched budget at which each family has its lowest mean joint error
    printed: 80
    context: smallest matched budget
    sources:
      error: {column: joint_mae, where: {grid: matched}, by: [family, k], reduce: mean, rows: 60}
    value: argmin(error, "k")
    tolerance: exact
    figure: artifacts/figures/figure-2.png

  - id: learners.leader
    artifact: artifacts/learners/places.csv
    sources: {k: {column: k}, place: {column: place}}
    value: k * floor(1 / place)
    tolerance: exact
    cases:
      small-budgets:
        says: AutoGluon has the lowest mean joint error at these budgets. A budget where it does not is observed as 0
        printed: [80, 160, 240]
        context: AutoGluon ahead at
        where: {family: autogluon, k: {le: 240}}
      large-budgets:
        says: LightGBM has the lowest mean joint error at these budgets. A budget where it does not is observed as 0
        printed: [320, 400]
        context: LightGBM at
        where: {family: lightgbm, k: {gt: 240}}
        also: [{section: II.5, context: overtakes AutoGluon}]
        known: &weaker-lightgbm
          kind: not-reproduced
          why: >-
            Our AutoGluon's mean is the paper's, but our LightGBM's is higher, and it never overtakes. Lifting our round
            cap does not change that (learner-findings.uncapped). Its search space is our own.

  - id: learners.curve-flattens
    says: AutoGluon's mean joint error over all twelve budgets is lowest at k=70 or k=80
    sources:
      error: {column: joint_mae, where: {family: autogluon}, by: [k], reduce: mean, rows: 36}
    holds: 70 <= argmin(error, "k") <= 80

  - id: learners.autogluon-wins
    sources:
      autogluon: {column: joint_mae, where: {family: autogluon, grid: matched}, by: [k, seed], rows: 15}
      other: {column: joint_mae, by: [k, seed], rows: 15}
    value: "[sum(autogluon < other), len(other)]"
    tolerance: exact
    cases:
      lightgbm:
        says: The blocks in which AutoGluon's joint error is below LightGBM's
        printed: 10 of 15
        sources: {other: {where: {family: lightgbm}}}
        known: *weaker-lightgbm
      xgboost:
        says: The blocks in which AutoGluon's joint error is below XGBoost's
        printed: 13 of 15
        sources: {other: {where: {family: xgboost}}}
        known:
          kind: not-reproduced
          why: The count differs by one block. It depends on XGBoost's search space, which is unpublished.
      catboost:
        says: The blocks in which AutoGluon's joint error is below CatBoost's
        printed: 15
        quote: over CatBoost on all {}
        value: sum(autogluon < other)
        sources: {other: {where: {family: catboost}}}

  - id: learners.budget-explains-differences
    says: Over all pairs of families, the budget explains more than half of the scatter in the paired differences
    sources:
      budget: {artifact: artifacts/learners/pairs_by_run.csv, column: budget_sum_of_squares, reduce: sum, rows: 6}
      total: {artifact: artifacts/learners/pairs_by_run.csv, column: total_sum_of_squares, reduce: sum, rows: 6}
    holds: budget > total / 2

  - id: learners.effective-sample-size
    says: The effective number of blocks, averaged over the pairs of families, is nearer to five than to fifteen
    context: the effective sample size is closer
    sources:
      blocks: {artifact: artifacts/learners/pairs_by_run.csv, column: effective_blocks, reduce: mean, rows: 6}
    holds: blocks - 5 < 15 - blocks
    assumes: [learner-tests, learner-search-spaces, learner-round-caps]

  - id: learners.by-budget
    sources:
      p: {artifact: artifacts/learners/pairs_by_budget.csv, column: p_holm, rows: 3}
    assumes: [learner-tests, learner-search-spaces, learner-round-caps]
    cases:
      catboost-separated:
        says: With the splits averaged, CatBoost differs significantly from each other family
        where: {second: catboost}
        holds: p < 0.05
      others-unresolved:
        says: With the splits averaged, no two of the other three families differ significantly
        context: only the CatBoost comparisons separated
        where: {second: {ne: catboost}}
        holds: p >= 0.05
        known:
          kind: not-reproduced
          why: >-
            Our AutoGluon leads LightGBM at every budget, which separates the two.

  - id: learners.boundary-p
    says: The p-value of AutoGluon's joint error at k=70 against k=80
    printed: 0.533
    source: {artifact: artifacts/learners/grid_boundary.csv, column: p, where: {metric: joint_mae}}
    assumes: [learner-tests, learner-round-caps, learner-seeds, autogluon-seeds]
    known:
      kind: not-reproduced
      why: >-
        A p-value from three pairs depends on the exact fits, which are unpublished. Ours is not significant
        either.

  - id: learners.boundary-unresolved
    says: Three splits do not tell k=70 from k=80
    sources:
      p: {artifact: artifacts/learners/grid_boundary.csv, column: p, where: {metric: joint_mae}}
    holds: p >= 0.05
    assumes: [learner-tests, learner-round-caps, learner-seeds, autogluon-seeds]

  - id: learners.residuals
    source: {artifact: artifacts/learners/residual_shapes.csv, where: {family: autogluon, k: 80}}
    assumes: [learner-residuals, learner-round-caps, learner-seeds, autogluon-seeds]
    known:
      kind: not-reproduced
      why: >-
        Higher moments depend on the exact fits, which are unpublished. The signs agree, and so, roughly, do the sizes.
    cases:
      damping-statistic:
        says: The D'Agostino–Pearson statistic of AutoGluon's damping residuals at k=80
        printed: 571.4
        source: {column: dagostino_pearson, where: {target: gamma1}}
      damping-p:
        says: The p-value for normality of AutoGluon's damping residuals at k=80
        printed: 8.35e-125
        source: {column: p, where: {target: gamma1}}
      damping-skewness:
        says: The skewness of AutoGluon's damping residuals at k=80
        printed: -3.90
        source: {column: skewness, where: {target: gamma1}}
      damping-kurtosis:
        says: The excess kurtosis of AutoGluon's damping residuals at k=80
        printed: 42.73
        source: {column: excess_kurtosis, where: {target: gamma1}}
      dephasing-statistic:
        says: The D'Agostino–Pearson statistic of AutoGluon's dephasing residuals at k=80
        printed: 229.0
        source: {column: dagostino_pearson, where: {target: gammaphi}}
      dephasing-p:
        says: The p-value for normality of AutoGluon's dephasing residuals at k=80
        printed: 1.86e-50
        source: {column: p, where: {target: gammaphi}}
      dephasing-skewness:
        says: The skewness of AutoGluon's dephasing residuals at k=80
        printed: 1.31
        source: {column: skewness, where: {target: gammaphi}}
      dephasing-kurtosis:
        says: The excess kurtosis of AutoGluon's dephasing residuals at k=80
        printed: 10.71
        source: {column: excess_kurtosis, where: {target: gammaphi}}

  - id: learners.residuals-are-heavy-tailed
    says: AutoGluon's residuals have heavier tails than a normal distribution, for both targets
    sources:
      kurtosis: {artifact: artifacts/learners/residual_shapes.csv, column: excess_kurtosis, where: {family: autogluon}, rows: 2}
      p: {artifact: artifacts/learners/residual_shapes.csv, column: p, where: {family: autogluon}, rows: 2}
    holds: kurtosis > 0 and p < 0.05
    assumes: [learner-residuals, learner-round-caps, learner-seeds, autogluon-seeds]

  - id: learners.few-coordinates-dominate
    says: For each target, five coordinates carry more than half of XGBoost's SHAP attribution
    section: II.5
    sources:
      share:
        artifact: artifacts/learners/importances.csv
        column: shap_share
        where: {shap_rank: {le: 5}}
        by: [target]
        reduce: sum
        rows: 10
    holds: share > 0.5
    figure: artifacts/figures/learner-shap.png

  - id: learners.coordinates-are-correlated
    says: Even without exact copies, most coordinates correlate closely enough with another to share a cluster
    section: II.5
    context: frequently correlated and degenerate
    sources:
      size: {artifact: artifacts/learners/correlations.csv, column: cluster, by: [cluster], reduce: count}
    holds: sum(size == 1) < sum(size) / 2
