# The benchmark's protocol, checked against what the training and the analysis recorded.
defaults:
  section: II.4
  artifact: artifacts/learners/runs.csv
  tolerance: exact
  kind: setting

claims:
  - id: learners.protocol.full-profile
    says: Every family was trained in full, and none with the quick profile
    section: IV.11
    sources:
      profile: {artifact: artifacts/learners/*/protocol.json, pointer: /profile/name}
    holds: profile == "full" and len(profile) == 4

  - id: learners.protocol.matched-runs
    says: The number of runs on the matched grid
    printed: 60
    context: saved runs
    source: {column: joint_mae, where: {grid: matched}, reduce: count}

  - id: learners.protocol.families
    says: The number of families in every matched block
    printed: four
    times: 7
    source: {column: family, where: {grid: matched}, by: [k, seed], reduce: distinct, rows: 60}
    also:
      - {section: Abstract, context: tabular learning methods}
      - {section: II.5, context: four-family, times: 3}
      - {section: IV.4, context: matched benchmark families}
      - {section: IV.8, times: 4}

  - id: learners.protocol.tuned-families
    says: The number of families that were tuned by Hyperopt
    printed: three
    context: families were tuned
    sources:
      search: {artifact: artifacts/learners/*/protocol.json, pointer: /search}
    value: sum(search == "hyperopt.tpe")
    also: [{section: IV.11, context: gradient-boosting methods}]

  - id: learners.protocol.families-without-low-budgets
    says: The number of families that were not run on the low grid
    section: IV.6
    printed: three
    context: the other three model families
    sources:
      smallest: {column: k, by: [family], reduce: min, rows: 81}
    value: sum(smallest > min(smallest))

  - id: learners.protocol.budget-count
    says: The number of matched budgets of each family
    printed: five
    times: 2
    source: {column: k, where: {grid: matched}, by: [family], reduce: distinct, rows: 60}

  - id: learners.protocol.budgets
    says: Budgets of the benchmark, as the runs record them
    source: {column: k, where: {family: autogluon, seed: 42}, reduce: each}
    cases:
      matched:
        printed: [80, 160, 240, 320, 400]
        context: feature budgets
        where: {grid: matched}
        also: [{section: I, context: matched grid}, {section: IV.6, context: cross-model budget grid}]
      low:
        section: IV.6
        printed: [10, 20, 30, 40, 50, 60, 70]
        context: AutoGluon-only study
        where: {grid: low}

  - id: learners.protocol.grid-end
    source: {column: k, by: [family]}
    cases:
      low-first:
        says: The smallest budget of the low grid
        printed: 10
        source: {where: {grid: low}, reduce: min, rows: 21}
        also: [{section: I, context: AutoGluon-only sweep}]
      low-last:
        says: The largest budget of the low grid
        printed: 70
        times: 3
        source: {where: {grid: low}, reduce: max, rows: 21}
        also: [{section: I, context: AutoGluon-only sweep}]
      matched-first:
        says: The smallest matched budget, for every family
        printed: 80
        times: 7
        source: {where: {grid: matched}, reduce: min, rows: 60}
        also: [{section: III, context: other families were not run}, {section: IV.6, context: lower-resolution regime}]
      matched-last:
        says: The largest matched budget, for every family
        printed: 400
        times: 2
        source: {where: {grid: matched}, reduce: max, rows: 60}

  - id: learners.protocol.splits
    says: The number of splits for each family and budget
    printed: three
    times: 5
    source: {column: seed, by: [family, k], reduce: distinct, rows: 81}
    also:
      - {section: I, context: trials per feature budget}
      - {section: III, context: overlapping split seeds}
      - {section: IV.7, context: input CSV stayed fixed}

  - id: learners.protocol.test-rows
    says: The test rows of every run
    printed: 200
    source: {column: test_rows, reduce: each, rows: 81}
    also: [{section: IV.12}]

  - id: learners.protocol.training-rows
    says: Every chosen model was fitted to the training rows alone
    section: IV.7
    printed: 600
    context: chosen models remained fitted
    source: {artifact: artifacts/learners/*/chosen.csv, column: training_rows, reduce: each, rows: 81}

  - id: learners.protocol.predictors
    says: Of the 2k predictors, the tuned boosters use each distinct varying one, and skip only constants and copies
    section: IV.6
    where: {k: {ge: 80}}
    sources:
      given: {artifact: artifacts/learners/inputs.csv, column: predictors, by: [k, seed], rows: 15}
      k: {artifact: artifacts/learners/inputs.csv, column: k, by: [k, seed], rows: 15}
      distinct: {artifact: artifacts/learners/inputs.csv, column: distinct_predictors, by: [k, seed], rows: 15}
      fewest: {artifact: &boosters "artifacts/learners/[clx]*/chosen.csv", column: gamma1_columns, by: [k, seed], reduce: min, rows: 45}
      most: {artifact: *boosters, column: gamma1_columns, by: [k, seed], reduce: max, rows: 45}
      dephasing: {artifact: *boosters, column: gammaphi_columns, by: [k, seed], reduce: mean, rows: 45}
    holds: given == 2 * k and fewest == distinct == most == dephasing
    assumes: [learner-columns]

  - id: learners.protocol.input-bits
    says: The width of the predictors that the learners are given
    section: IV.8
    printed: 32
    source: {artifact: artifacts/learners/inputs.csv, column: bits, reduce: each, rows: 36}

  - id: learners.protocol.error-bars
    says: Figure 2a draws the mean over the splits, with bars of one standard deviation
    context: error bars one standard deviation
    sources:
      centre: {artifact: artifacts/figures/figure-2-bars.csv, column: centre, by: [family, k], rows: 20}
      half_length: {artifact: artifacts/figures/figure-2-bars.csv, column: half_length, by: [family, k], rows: 20}
      average: {column: joint_mae, where: {grid: matched}, by: [family, k], reduce: mean, rows: 60}
      deviation: {column: joint_mae, where: {grid: matched}, by: [family, k], reduce: std, rows: 60}
    holds: abs(centre / average - 1) < 1e-9 and abs(half_length / deviation - 1) < 1e-9
    figure: artifacts/figures/figure-2.png

  - id: learners.protocol.blocks
    says: The blocks in every paired comparison
    printed: 15
    times: 3
    source: {artifact: artifacts/learners/pairs_by_run.csv, column: blocks, reduce: each, rows: 6}
    also: [{section: IV.13, times: 3}]

  - id: learners.protocol.pairs
    says: The number of pairs of families that are compared and corrected for
    section: IV.13
    printed: six
    times: 2
    source: {artifact: artifacts/learners/pairs_by_run.csv, column: p_holm, reduce: count}

  - id: learners.protocol.evaluations
    section: IV.11
    printed: 60
    cases:
      boosters:
        says: The evaluations in each tuned booster's search trace
        context: Tree-structured Parzen Estimator
        source: {column: evaluations, where: {family: {ne: autogluon}}, reduce: each, rows: 45}
      autogluon:
        says: The draws of an estimator seed in each AutoGluon run
        times: 2
        unverifiable: this rebuild fits the first draw alone, since the seed does not change the fit
        also: [{section: II.4, context: evaluation budget}, {section: IV.6, context: resolution analysis uses}]

  - id: learners.protocol.estimator-seeds
    says: AutoGluon's estimator seeds, all fitted on a sample of two runs
    section: IV.11
    printed: four
    times: 2
    source: {artifact: artifacts/learners/autogluon_seeds.csv, column: estimator_seed, by: [k], reduce: distinct, rows: 8}
    assumes: [autogluon-seeds]

  - id: learners.protocol.selection
    says: Each run chose the evaluation with the lowest mean of the two validation MAEs
    section: IV.11
    sources:
      lowest: {artifact: artifacts/learners/*/trace.csv, column: validation_joint_mae, by: [family, k, seed], reduce: min, rows: 2736}
      damping: {artifact: artifacts/learners/*/chosen.csv, column: validation_gamma1_mae, by: [family, k, seed], rows: 81}
      dephasing: {artifact: artifacts/learners/*/chosen.csv, column: validation_gammaphi_mae, by: [family, k, seed], rows: 81}
    holds: abs((damping + dephasing) / 2 / lowest - 1) < 1e-12

  - id: learners.protocol.targets
    says: The targets of the benchmark, as XGBoost's training recorded them
    printed: two
    context: joint error averages
    source: {artifact: artifacts/learners/xgboost/protocol.json, pointer: /targets, reduce: count}
    also:
      - {section: IV.4, context: predictions are combined}
      - {section: IV.11, context: target-wise validation}
      - {section: IV.12, times: 2, context: target-wise}

  - id: learners.protocol.autogluon-preset
    says: Every AutoGluon fit trained the medium_quality preset's nine members and their ensemble, none bagged or stacked
    section: IV.11
    artifact: artifacts/learners/autogluon/chosen.csv
    sources:
      damping: {column: gamma1_members, rows: 36}
      dephasing: {column: gammaphi_members, rows: 36}
    holds: >-
      damping == dephasing ==
      "LightGBMXT LightGBM RandomForestMSE CatBoost ExtraTreesMSE NeuralNetFastAI XGBoost NeuralNetTorch LightGBMLarge WeightedEnsemble_L2"
    assumes: [learner-round-caps]

  - id: learners.protocol.loss
    section: IV.8
    cases:
      xgboost:
        says: XGBoost minimized squared error and reported MAE
        sources:
          loss: {artifact: artifacts/learners/xgboost/protocol.json, pointer: /fixed/objective}
          metric: {artifact: artifacts/learners/xgboost/protocol.json, pointer: /fixed/eval_metric}
        holds: loss == "reg:squarederror" and metric == "mae"
      lightgbm:
        says: LightGBM minimized absolute error and reported MAE
        sources:
          loss: {artifact: artifacts/learners/lightgbm/protocol.json, pointer: /fixed/objective}
          metric: {artifact: artifacts/learners/lightgbm/protocol.json, pointer: /fixed/metric}
        holds: loss == "regression_l1" and metric == "mae"
      catboost:
        says: CatBoost minimized root-mean-square error and reported MAE
        sources:
          loss: {artifact: artifacts/learners/catboost/protocol.json, pointer: /fixed/loss_function}
          metric: {artifact: artifacts/learners/catboost/protocol.json, pointer: /fixed/eval_metric}
        holds: loss == "RMSE" and metric == "MAE"
      autogluon:
        says: AutoGluon ran as a regression and reported MAE
        sources:
          problem: {artifact: artifacts/learners/autogluon/protocol.json, pointer: /fixed/problem_type}
          metric: {artifact: artifacts/learners/autogluon/protocol.json, pointer: /fixed/eval_metric}
        holds: problem == "regression" and metric == "mean_absolute_error"

  - id: learners.protocol.bootstrap
    section: IV.13
    source: {artifact: artifacts/learners/intervals.csv, reduce: each, rows: 12}
    cases:
      confidence: {says: The confidence level of every bootstrap interval, section: II.4, printed: 95%, source: {column: confidence}}
      resamples: {says: The resamples of every bootstrap interval, printed: '10{,}000', source: {column: resamples}}
      seed: {says: The seed of every bootstrap interval, printed: 42, source: {column: bootstrap_seed}}

  - id: learners.protocol.explained-budget
    says: The budget of the XGBoost models that are explained
    section: IV.14
    printed: 80
    source: {artifact: artifacts/learners/attribution/shap.csv, column: k, where: {family: xgboost}, reduce: each, rows: 400}
    also: [{section: II.5, context: loadable XGBoost}, {section: IV.7, context: post hoc interpretability diagnostics}]

  - id: learners.protocol.explained-split
    says: Which split, counted in order of seed, the explained models were trained on
    section: IV.14
    printed: 1
    sources:
      explained: {artifact: artifacts/learners/attribution/shap.csv, column: seed, reduce: max, rows: 400}
      seeds: {column: seed, where: {family: xgboost, k: 80}, rows: 3}
    value: sum(seeds <= explained)
    also: [{section: IV.7, context: post hoc interpretability diagnostics}]

  - id: learners.protocol.explained-rows
    says: The test rows that are explained for each target
    section: IV.14
    printed: 200
    source: {artifact: artifacts/learners/attribution/shap.csv, column: row, by: [target], reduce: distinct}

  - id: learners.protocol.permutation-repeats
    says: How often each coordinate is shuffled for its permutation importance
    section: IV.14
    printed: ten
    source: {artifact: artifacts/learners/attribution/permutation.csv, column: repeat, by: [target, feature], reduce: distinct}

  - id: learners.protocol.version
    says: The version of a family's library in the environment that trained it
    section: IV.15
    cases:
      xgboost: {printed: 3.2.0, source: {artifact: artifacts/learners/xgboost/protocol.json, pointer: /versions/xgboost-cpu}}
      lightgbm: {printed: 4.6.0, source: {artifact: artifacts/learners/lightgbm/protocol.json, pointer: /versions/lightgbm}}
      catboost: {printed: 1.2.10, source: {artifact: artifacts/learners/catboost/protocol.json, pointer: /versions/catboost}}
      autogluon: {printed: 1.5.0, source: {artifact: artifacts/learners/autogluon/protocol.json, pointer: /versions/autogluon-tabular}}

  - id: learners.protocol.earlier-collection
    says: The evaluations per run of an earlier low-budget collection, which the paper does not use
    section: IV.6
    printed: four
    context: earlier four-evaluation collection
    unverifiable: that collection exists only in the authors' archive

  - id: learners.protocol.cuda
    says: The authors started their matched runs in CUDA mode
    section: IV.15
    unverifiable: only the authors' archive records their hardware. This rebuild runs on the CPU.
