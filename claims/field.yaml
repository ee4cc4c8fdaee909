# The transverse field at four qubits (II.3, Table 1, IV.2, IV.10).
defaults:
  section: II.3
  artifact: artifacts/field/onsets.csv
  assumes: [rate-pairs, stored-features, scan-solver]

claims:
  - id: field.damping-threshold
    source: {column: k_star, where: {target: gamma1, seed: [42, 43, 44]}, reduce: each, rows: 3}
    tolerance: exact
    cases:
      h0: {says: Each split's damping threshold without a field, printed: 9, times: 2, where: {field: 0}}
      h1e-4: {says: Each split's damping threshold at h = 1e-4, printed: 9, where: {field: 1e-4}}
      h1e-3: {says: Each split's damping threshold at h = 1e-3, printed: 9, where: {field: 1e-3}}
      h1e-2: {says: Each split's damping threshold at h = 1e-2, printed: 14, times: 2, where: {field: 1e-2}}
      h1e-1: {says: Each split's damping threshold at h = 1e-1, printed: '> 32', source: {column: k_star_at_least}, where: {field: 1e-1}}
      h5e-1: {says: Each split's damping threshold at h = 5e-1, printed: '> 32', source: {column: k_star_at_least}, where: {field: 5e-1}}

  - id: field.dephasing-threshold
    source: {column: k_star, where: {target: gammaphi, seed: [42, 43, 44]}, reduce: each, rows: 3}
    tolerance: exact
    figure: artifacts/figures/figure-1f.png
    cases:
      h0: {says: Each split's dephasing threshold without a field, printed: 16, where: {field: 0}}
      h1e-4: {says: Each split's dephasing threshold at h = 1e-4, printed: 16, where: {field: 1e-4}}
      h1e-3: {says: Each split's dephasing threshold at h = 1e-3, printed: 16, where: {field: 1e-3}}
      h1e-2: {says: Each split's dephasing threshold at h = 1e-2, printed: 16, where: {field: 1e-2}}
      h1e-1: {says: Each split's dephasing threshold at h = 1e-1, printed: '> 32', source: {column: k_star_at_least}, where: {field: 1e-1}}
      h5e-1: {says: Each split's dephasing threshold at h = 5e-1, printed: '> 32', source: {column: k_star_at_least}, where: {field: 5e-1}}
      weak-fields:
        says: The dephasing threshold is unchanged by the three weak fields, on every split
        printed: 16
        context: survives unchanged
        where: {field: [1e-4, 1e-3, 1e-2]}
        source: {rows: 9}

  - id: field.deviation
    source: {artifact: artifacts/field/spectra.csv, column: deviation_stored}
    assumes: [rate-pairs, checked-pairs]
    cases:
      h0: {says: The largest gap to equation 1 without a field, printed: 1.4e-8, where: {field: 0}}
      h1e-4: {says: The largest gap to equation 1 at h = 1e-4, printed: 2.1e-8, where: {field: 1e-4}}
      h1e-3: {says: The largest gap to equation 1 at h = 1e-3, printed: 1.1e-6, times: 2, where: {field: 1e-3}}
      h1e-2: {says: The largest gap to equation 1 at h = 1e-2, printed: 1.1e-4, times: 2, where: {field: 1e-2}}
      h1e-1: {says: The largest gap to equation 1 at h = 1e-1, printed: 1.0e-2, times: 2, where: {field: 1e-1}}
      h5e-1: {says: The largest gap to equation 1 at h = 5e-1, printed: 1.1e-1, where: {field: 5e-1}}

  - id: field.floor-is-the-resolution-limit
    says: Table 1's deviation without a field is the comparison's resolution, as float32 storage alone gives it
    context: is its numerical resolution limit
    artifact: artifacts/field/spectra.csv
    where: {field: 0}
    sources:
      compared: {column: deviation_stored}
      storage: {column: closed_form_storage_error}
    holds: abs(compared / storage - 1) < 0.01
    assumes: [rate-pairs, checked-pairs]

  - id: field.advantage-weakens
    says: The advantage of least squares over tuned XGBoost is over ten times smaller in a field, on every split
    section: Abstract
    context: this advantage weakens
    artifact: artifacts/field/advantage.csv
    sources:
      booster: {column: joint_mae, where: {model: xgboost, field: 0}, by: [seed], rows: 3}
      linear: {column: joint_mae, where: {model: least_squares, field: 0}, by: [seed], rows: 3}
      booster_in_field: {column: joint_mae, where: {model: xgboost, field: 0.1}, by: [seed], rows: 3}
      linear_in_field: {column: joint_mae, where: {model: least_squares, field: 0.1}, by: [seed], rows: 3}
    holds: booster / linear > 10 * booster_in_field / linear_in_field
    assumes: [rate-pairs, field-comparison, learner-search-spaces, learner-round-caps]

  - id: field.deviation-growth
    says: The decades by which the deviation grows for each decade of the field, above the floor
    printed: two
    context: decades per decade
    artifact: artifacts/field/spectra.csv
    sources:
      weak: {column: deviation_stored, where: {field: 1e-3}}
      middle: {column: deviation_stored, where: {field: 1e-2}}
      strong: {column: deviation_stored, where: {field: 1e-1}}
    value: "[log10(middle / weak), log10(strong / middle)]"
    tolerance: approximate
    assumes: [rate-pairs, checked-pairs]

  - id: field.blindness-lifts-at-second-order
    says: The populations' sensitivity to dephasing grows as the square of a weak field, to within a tenth in the power
    section: IV.2
    artifact: artifacts/field/spectra.csv
    sources:
      weak: {column: dephasing_sensitivity, where: {field: 1e-4}}
      strong: {column: dephasing_sensitivity, where: {field: 1e-3}}
    holds: abs(log10(strong / weak) - 2) < 0.1
    assumes: []

  - id: field.degeneracies-persist
    says: The dense generator still has repeated eigenvalues in every field
    artifact: artifacts/field/spectra.csv
    where: {field: {gt: 0}}
    sources:
      distinct: {column: distinct_eigenvalues, by: [field], rows: 5}
      total: {column: eigenvalues, by: [field], rows: 5}
    holds: distinct < total
    assumes: []

  - id: field.marginal-error
    says: Held-out dephasing error at k = D in the strongest field that keeps the threshold
    printed: 8.6e-8
    source:
      artifact: artifacts/field/thresholds.csv
      column: mae
      where: {field: 1e-2, k: 16, target: gammaphi}
      reduce: mean
      rows: 3

  - id: field.marginal-distance
    says: How far that error is from the cutoff
    printed: '<= 20%'
    sources:
      error: {artifact: artifacts/field/thresholds.csv, column: mae, where: {field: 1e-2, k: 16, target: gammaphi}, reduce: mean, rows: 3}
      cutoff: {column: cutoff, reduce: max, rows: 36}
    value: abs(1 - error / cutoff)

  - id: field.margin-without-field
    says: The orders of magnitude by which the error at k = D clears the cutoff without a field
    printed: '> 2'
    context: margin of more than two orders
    sources:
      error: {artifact: artifacts/field/thresholds.csv, column: mae, where: {field: 0, k: 16, target: gammaphi}, reduce: mean, rows: 3}
      cutoff: {column: cutoff, reduce: max, rows: 36}
    value: log10(cutoff / error)

  - id: field.drop-without-field
    says: The orders of magnitude by which the dephasing error falls at the threshold without a field
    section: IV.10
    printed: 6.8
    artifact: artifacts/field/thresholds.csv
    where: {field: 0, target: gammaphi}
    sources:
      before: {column: mae, where: {k: 15}, reduce: mean, rows: 3}
      after: {column: mae, where: {k: 16}, reduce: mean, rows: 3}
    value: log10(before / after)

  - id: field.strongest-at-the-bound
    headline: true
    says: The strongest field in which the dephasing threshold is still D, on every split
    printed: 1e-2
    context: read as marginal rather than clear
    source: {column: field, where: {target: gammaphi, k_star_at_least: 16}, by: [seed], reduce: max, rows: 12}
    tolerance: exact
    also:
      - {section: I}
      - {section: II.3, context: bracketed only at decade resolution}
      - {section: III, times: 2}

  - id: field.fields-at-the-bound
    says: The fields in which the dephasing threshold is still D
    printed: [1e-4, 1e-3, 1e-2]
    context: survives unchanged
    sources: {field: {column: field, where: {target: gammaphi, k_star_at_least: 16, seed: 42, field: {gt: 0}}}}
    value: field
    tolerance: exact

  - id: field.damping-drifts-at
    says: The weakest field that moves the damping threshold, on every split
    printed: 1e-2
    context: threshold drifts from
    source: {column: field, where: {target: gamma1, k_star_at_least: {gt: 9}}, by: [seed], reduce: min, rows: 9}
    tolerance: exact

  - id: field.weakest-without-recovery
    says: The weakest field in which a threshold is not reached, for both rates on every split
    printed: 1e-1
    context: neither threshold is reached
    source: {column: field, where: {k_star_at_least: {gt: 32}}, by: [target, seed], reduce: min, rows: 12}
    tolerance: exact
    also: [{section: II.3, context: bracketed only at decade resolution}, {section: III, times: 2}]

  - id: field.fields
    kind: setting
    artifact: artifacts/field/spectra.csv
    sources: {field: {column: field}}
    value: field
    tolerance: exact
    assumes: []
    cases:
      all:
        says: The fields scanned, which label Table 1's rows
        printed: [0, 1e-4, 1e-3, 1e-2, 1e-1, 5e-1]
        also: [{section: IV.10}]
      above-the-floor:
        says: The fields, up to the first without recovery, whose deviation is clear of the floor
        printed: [1e-3, 1e-2, 1e-1]
        context: approximately quadratic
        where: {deviation_stored: {gt: 1e-7}, field: {le: 1e-1}}
      control:
        says: The field of the control run
        printed: 0
        times: 5
        value: min(field)
        also: [{section: IV.10, times: 2}]

  - id: field.size
    kind: setting
    says: The number of qubits in the field study
    printed: 4
    times: 2
    source: {column: n, reduce: each, rows: 36}
    tolerance: exact
    assumes: []
    also:
      - {section: I, context: transverse-field robustness test}
      - {section: III, context: decade resolution}
      - {section: IV.10, context: transverse-field study adds}

  - id: field.dimension
    kind: setting
    says: The Hilbert-space dimension in the field study
    printed: 16
    context: Transverse-field robustness of the threshold bound
    source: {artifact: artifacts/field/spectra.csv, column: dimension, reduce: each, rows: 6}
    tolerance: exact
    assumes: []

  - id: field.last-budget
    kind: setting
    says: The last budget scanned in the field study, where thresholds are censored
    printed: 32
    times: 2
    source: {column: k_scanned, reduce: each, rows: 36}
    tolerance: exact
    assumes: []
    also: [{section: IV.10, times: 3}]

  - id: field.compared-pairs
    kind: setting
    says: The number of rate pairs behind Table 1's last column
    printed: 25
    source: {artifact: artifacts/field/spectra.csv, column: pairs_compared, reduce: each, rows: 6}
    tolerance: exact
    assumes: []
    also: [{section: IV.10}]

  - id: field.seeds
    kind: setting
    says: The split seeds of the field study
    printed: [42, 43, 44]
    sources: {seed: {column: seed, where: {field: 1e-2, target: gammaphi}, rows: 3}}
    value: seed
    tolerance: exact
    assumes: []

  - id: field.retained-modes
    says: The non-steady modes of every sample in every field
    section: IV.10
    printed: 255
    artifact: artifacts/model/steady_filter.csv
    where: {n: 4}
    sources:
      fewest: {column: retained_min, reduce: min, rows: 6}
      most: {column: retained_max, reduce: max, rows: 6}
    value: "[fewest, most]"
    tolerance: exact
    assumes: [rate-pairs]
