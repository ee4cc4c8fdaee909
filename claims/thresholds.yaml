# The central result: the recovery thresholds without a field (II.1 to II.3, IV.10).
defaults:
  section: II.1
  artifact: artifacts/scans/onsets.csv
  assumes: [rate-pairs, stored-features, scan-solver]

claims:
  - id: scan.dephasing-threshold
    source: {column: k_star, where: {target: gammaphi, seed: [42, 43, 44]}, reduce: each, rows: 3}
    tolerance: exact
    figure: artifacts/figures/figure-1f.png
    cases:
      n3:
        says: The dephasing threshold at three qubits, on every split
        section: II.3
        printed: 10
        where: {n: 3}
        also: [{section: II.2, context: Both thresholds coincide}]
      n4: {says: The dephasing threshold at four qubits on every split, section: IV.10, printed: 16, where: {n: 4}}
      n5:
        says: The dephasing threshold at five qubits is D, on every split
        section: II.3
        where: {n: 5}
        sources: {k_star: {column: k_star, where: {target: gammaphi, seed: [42, 43, 44]}, rows: 3}}
        holds: k_star == 32
      n6:
        says: The dephasing threshold at six qubits, on every split
        headline: true
        printed: 64
        times: 3
        where: {n: 6}
        also: [{section: I}]
        figure: artifacts/figures/figure-1e.png

  - id: scan.damping-threshold
    section: II.2
    source: {column: k_star, where: {target: gamma1, seed: [42, 43, 44]}, reduce: each, rows: 3}
    tolerance: exact
    figure: artifacts/figures/figure-1f.png
    cases:
      n3: {says: The damping threshold at three qubits on every split, printed: 10, context: requirement holds there as everywhere, where: {n: 3}}
      n4: {says: The damping threshold at four qubits on every split, printed: 9, where: {n: 4}, also: [{section: IV.10}]}
      n5: {says: The damping threshold at five qubits on every split, printed: 11, where: {n: 5}}
      n6:
        says: The damping threshold at six qubits on every split
        printed: 13
        times: 2
        where: {n: 6}
        also: [{section: I}, {section: II.1}]
        figure: artifacts/figures/figure-1e.png

  - id: scan.sizes-at-the-bound
    sources: {n: {column: n, where: {excess_over_bound: 0, seed: 42}}}
    value: n
    printed: [4, 5, 6]
    tolerance: exact
    figure: artifacts/figures/figure-1f.png
    cases:
      dephasing:
        headline: true
        says: The sizes at which the dephasing threshold equals D
        section: II.3
        times: 2
        where: {target: gammaphi}
        also: [{section: Abstract}, {section: I, times: 2}, {section: III}]
      damping:
        says: The sizes at which the damping threshold equals 2n + 1
        section: II.2
        where: {target: gamma1}

  - id: scan.size-above-the-bound
    headline: true
    says: The only size at which a threshold exceeds its bound, for both rates on every split
    section: II.2
    printed: 3
    context: the only size tested
    times: 2
    source: {column: n, where: {excess_over_bound: {gt: 0}}, reduce: each, rows: 6}
    tolerance: exact
    also:
      - {section: Abstract}
      - {section: I, printed: 3, quote: 'but not at n={}, where'}
      - {section: I, context: remains above the bound}
      - {section: II.2, printed: 3, quote: 'At n={} the measured'}
      - {section: II.3, printed: 3, quote: 'At n={} the measured threshold'}

  - id: scan.bounds-hold
    says: No threshold lies below its derived bound
    section: II.3
    sources: {excess: {column: excess_over_bound, rows: 24}}
    holds: excess >= 0

  - id: scan.splits-agree
    says: Every threshold is the same on the three splits
    section: II.3
    sources:
      lowest: {column: k_star, by: [n, target], reduce: min, rows: 24}
      highest: {column: k_star, by: [n, target], reduce: max, rows: 24}
    holds: lowest == highest

  - id: scan.dephasing-error-at-threshold
    says: Held-out dephasing error at the threshold, six qubits, split seed 42
    printed: 6.40e-10
    source:
      artifact: artifacts/scans/thresholds.csv
      column: mae
      where: {n: 6, k: 64, seed: 42, target: gammaphi}
    figure: artifacts/figures/figure-1e.png

  - id: scan.dephasing-error-at-threshold-other-splits
    says: The other two splits collapse at the same coordinate
    printed: '< 1e-9'
    context: collapse at the same coordinate
    source:
      artifact: artifacts/scans/thresholds.csv
      column: mae
      where: {n: 6, k: 64, seed: [43, 44], target: gammaphi}
      reduce: each
      rows: 2

  - id: scan.dephasing-error-before-threshold
    says: Held-out dephasing error one coordinate short of the threshold, six qubits
    source: {artifact: artifacts/scans/thresholds.csv, column: mae, where: {n: 6, k: 63, target: gammaphi}}
    cases:
      seed42: {printed: 1.77e-3, where: {seed: 42}}
      seed43: {printed: 2.11e-3, where: {seed: 43}}
      seed44: {printed: 2.22e-3, where: {seed: 44}}

  - id: scan.last-budget-before-the-collapse
    says: The last budget whose error is still above the cutoff, six qubits, on every split
    source:
      artifact: artifacts/scans/thresholds.csv
      column: k
      where: {n: 6, mae: {ge: 1e-7}}
      by: [seed]
      reduce: max
    tolerance: exact
    cases:
      dephasing: {printed: 63, where: {target: gammaphi}, source: {rows: 189}}
      damping: {section: II.2, printed: 12, where: {target: gamma1}, source: {rows: 36}}

  - id: scan.damping-plateau
    says: The least and greatest damping error below the threshold, six qubits, split seed 42
    section: II.2
    printed: '$6.3$–$6.5\times 10^{-4}$'
    sources:
      error:
        artifact: artifacts/scans/thresholds.csv
        column: mae
        where: {n: 6, k: {le: 12}, seed: 42, target: gamma1}
        rows: 12
    value: "[min(error), max(error)]"

  - id: scan.damping-error-at-threshold
    says: Held-out damping error at the threshold, six qubits, split seed 42
    section: II.2
    printed: 6.13e-10
    source:
      artifact: artifacts/scans/thresholds.csv
      column: mae
      where: {n: 6, k: 13, seed: 42, target: gamma1}

  - id: scan.share-of-spectrum
    says: The share of the non-steady modes that dephasing recovery needs
    section: II.3
    sources:
      needed: {column: k_star, where: {target: gammaphi}, reduce: max, rows: 3}
      modes: {artifact: artifacts/model/steady_filter.csv, column: retained_min, where: {field: 0}}
    value: needed / modes
    cases:
      n3: {printed: 15.9%, where: {n: 3}}
      n6: {printed: 1.6%, where: {n: 6}}

  - id: scan.cutoff
    kind: setting
    says: The error below which a rate counts as recovered
    printed: 1e-7
    source: {column: cutoff, reduce: each, rows: 24}
    tolerance: exact
    assumes: []
    also: [{section: II.3}, {section: IV.10}]

  - id: scan.budgets
    kind: setting
    says: The first and last budget scanned at six qubits
    printed: [1, 80]
    context: for every budget
    sources:
      k: {artifact: artifacts/scans/thresholds.csv, column: k, where: {n: 6, seed: 42, target: gammaphi}, rows: 80}
    value: "[min(k), max(k)]"
    tolerance: exact
    assumes: []

  - id: scan.last-budgets
    kind: setting
    says: The last budget scanned at each size
    section: IV.10
    printed: [24, 40, 72, 80]
    sources: {last: {column: k_scanned, by: [n], reduce: max, rows: 24}}
    value: last
    tolerance: exact
    assumes: []

  - id: scan.sizes
    kind: setting
    sources: {n: {column: n, where: {seed: 42, target: gammaphi}}}
    value: n
    tolerance: exact
    assumes: []
    cases:
      all: {says: The sizes scanned, section: IV.10, printed: [3, 4, 5, 6]}
      smaller:
        says: The sizes that the scaling study adds
        section: II.3
        printed: [3, 4, 5]
        where: {n: {lt: 6}}
        also: [{section: IV.10}]
      ends:
        says: The smallest and largest size scanned
        section: II.3
        printed: [3, 6]
        context: fraction of the non-steady spectrum shrinks
        value: "[min(n), max(n)]"

  - id: scan.seeds
    kind: setting
    says: The split seeds of the scan
    printed: [42, 43, 44]
    times: 2
    sources: {seed: {column: seed, where: {n: 6, target: gammaphi}, rows: 3}}
    value: seed
    tolerance: exact
    assumes: []
    also: [{section: IV.10}]

  - id: scan.first-seed
    kind: setting
    says: The split whose damping errors are quoted is the first
    section: II.2
    printed: 42
    source: {column: seed, reduce: min, rows: 24}
    tolerance: exact
    assumes: []
