# Least squares and ridge on the 600-row partition (II.1, IV.8, Figure 4).
# These fits use the imaginary columns, whose order the last bit of each real part decides. Most of the errors
# therefore have their spread over equally valid readings as a tolerance.
x-rounding: &rounding rounding decides this result, so it is compared with every equally valid reading

defaults:
  section: II.1
  artifact: artifacts/baselines/runs.csv
  assumes: [rate-pairs, stored-features, operator-order, scikit-learn]

claims:
  - id: baselines.least-squares
    source: {where: {model: least_squares}, reduce: mean, rows: 3}
    figure: artifacts/figures/figure-4.png
    cases:
      damping-k20: {says: Least squares' damping error at k = 20, printed: 5.94e-10, source: {column: gamma1_mae}, where: {k: 20}}
      dephasing-k20: {says: Least squares' dephasing error at k = 20, printed: 6.38e-3, source: {column: gammaphi_mae}, where: {k: 20}}
      dephasing-k60:
        says: Least squares' dephasing error at k = 60
        printed: 2.65e-3
        quote: improves only gradually, to {}
        source: {column: gammaphi_mae}
        where: {k: 60}
        tolerance:
          why: *rounding
          spread: {artifact: &spread artifacts/spread/errors_by_reading.csv, column: gammaphi_mae, where: {model: least_squares, k: 60}, rows: 12}
      joint-k60:
        says: Least squares' joint error at k = 60
        printed: 1.32e-3
        quote: mean joint MAE drops from {}
        source: {column: joint_mae}
        where: {k: 60}
        tolerance:
          why: *rounding
          spread: {artifact: *spread, column: joint_mae, where: {model: least_squares, k: 60}, rows: 12}
      dephasing-k70:
        says: Least squares' dephasing error at k = 70
        printed: 9.08e-10
        quote: error falls to {}
        source: {column: gammaphi_mae}
        where: {k: 70}
        tolerance:
          why: *rounding
          spread: {artifact: *spread, column: gammaphi_mae, where: {model: least_squares, k: 70}, rows: 12}
      joint-k70:
        says: Least squares' joint error at k = 70
        printed: 8.56e-10
        source: {column: joint_mae}
        where: {k: 70}
        tolerance:
          why: *rounding
          spread: {artifact: *spread, column: joint_mae, where: {model: least_squares, k: 70}, rows: 12}
      joint-k80:
        says: Least squares' joint error at k = 80
        printed: 8.52e-10
        source: {column: joint_mae}
        where: {k: 80}
        tolerance:
          why: *rounding
          spread: {artifact: *spread, column: joint_mae, where: {model: least_squares, k: 80}, rows: 12}

  - id: baselines.least-squares-range
    sources:
      error: {column: joint_mae, where: {model: least_squares, k: {ge: 80}}, by: [k], reduce: mean, rows: 15}
    cases:
      smallest:
        says: The smallest joint error of least squares over the matched budgets
        printed: 7.4e-10
        value: min(error)
        tolerance:
          why: *rounding
          spread:
            artifact: *spread
            column: joint_mae
            where: {model: least_squares, k: {ge: 80}}
            by: [construction, read_back, solver]
            reduce: min
            rows: 60
      largest:
        says: The largest joint error of least squares over the matched budgets
        printed: 3.0e-9
        value: max(error)
        tolerance:
          why: *rounding
          spread:
            artifact: *spread
            column: joint_mae
            where: {model: least_squares, k: {ge: 80}}
            by: [construction, read_back, solver]
            reduce: max
            rows: 60

  - id: baselines.least-squares-drop
    says: The orders of magnitude by which the joint error falls from k = 60 to k = 70
    printed: '> 6'
    context: across a single step
    where: {model: least_squares}
    sources:
      before: {column: joint_mae, where: {k: 60}, reduce: mean, rows: 3}
      after: {column: joint_mae, where: {k: 70}, reduce: mean, rows: 3}
    value: log10(before / after)
    tolerance:
      why: *rounding
      spread: {artifact: *spread, column: orders_below_previous_budget, where: {model: least_squares, k: 70}, rows: 12}

  - id: baselines.least-squares-order
    printed: 1e-9
    source: {column: joint_mae, where: {model: least_squares, k: {ge: 80}}, reduce: mean, rows: 15}
    tolerance: order-of-magnitude
    cases:
      mean:
        headline: true
        says: The order of the joint error of least squares, averaged over the matched budgets
        section: Abstract
        quote: mean joint absolute error of order {}
      each-budget:
        says: The order of the joint error of least squares at each matched budget
        context: quantization-limited regime
        source: {by: [k]}

  - id: baselines.least-squares-is-below-1e-9
    says: The least-squares errors that IV.8 picks out, at k = 70 and 80 and at both thresholds, are below this
    section: IV.8
    printed: '< 1e-9'
    sources:
      baseline: {column: joint_mae, where: {model: least_squares, k: [70, 80]}, by: [k], reduce: mean, rows: 6}
      damping: {artifact: artifacts/scans/thresholds.csv, column: mae, where: {n: 6, k: 13, seed: 42, target: gamma1}}
      dephasing: {artifact: artifacts/scans/thresholds.csv, column: mae, where: {n: 6, k: 64, seed: 42, target: gammaphi}}
    value: max([max(baseline), damping, dephasing])

  - id: baselines.dephasing-falls-gradually
    says: From k = 20 to 60, each step lowers the dephasing error of least squares, and none halves it
    context: improves only gradually
    where: {model: least_squares}
    sources:
      k20: {column: gammaphi_mae, where: {k: 20}, reduce: mean, rows: 3}
      k30: {column: gammaphi_mae, where: {k: 30}, reduce: mean, rows: 3}
      k40: {column: gammaphi_mae, where: {k: 40}, reduce: mean, rows: 3}
      k50: {column: gammaphi_mae, where: {k: 50}, reduce: mean, rows: 3}
      k60: {column: gammaphi_mae, where: {k: 60}, reduce: mean, rows: 3}
    holds: 0.5 < [k30 / k20, k40 / k30, k50 / k40, k60 / k50] < 1

  - id: baselines.limited-by-predictor-precision
    says: With the predictors in double precision and all else the same, least squares is a million times as accurate
    section: IV.5
    context: limited by the predictor precision alone
    where: {model: least_squares, k: 80}
    sources:
      stored: {column: joint_mae, by: [seed], rows: 3}
      double: {artifact: artifacts/baselines/unquantized.csv, column: joint_mae, by: [seed], rows: 3}
    holds: stored > 1e6 * double
    also: [{section: IV.8}]

  - id: baselines.joint-is-the-mean
    says: The joint error at k = 60 is half the dephasing error, since damping is already recovered
    holds: printed("baselines.least-squares.joint-k60") == printed("baselines.least-squares.dephasing-k60") / 2
    assumes: []

  - id: baselines.onset
    source: {column: k, by: [seed]}
    tolerance: exact
    cases:
      damping:
        says: The first budget on the grid at which least squares recovers gamma1, on every split
        printed: 20
        where: {model: least_squares, gamma1_mae: {lt: 1e-7}}
        source: {reduce: min, rows: 33}
      before-dephasing:
        says: The last budget on the grid at which least squares misses gammaphi, on every split
        printed: 60
        times: 2
        where: {model: least_squares, gammaphi_mae: {ge: 1e-7}}
        source: {reduce: max, rows: 18}
      dephasing:
        says: The first budget on the grid at which least squares recovers gammaphi, on every split
        printed: 70
        context: error falls to
        where: {model: least_squares, gammaphi_mae: {lt: 1e-7}}
        source: {reduce: min, rows: 18}
      ridge:
        says: Ridge collapses at the same budget, to errors below the 1e-4 of the learners, on every split
        printed: 70
        context: Ridge regression reproduces
        where: {model: ridge, joint_mae: {lt: 1e-4}}
        source: {reduce: min, rows: 18}
        assumes: &ridge [rate-pairs, stored-features, operator-order, scikit-learn, ridge-penalties]

  - id: baselines.ridge
    source: {column: joint_mae, where: {model: ridge}, reduce: mean, rows: 3}
    assumes: *ridge
    figure: artifacts/figures/figure-4.png
    cases:
      k70:
        says: Ridge's joint error at k = 70
        printed: 4.48e-6
        where: {k: 70}
        tolerance:
          why: *rounding
          spread: {artifact: &ridge-spread artifacts/spread/errors_by_*.csv, column: joint_mae, where: {model: ridge, k: 70}, rows: 17}
      k80:
        says: Ridge's joint error at k = 80
        printed: 1.34e-5
        where: {k: 80}
        also: [{section: II.5}, {section: II.5, printed: 1.3e-5}]
        tolerance:
          why: *rounding
          spread: {artifact: *ridge-spread, column: joint_mae, where: {model: ridge, k: 80}, rows: 17}
      k320:
        says: Ridge's joint error at k = 320
        printed: 1.9e-9
        where: {k: 320}
        tolerance:
          why: *rounding
          spread: {artifact: *ridge-spread, column: joint_mae, where: {model: ridge, k: 320}, rows: 17}

  - id: baselines.ridge-penalty
    artifact: &newer artifacts/spread/newer_ridge.csv
    where: {construction: operators qubit by qubit, read_back: widened exactly, solver: row-major}
    assumes: [rate-pairs, stored-features, operator-order, ridge-penalties, newer-scikit-learn]
    cases:
      k80-least:
        says: The least penalty that ridge selects at k = 80, with scikit-learn 1.9.1
        printed: 4.1e-4
        source: {column: alpha_min, where: {k: 80}}
        tolerance:
          why: *rounding
          spread: {artifact: *newer, column: alpha_min, where: {k: 80}, rows: 12}
      k80-greatest:
        says: The greatest penalty that ridge selects at k = 80, with scikit-learn 1.9.1
        printed: 9.3e-4
        source: {column: alpha_max, where: {k: 80}}
        tolerance:
          why: *rounding
          spread: {artifact: *newer, column: alpha_max, where: {k: 80}, rows: 12}
      underdetermined-least:
        says: The least penalty that ridge selects at k = 320 and 400, with scikit-learn 1.9.1
        printed: 5.9e-7
        source: {column: alpha_min, where: {k: [320, 400]}, reduce: min, rows: 2}
        tolerance:
          why: *rounding
          spread:
            artifact: *newer
            column: alpha_min
            where: {k: [320, 400]}
            by: [construction, read_back, solver]
            reduce: min
            rows: 24
      underdetermined-greatest:
        says: The greatest penalty that ridge selects at k = 320 and 400, with scikit-learn 1.9.1
        printed: 3.0e-6
        source: {column: alpha_max, where: {k: [320, 400]}, reduce: max, rows: 2}

  - id: baselines.ridge-meets-least-squares
    says: Where the design is underdetermined, ridge is within a factor of two of least squares
    context: ridge collapses onto
    where: {k: [320, 400]}
    sources:
      ridge: {column: joint_mae, where: {model: ridge}, by: [k], reduce: mean, rows: 6}
      plain: {column: joint_mae, where: {model: least_squares}, by: [k], reduce: mean, rows: 6}
    holds: all(plain / 2 < ridge < 2 * plain)
    assumes: *ridge
    known:
      kind: not-reproduced
      why: >-
        At k = 320 ridge gives the printed 1.9e-9, which is 2.3 times the error of least squares. The least penalty on
        the grid causes the gap, and a far smaller one closes it (findings.fixed-penalty.closes-the-gap). The factor of
        two is our reading of the paper's words, and both errors are of order 1e-9.

  - id: baselines.clean-ridge-is-quantization-limited
    says: The paper's noise-free ridge error is within a factor of ten of its float32 spacing
    section: II.5
    context: clean ridge error is itself
    holds: printed("baselines.ridge.k80") < 10 * printed("storage.spacing")
    assumes: []
    known:
      kind: paper-error
      why: >-
        Ridge's solver sets its clean error, not quantization. The printed 1.34e-5 is over three orders above the
        float32 spacing, and ridge stays far above it on predictors that were never quantized. On the quantized ones,
        another solver reaches that spacing.
      shown_by: [findings.ridge-above-the-floor, findings.unquantized.ridge, findings.fixed-penalty.both, storage.spacing]

  - id: baselines.underdetermined
    kind: setting
    where: {model: least_squares, seed: 42, predictors: {gt: 600}}
    tolerance: exact
    assumes: []
    cases:
      budgets:
        says: The budgets with more predictors than training rows
        printed: [320, 400]
        sources: {k: {column: k}}
        value: k
        also: [{section: II.4, context: the design is underdetermined}]
      first-budget:
        says: The first budget with more predictors than training rows
        printed: 320
        source: {column: k, reduce: min, rows: 2}
      predictors:
        says: The predictors at those budgets
        section: II.4
        printed: [640, 800]
        context: training rows
        sources: {p: {column: predictors}}
        value: p

  - id: baselines.rows
    kind: setting
    source: {reduce: each, rows: 108}
    tolerance: exact
    assumes: []
    cases:
      training:
        says: The rows that every baseline is fitted on
        printed: 600
        source: {column: train_rows}
        also: [{section: II.4, context: training rows}, {section: IV.8}]
      test:
        says: The rows that every baseline is scored on
        section: IV.8
        printed: 200
        source: {column: test_rows}

  - id: baselines.models
    kind: setting
    section: IV.8
    source: {column: model, reduce: distinct}
    tolerance: exact
    assumes: []
    cases:
      all: {says: The number of simple baselines, printed: three, context: further baselines, source: {rows: 108}}
      linear:
        says: The number of linear baselines
        printed: two
        context: linear baselines
        where: {model: {ne: forest}}
        source: {rows: 72}

  - id: baselines.beat-the-learners
    says: From k = 80 on, least squares and ridge are each over ten times as accurate as every learner family
    section: II.5
    where: {k: {ge: 80}}
    sources:
      linear: {column: joint_mae, where: {model: [least_squares, ridge]}, by: [k], reduce: max, rows: 30}
      learners: {artifact: artifacts/learners/runs.csv, column: joint_mae, by: [k], reduce: min, rows: 60}
    holds: 10 * linear < learners
    figure: artifacts/figures/figure-4.png
