# The data sets, their storage and their partitions, as the pipeline found them (IV.4 to IV.8).
defaults:
  section: IV.5
  artifact: artifacts/validation/datasets.csv
  tolerance: exact
  kind: setting

claims:
  - id: data.rate-pairs
    says: The number of distinct rate pairs in every data set
    printed: 1000
    sources:
      rows: {column: rows, reduce: max, rows: 12}
      distinct: {column: unique_pairs, reduce: min, rows: 12}
    value: "[rows, distinct]"
    also:
      - {section: II.1}
      - {section: II.2, times: 2}
      - {section: II.4}
      - {section: II.5}
      - {section: IV.7, times: 2}
      - {section: IV.10, times: 2}

  - id: data.rate-interval
    says: The interval from which both rates are drawn
    section: IV.4
    printed: '[0.005, 0.05]'
    sources: {ends: {artifact: artifacts/validation/protocol.json, pointer: /rate_interval}}
    value: ends
    also: [{section: II.2}, {section: III}, {section: IV.5}]

  - id: data.rates-lie-in-the-interval
    says: Every sampled rate lies in that interval
    sources:
      lowest: {column: rate_min, reduce: min, rows: 12}
      highest: {column: rate_max, reduce: max, rows: 12}
    holds: 0.005 <= lowest and highest <= 0.05
    assumes: [rate-pairs]

  - id: data.rate-seed
    says: The seed of the rate pairs
    printed: 0
    source: {artifact: artifacts/validation/protocol.json, pointer: /rate_seed}

  - id: data.targets
    says: The number of rates to recover
    printed: two
    context: target columns
    source: {artifact: artifacts/validation/protocol.json, pointer: /targets}
    also:
      - {section: I, context: recover the two coefficients}
      - {section: II.1, context: two coefficients reach}
      - {section: II.2, context: in the two rates}
      - {section: III, context: in the two rates}
      - {section: IV.4, context: dissipative coefficients are sampled}

  - id: data.matched-budgets
    where: {grid: matched}
    cases:
      count: {says: The number of matched data sets, printed: five, source: {column: k, reduce: distinct, rows: 5}}
      values:
        says: The budgets of the matched data sets
        printed: [80, 160, 240, 320, 400]
        sources: {k: {column: k, rows: 5}}
        value: k
      smallest:
        says: The smallest matched budget, at which the baselines are quoted
        section: II.1
        printed: 80
        times: 3
        source: {column: k, reduce: min, rows: 5}
      predictors:
        says: The predictors at the matched budgets
        section: IV.6
        printed: [160, 320, 480, 640, 800]
        context: matched cross-model budget grid
        sources: {p: {column: predictors, rows: 5}}
        value: p
      predictor-range:
        says: The fewest and most predictors over the matched budgets
        section: II.4
        printed: 160 to 800
        context: predictor count grows
        sources: {p: {column: predictors, rows: 5}}
        value: "[min(p), max(p)]"

  - id: data.budgets
    cases:
      count: {says: The number of budgets, section: IV.6, printed: 12, source: {column: k, reduce: distinct, rows: 12}}
      ends:
        says: The smallest and largest budget
        section: II.5
        printed: [10, 400]
        context: CSV files use
        sources: {k: {column: k, rows: 12}}
        value: "[min(k), max(k)]"
      largest: {says: The largest budget, section: IV.2, printed: 400, source: {column: k, reduce: max, rows: 12}}

  - id: data.predictors-per-mode
    says: The predictors that each retained mode gives
    section: IV.6
    printed: 2
    sources:
      p: {column: predictors, by: [k], rows: 12}
      k: {column: k, by: [k], rows: 12}
    value: p / k

  - id: data.same-pairs
    says: Every budget has the same rate pairs in the same order
    section: IV.6
    sources: {differences: {column: rates_unlike_largest, rows: 12}}
    holds: differences == 0
    also: [{section: II.5}, {section: IV.5}]

  - id: data.prefixes
    says: Each budget's predictors are exactly the first of the largest budget's
    section: IV.6
    sources: {differences: {column: predictors_unlike_largest, rows: 12}}
    holds: differences == 0

  - id: data.provenance-fields
    says: Every data set records six qubits, omega = 1 and J = 0.05
    sources:
      n: {column: n, rows: 12}
      omega: {column: omega, rows: 12}
      coupling: {column: J, rows: 12}
    holds: n == 6 and omega == 1 and coupling == 0.05

  - id: data.columns
    says: The metadata columns, and the first real and imaginary predictor, have the paper's names
    artifact: artifacts/validation/protocol.json
    sources: {metadata: {pointer: /metadata_columns}, predictors: {pointer: /first_predictors}}
    holds: metadata == "gamma1 gammaphi k n omega J" and predictors == "eig_real_000 eig_imag_000"
    also: [{section: IV.6}]

  - id: data.index-digits
    says: The digits in a predictor's index
    section: IV.6
    printed: three
    context: three-digit
    source: {artifact: artifacts/validation/protocol.json, pointer: /index_digits}

  - id: storage.bits
    says: The width at which predictors are stored
    printed: 32
    source: {artifact: artifacts/validation/protocol.json, pointer: /stored_bits}

  - id: storage.read-back-bits
    says: The width at which the baselines see the predictors
    section: IV.8
    printed: 64
    source: {artifact: artifacts/validation/protocol.json, pointer: /read_back_bits}

  - id: storage.only-predictors-are-quantized
    says: The predictors are all float32 values, and the rates are not
    sources:
      predictors: {column: predictors_changed_by_storage, rows: 12}
      rates: {column: rates_changed_by_storage, rows: 12}
    holds: predictors == 0 and rates > 0

  - id: storage.typical-coordinate
    says: The size of coordinate at which the spacing is quoted
    section: IV.8
    printed: 0.05
    source: {artifact: artifacts/validation/protocol.json, pointer: /typical_coordinate}

  - id: storage.coordinate-is-typical
    kind: result
    says: That size lies between the quartiles of the retained real parts at k = 80
    section: IV.8
    artifact: artifacts/validation/protocol.json
    sources: {typical: {pointer: /typical_coordinate}, quartiles: {pointer: /coordinate_quartiles}}
    holds: min(quartiles) < typical < max(quartiles)
    assumes: [rate-pairs]

  - id: storage.spacing
    kind: result
    says: The gap between neighbouring float32 values at that size
    section: IV.8
    printed: 3.7e-9
    source: {artifact: artifacts/validation/protocol.json, pointer: /spacing_at_typical_coordinate}
    tolerance: null

  - id: partition.rows
    section: IV.7
    source: {artifact: artifacts/validation/partitions.csv, reduce: each, rows: 3}
    cases:
      training: {says: The benchmark's training rows, printed: 600, quote: 'which left {} training', source: {column: train}}
      validation: {says: The benchmark's validation rows, printed: 200, quote: '600 training, {} validation', source: {column: validation}}
      test: {says: The benchmark's test rows, printed: 200, context: test samples, source: {column: test}}
      scan-training:
        says: The threshold scan's training rows
        printed: 800
        quote: giving {} training
        source: {column: scan_train}
        also: [{section: II.1}]
      scan-held-out:
        says: The threshold scan's held-out rows
        printed: 200
        context: held-out rows
        source: {column: scan_test}
        also: [{section: II.1}]

  - id: partition
    section: IV.7
    artifact: artifacts/validation/partitions.csv
    cases:
      test-share:
        says: The share of the samples that the benchmark tests on
        printed: 20%
        sources: {test: {column: test, rows: 3}, samples: {column: samples, rows: 3}}
        value: test / samples
      scan-share:
        says: The share of the samples that the threshold scan holds out
        printed: 0.2
        sources: {test: {column: scan_test, rows: 3}, samples: {column: samples, rows: 3}}
        value: test / samples
      remaining-rows:
        says: The rows left after the benchmark's first split
        printed: 800
        quote: took the remaining {} and moved
        sources: {train: {column: train, rows: 3}, validation: {column: validation, rows: 3}}
        value: train + validation
      validation-share:
        says: A quarter of the remaining rows go to validation
        sources: {train: {column: train, rows: 3}, validation: {column: validation, rows: 3}}
        holds: validation / (train + validation) == 0.25
      seeds:
        says: The split seeds
        printed: [42, 43, 44]
        times: 2
        sources: {seed: {column: seed, rows: 3}}
        value: seed
      splits:
        says: The number of splits
        printed: three
        context: splits overlap
        source: {column: seed, reduce: distinct, rows: 3}
        also: [{section: II.1, context: seeds partition}, {section: II.3, context: split seeds}]
      parts-are-disjoint:
        says: No row is in two parts of one split
        sources: {shared: {column: rows_in_two_parts, rows: 3}}
        holds: shared == 0
      splits-overlap:
        says: Each split shares test rows with the others
        sources: {shared: {column: test_rows_shared_with_other_seeds, rows: 3}}
        holds: shared > 0
