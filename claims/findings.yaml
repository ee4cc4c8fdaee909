# This project's own claims: every number in docs/findings.md, and the demonstrations of the paper's errors.
defaults:
  document: docs/findings.md
  section: Where the paper is wrong

claims:
  - id: findings.thresholds
    says: A size, its damping and dephasing thresholds on every split, and its dimension
    section: What reproduces
    sources:
      n: {artifact: artifacts/scans/onsets.csv, column: n, reduce: max, rows: 6}
      damping: {artifact: artifacts/scans/onsets.csv, column: k_star, where: {target: gamma1}, reduce: mean, rows: 3}
      dephasing: {artifact: artifacts/scans/onsets.csv, column: k_star, where: {target: gammaphi}, reduce: mean, rows: 3}
      dimension: {artifact: artifacts/bounds/crossover.csv, column: dimension}
    value: "[n, damping, dephasing, dimension]"
    tolerance: exact
    assumes: &scan [rate-pairs, stored-features, scan-solver]
    cases:
      n3: {printed: [3, 10, 10, 8], where: {n: 3}}
      n4: {printed: [4, 9, 16, 16], where: {n: 4}}
      n5: {printed: [5, 11, 32, 32], where: {n: 5}}
      n6: {printed: [6, 13, 64, 64], where: {n: 6}}

  - id: findings.quoted
    says: A number quoted from the paper
    cases:
      error-before-threshold:
        section: What reproduces
        printed: 1.77e-3
        value: printed("scan.dephasing-error-before-threshold.seed42")
      error-at-threshold: {section: What reproduces, printed: 6.40e-10, value: printed("scan.dephasing-error-at-threshold")}
      entrywise-deviation: {section: What reproduces, printed: 1.67e-16, value: printed("closed-form.entrywise-deviation")}
      rank: {printed: 14 to 27, quote: 'The paper gives {} dimensions', value: printed("coordinates.rank")}
      ridge: {printed: 1.34e-5, value: printed("baselines.ridge.k80"), also: [{section: What rounding decides}]}
      ridge-k70: {section: What rounding decides, printed: 4.48e-6, value: printed("baselines.ridge.k70")}
      least-squares-k60:
        section: What reproduces
        printed: 1.32e-3
        value: printed("baselines.least-squares.joint-k60")
        also: [{section: What rounding decides}]
      least-squares-k70: {section: What rounding decides, printed: 8.56e-10, value: printed("baselines.least-squares.joint-k70")}
      least-squares-k80:
        section: What reproduces
        printed: 8.52e-10
        value: printed("baselines.least-squares.joint-k80")
        also: [{section: What rounding decides}]
      boundary: {section: The boundary holdout, printed: 5.8e-4, value: printed("holdout.ridge-error.boundary")}
      field: {section: 'Beyond the paper, in a field', printed: 0.01, value: printed("field.strongest-at-the-bound")}
      field-size: {section: 'Beyond the paper, in a field', printed: 4, value: printed("field.size")}

  - id: findings.rank
    artifact: artifacts/degeneracy/ranks.csv
    value: "[min(rank), max(rank)]"
    tolerance: exact
    assumes: [rate-pairs, stored-features]
    cases:
      exact:
        says: The rank of the real coordinates over the matched budgets, before they are stored
        printed: 8 to 10
        sources: {rank: {column: rank_before_storage, rows: 5}}
      miscounted:
        says: The rank that a float64 tolerance finds in the float32 coordinates
        printed: 14 to 27
        context: counts rounding errors as dimensions
        sources: {rank: {column: rank_at_double_precision, rows: 5}}

  - id: findings.rank-survives-storage
    says: A float32 tolerance finds the true rank in the stored coordinates
    artifact: artifacts/degeneracy/ranks.csv
    sources:
      stored: {column: rank_at_stored_precision, by: [k], rows: 5}
      exact: {column: rank_before_storage, by: [k], rows: 5}
    holds: stored == exact

  - id: findings.singular-value-gap
    says: The singular values on either side of the true rank at k = 80
    printed: [7e-2, 1.6e-7]
    artifact: artifacts/degeneracy/ranks.csv
    where: {k: 80}
    sources: {last: {column: last_real_singular_value}, next: {column: first_rounding_singular_value}}
    value: "[last, next]"

  - id: findings.confined-thresholds
    artifact: artifacts/bounds/confined_onsets.csv
    where: {target: gammaphi, n: {ge: 4}}
    sources: {each_size: {column: k_star, by: [n], reduce: mean, rows: 9}}
    value: each_size
    tolerance: exact
    assumes: *scan
    cases:
      upper:
        says: The dephasing thresholds of the pairs below the populations-first line
        printed: [15, 31, 63]
        where: {below: upper_ratio}
      lower:
        says: The dephasing thresholds of the pairs whose slowest mode is a coherence
        printed: [9, 11, 13]
        where: {below: lower_ratio}
      sizes:
        says: The sizes of those scans
        printed: [4, 5, 6]
        where: {below: upper_ratio}
        sources: {each_size: {column: n}}

  - id: findings.median-entry
    says: The median position of the first coordinate that feels dephasing, six qubits
    section: What reproduces
    printed: 22
    source: {artifact: artifacts/bounds/crossover.csv, column: first_coherence_median, where: {n: 6}}
    tolerance: exact

  - id: findings.unquantized
    sources: {error: {artifact: artifacts/baselines/unquantized.csv, column: joint_mae, reduce: mean, rows: 3}}
    cases:
      least-squares:
        says: On predictors in double precision, the error of least squares at k = 80 is below 1e-15
        section: What reproduces
        where: {model: least_squares}
        holds: error < 1e-15
      ridge:
        says: On predictors in double precision, ridge's error at k = 80 is still over ten times the float32 spacing
        where: {model: ridge}
        holds: error > 10 * printed("storage.spacing")

  - id: findings.margin
    says: The joint errors of least squares and of ridge when a margin of the rate plane is held out
    section: The boundary holdout
    artifact: artifacts/robustness/boundary_margins.csv
    assumes: [rate-pairs, scikit-learn, ridge-penalties, boundary-holdout]
    cases:
      shares:
        says: The margins quoted from the sweep
        printed: [5%, 10%, 20%]
        source: {column: margin, where: {model: ridge, margin: [0.05, 0.1, 0.2]}}
        tolerance: exact
      unseen-directions:
        says: The training rows miss a direction of the real coordinates just when none has a coherence as its slowest mode
        where: {model: ridge}
        sources:
          unseen: {column: unseen_directions, rows: 8}
          kept: {column: coherences_first_in_training, rows: 8}
        holds: (unseen > 0 and kept == 0) or (unseen == 0 and kept > 0)
      kept:
        says: The training pairs whose slowest mode is a coherence, at each quoted margin
        printed: [18, 1, 0]
        source: {column: coherences_first_in_training, where: {model: ridge, margin: [0.05, 0.1, 0.2]}}
        tolerance: exact
      narrow-least-squares: {printed: '< 1e-8', source: {column: joint_mae, where: {margin: 0.05, model: least_squares}}}
      narrow-ridge: {printed: '< 1e-5', source: {column: joint_mae, where: {margin: 0.05, model: ridge}}}
      tenth: {printed: [7e-4, 6e-4], source: {column: joint_mae, where: {margin: 0.1, model: [least_squares, ridge]}}}
      fifth: {printed: [6e-4, 5e-4], source: {column: joint_mae, where: {margin: 0.2, model: [least_squares, ridge]}}}
      real-only:
        says: The joint error of least squares on the real coordinates alone, at each quoted margin
        printed: [5.7e-10, 7.4e-10, 6.5e-4]
        source: {column: real_only_mae, where: {model: least_squares, margin: [0.05, 0.1, 0.2]}}

  - id: findings.fast-routes-agree
    says: The dense eigensolver agrees with equation 1 and, in a field, with the symmetry blocks, up to rounding
    section: What reproduces
    sources:
      plain: {artifact: artifacts/closed_form/multiset.csv, column: deviation, reduce: max, rows: 8}
      field: {artifact: artifacts/field/spectra.csv, column: deviation_from_dense, reduce: max, rows: 6}
    holds: max(plain, field) < 1e-12

  - id: findings.imaginary-width
    says: The widest range of imaginary parts among modes with the same n_i + n_j and Hamming distance, six qubits
    printed: 12
    source: {artifact: artifacts/closed_form/dependence.json, pointer: /imag_width_within_class}

  - id: findings.ridge-above-the-floor
    says: The paper's noise-free ridge error over the float32 spacing at a typical coordinate
    printed: 3.6e3
    sources: {spacing: {artifact: artifacts/validation/protocol.json, pointer: /spacing_at_typical_coordinate}}
    value: printed("baselines.ridge.k80") / spacing

  - id: findings.readings
    section: What rounding decides
    artifact: artifacts/spread/errors_by_reading.csv
    cases:
      count:
        says: The readings of each baseline
        printed: 12
        context: equally valid readings
        source: {column: joint_mae, where: {k: 80}, by: [model], reduce: count}
        tolerance: exact
      ridge-spans-an-order:
        says: Ridge's error at k = 80 spans over a factor of ten
        sources: {error: {column: joint_mae, where: {model: ridge, k: 80}, rows: 12}}
        holds: max(error) > 10 * min(error)
      newer-ridge:
        says: The largest ridge error at k = 80 in any reading, with scikit-learn 1.9.1
        printed: '< 1e-6'
        source: {artifact: artifacts/spread/newer_ridge.csv, column: joint_mae, where: {k: 80, scikit_learn: 1.9.1}, reduce: max, rows: 12}
      older-penalties:
        says: With scikit-learn 1.7.2, no reading selects a penalty near the printed ones at k = 80
        sources: {largest: {column: alpha_max, where: {model: ridge, k: 80}, reduce: max, rows: 12}}
        holds: 10 * largest < printed("baselines.ridge-penalty.k80-least")

  - id: findings.kernels
    says: The least and greatest joint error over the BLAS kernels
    section: What rounding decides
    artifact: artifacts/spread/errors_by_kernel.csv
    sources: {error: {column: joint_mae, rows: 5}}
    value: "[min(error), max(error)]"
    cases:
      least-squares-k60: {printed: 1.32e-3, where: {model: least_squares, k: 60}}
      least-squares-k70: {printed: 8.56e-10, where: {model: least_squares, k: 70}}
      least-squares-k80: {printed: 8.51e-10 to 8.52e-10, where: {model: least_squares, k: 80}}
      ridge-k70: {printed: 3.1e-6 to 1.1e-5, where: {model: ridge, k: 70}}
      ridge-k80: {printed: 1.3e-6 to 4.5e-6, where: {model: ridge, k: 80}}

  - id: findings.one-kernel-moves-a-digit
    says: Katmai is the only BLAS kernel under which the error of least squares at k = 80 misses the printed digits
    section: What rounding decides
    context: the oldest kernel
    artifact: artifacts/spread/errors_by_kernel.csv
    where: {model: least_squares, k: 80}
    sources:
      oldest: {column: joint_mae, where: {kernel: Katmai}}
      others: {column: joint_mae, where: {kernel: {ne: Katmai}}, rows: 4}
    holds: oldest < printed("baselines.least-squares.joint-k80") and others == printed("baselines.least-squares.joint-k80")

  - id: findings.holdouts-beat-random
    section: What rounding decides
    sources:
      random: {column: joint_mae}
      damping: {column: high_gamma1_mae}
      diagonal: {column: diagonal_band_mae}
    cases:
      every-kernel:
        says: Under every BLAS kernel, ridge does better on the high-gamma1 and diagonal regions than on a random split
        artifact: artifacts/spread/diagnostics_by_kernel.csv
        holds: max(damping, diagonal) < random
      not-every-reading:
        says: In some readings, ridge does worse on one of those regions than on a random split
        artifact: artifacts/spread/diagnostics_by_reading.csv
        holds: any(max(damping, diagonal) > random)

  - id: findings.fixed-penalty
    artifact: artifacts/baselines/fixed_penalties.csv
    assumes: [rate-pairs, stored-features, operator-order]
    cases:
      both:
        says: Ridge's joint error at k = 80 with the grid's least penalty, solved by SVD
        printed: 1.7e-9
        source: {column: joint_mae, where: {k: 80, coordinates: both, penalty: 1e-8}, reduce: mean, rows: 3}
        also: [{section: What does not reproduce}]
      real:
        says: Ridge's joint error on the real coordinates alone with the grid's least penalty, solved by SVD
        section: What does not reproduce
        printed: 1.1e-9
        source: {column: joint_mae, where: {k: 80, coordinates: real, penalty: 1e-8}, reduce: mean, rows: 3}
      strong:
        says: Ridge's joint error at k = 80, solved by SVD, with a penalty above those that the paper prints
        printed: 2.6e-7
        source: {column: joint_mae, where: {k: 80, coordinates: both, penalty: {gt: 9.3e-4}}, reduce: mean, rows: 3}
      closes-the-gap:
        says: At k = 320, ridge by SVD has over twice the error of least squares at the grid's least penalty, but not at 1e-12
        section: What does not reproduce
        where: {k: 320}
        sources:
          on_the_grid: {column: joint_mae, where: {penalty: 1e-8}, reduce: mean, rows: 3}
          below: {column: joint_mae, where: {penalty: 1e-12}, reduce: mean, rows: 3}
          plain: {artifact: artifacts/baselines/runs.csv, column: joint_mae, where: {model: least_squares}, reduce: mean, rows: 3}
        holds: below < 2 * plain < on_the_grid

  - id: findings.kernel-count
    says: The BLAS kernels that were tried
    section: What rounding decides
    printed: five
    source: {artifact: artifacts/spread/errors_by_kernel.csv, column: kernel, reduce: distinct}
    tolerance: exact

  - id: findings.worst-split
    says: Ridge's worst split over its median one, at its least and greatest over the BLAS kernels
    section: What rounding decides
    printed: 1.2 to 12.5
    sources: {ratio: {artifact: artifacts/spread/diagnostics_by_kernel.csv, column: worst_split_over_median, rows: 5}}
    value: "[min(ratio), max(ratio)]"

  - id: findings.real-only-ridge
    says: Ridge's error on the real coordinates over its error on all of them
    section: What does not reproduce
    printed: 2.5
    artifact: artifacts/robustness/ablation.csv
    sources:
      real: {column: joint_mae, where: {model: ridge, coordinates: real}, reduce: mean, rows: 3}
      both: {column: joint_mae, where: {model: ridge, coordinates: both}, reduce: mean, rows: 3}
    value: real / both

  - id: findings.underdetermined-ridge
    says: Ridge's error at k = 320 over that of least squares, under every BLAS kernel
    section: What does not reproduce
    printed: 2.3
    artifact: artifacts/spread/errors_by_kernel.csv
    sources:
      ridge: {column: joint_mae, where: {model: ridge, k: 320}, by: [kernel], rows: 5}
      plain: {column: joint_mae, where: {model: least_squares, k: 320}, by: [kernel], rows: 5}
    value: ridge / plain

  - id: findings.other-sizes
    says: A size, its two thresholds, its dimension, and the kinks and rank of its first D coordinates
    section: Beyond the paper
    artifact: artifacts/beyond/linear_recovery.csv
    sources:
      n: {column: n}
      damping: {artifact: artifacts/beyond/onsets.csv, column: k_star, where: {target: gamma1}, reduce: mean, rows: 3}
      dephasing: {artifact: artifacts/beyond/onsets.csv, column: k_star, where: {target: gammaphi}, reduce: mean, rows: 3}
      dimension: {column: dimension}
      kinks: {column: kinks_at_dimension}
      rank: {column: rank_at_dimension}
    value: "[n, damping, dephasing, dimension, kinks, rank]"
    tolerance: exact
    assumes: *scan
    cases:
      n2: {printed: [2, 5, 5, 4, 2, 3], where: {n: 2}}
      n7: {printed: [7, 15, 141, 128, 8, 9], where: {n: 7}}
      n8: {printed: [8, 17, 256, 256, 9, 11], where: {n: 8}}
      n9: {printed: [9, 19, 512, 512, 10, 12], where: {n: 9}}
      n10: {printed: [10, 21, 1024, 1024, 11, 13], where: {n: 10}}

  - id: findings.kinked-space
    says: With gammaphi added, the first D coordinates have this many more dimensions than kinks, at every size
    section: Beyond the paper
    printed: 2
    context: the number of kinks plus
    artifact: artifacts/beyond/linear_recovery.csv
    sources:
      rank: {column: rank_with_gammaphi, by: [n], rows: 9}
      kinks: {column: kinks_at_dimension, by: [n], rows: 9}
    value: rank - kinks
    tolerance: exact

  - id: findings.sizes-short-of-the-span
    says: The sizes at which gammaphi is outside the span of the first D coordinates
    section: Beyond the paper
    printed: [2, 3, 7]
    context: fall a dimension short
    sources: {n: {artifact: artifacts/beyond/linear_recovery.csv, column: n, where: {missing_dimensions: {gt: 0}}}}
    value: n
    tolerance: exact

  - id: findings.rank-test-predicts-thresholds
    says: Without a field, each measured threshold is the first budget whose coordinates span the rate
    section: Beyond the paper
    sources:
      measured: {column: k_star, by: [n], reduce: mean}
      predicted: {artifact: artifacts/beyond/linear_recovery.csv, by: [n]}
    holds: measured == predicted
    assumes: *scan
    cases:
      damping:
        artifact: artifacts/scans/onsets.csv
        where: &paper-sizes {n: [3, 4, 5, 6]}
        sources: {measured: {where: {target: gamma1}, rows: 12}, predicted: {column: gamma1_spanned_at}}
      dephasing:
        artifact: artifacts/scans/onsets.csv
        where: *paper-sizes
        sources: {measured: {where: {target: gammaphi}, rows: 12}, predicted: {column: gammaphi_spanned_at}}
      damping-other-sizes:
        artifact: artifacts/beyond/onsets.csv
        where: &other-sizes {n: [2, 7, 8, 9, 10]}
        sources: {measured: {where: {target: gamma1}, rows: 15}, predicted: {column: gamma1_spanned_at}}
      dephasing-other-sizes:
        artifact: artifacts/beyond/onsets.csv
        where: *other-sizes
        sources: {measured: {where: {target: gammaphi}, rows: 15}, predicted: {column: gammaphi_spanned_at}}

  - id: findings.splits-agree-at-other-sizes
    says: Without a field, every threshold at the other sizes is the same on the three splits
    section: Beyond the paper
    artifact: artifacts/beyond/onsets.csv
    where: {field: 0}
    sources:
      lowest: {column: k_star, by: [n, target], reduce: min, rows: 30}
      highest: {column: k_star, by: [n, target], reduce: max, rows: 30}
    holds: lowest == highest
    assumes: *scan

  - id: findings.in-a-field
    section: Beyond the paper, in a field
    artifact: artifacts/beyond/onsets.csv
    where: {field: 0.01}
    sources: {values: {column: k_star_at_least, by: [seed], rows: 3}}
    value: values
    tolerance: exact
    assumes: *scan
    cases:
      dephasing-n5: {says: The dephasing threshold of each split at five qubits, printed: [41, 41, 51], where: {n: 5, target: gammaphi}}
      dephasing-n6: {says: The dephasing threshold of each split at six qubits, printed: [64, 64, 68], where: {n: 6, target: gammaphi}}
      damping-n6: {says: The damping threshold of each split at six qubits, printed: [19, 19, 22], where: {n: 6, target: gamma1}}
      damping-n5:
        says: The least damping threshold of any split at five qubits
        printed: 32
        quote: 'at 6 qubits, and to {} or more'
        where: {n: 5, target: gamma1}
        value: min(values)
      sizes:
        says: The sizes scanned in the field
        printed: [5, 6]
        times: 2
        sources: {values: {column: n, by: [n], reduce: max, rows: 12}}
      cutoff:
        says: The error below which a rate counts as recovered
        printed: 1e-7
        source: {column: cutoff, reduce: each, rows: 12}

  - id: findings.error-in-a-field
    section: Beyond the paper, in a field
    artifact: artifacts/beyond/errors_at_dimension.csv
    where: {field: 0.01, target: gammaphi}
    says: The least and greatest dephasing error at k = D over the splits
    sources: {values: {column: mae, rows: 3}}
    value: "[min(values), max(values)]"
    assumes: *scan
    cases:
      n5: {printed: 1.7e-7 to 4.3e-6, where: {n: 5}}
      n6: {printed: 6.2e-8 to 2.1e-7, where: {n: 6}}
      budgets:
        says: The budgets at which those errors are taken
        printed: [32, 64]
        sources: {values: {column: k, rows: 6}}
        tolerance: exact

  - id: findings.learners-train-on-these-spectra
    says: The learners' committed table has the rates, real parts and splits that today's code gives
    section: What was assumed
    artifact: artifacts/validation/learner_features.json
    sources:
      real: {pointer: /real_part_deviation}
      rates: {pointer: /rate_deviation}
      rows: {pointer: /rows_in_another_part}
    holds: real == 0 and rates == 0 and rows == 0
