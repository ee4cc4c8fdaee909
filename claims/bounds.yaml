# The two lower bounds and the crossovers behind them (II.2, III). Each is read from the generator, at n = 3 to 7.
defaults:
  section: II.2
  artifact: artifacts/bounds/crossover.csv
  tolerance: exact

claims:
  - id: bounds.blind-modes
    says: The modes that ignore dephasing number this base to the power n, which is D
    section: II.1
    printed: 2
    context: Hilbert-space dimension
    sources:
      blind: {column: blind_modes, by: [n], rows: 5}
      n: {column: n, by: [n], rows: 5}
    value: round(blind ** (1 / n), 9)
    also:
      - {section: Abstract}
      - {section: II.3, context: dephasing threshold equals}
      - {section: III, context: population modes carry}
      - {section: IV.1, context: Hilbert space with dimension}

  - id: bounds.blind-non-steady-modes
    says: The non-steady modes that ignore dephasing fall short of D by this many
    printed: 1
    context: dephasing-blind non-steady
    sources:
      dimension: {column: dimension, by: [n], rows: 5}
      blind: {column: blind_non_steady_modes, by: [n], rows: 5}
    value: dimension - blind
    also: [{section: I, context: non-steady population modes}, {section: II.2, context: sorted non-steady coordinates}]

  - id: bounds.dimension-n3
    says: The dephasing bound at three qubits
    section: II.3
    printed: 8
    source: {column: first_coherence_max, where: {n: 3}}

  - id: bounds.upper-crossover
    says: A coefficient of (2n - 1) / 4, the rate ratio above which all populations come first
    sources:
      ratio: {column: upper_ratio, by: [n], rows: 5}
      n: {column: n, by: [n], rows: 5}
    context: precedes every coherence
    cases:
      slope: {printed: 2, value: (4 * ratio + 1) / n, also: [{section: III, context: conditional on the sampled rate ensemble}]}
      offset: {printed: 1, value: 2 * n - 4 * ratio, also: [{section: III, context: conditional on the sampled rate ensemble}]}
      divisor: {printed: 4, value: (2 * n - 1) / ratio, also: [{section: III, context: conditional on the sampled rate ensemble}]}

  - id: bounds.lower-crossover
    says: A coherence is the slowest mode when gammaphi is below gamma1 over this number
    printed: 4
    context: unless a coherence is slower
    sources: {ratio: {column: lower_ratio, rows: 5}}
    value: 1 / ratio

  - id: bounds.crossovers-are-exact
    says: The two ratios predict the order of the modes in every sample
    sources:
      upper: {column: upper_ratio_exceptions, rows: 5}
      lower: {column: lower_ratio_exceptions, rows: 5}
    holds: upper == 0 and lower == 0

  - id: bounds.slowest-coherence
    printed: 2
    context: slowest coherence rate
    also: [{section: II.2, context: confined to them is rank-one}]
    cases:
      damping:
        says: The slowest coherence decays at gamma1 over this number, plus its dephasing term
        sources: {coefficient: {column: slowest_coherence_damping, rows: 5}}
        value: 1 / coefficient
      dephasing:
        says: The slowest coherence decays at this many gammaphi, plus its damping term
        source: {column: slowest_coherence_dephasing, reduce: each, rows: 5}

  - id: bounds.first-informative-coordinate
    assumes: [rate-pairs]
    cases:
      earliest:
        says: The earliest position of the first coordinate that feels dephasing, at every size
        printed: 1
        context: varies across samples
        source: {column: first_coherence_min, reduce: each, rows: 5}
      latest:
        says: The latest position of the first coordinate that feels dephasing is D, at every size
        sources:
          latest: {column: first_coherence_max, by: [n], rows: 5}
          dimension: {column: dimension, by: [n], rows: 5}
        holds: latest == dimension

  - id: bounds.dephasing-enters-at-the-dimension
    says: In the worst rate pairs, as III puts it, dephasing enters only at coordinate D. In most it enters sooner
    section: II.4
    context: enters only once the retained window
    where: {n: 6}
    sources:
      latest: {column: first_coherence_max}
      typical: {column: first_coherence_median}
      dimension: {column: dimension}
    holds: typical < latest == dimension
    assumes: [rate-pairs]
    also: [{section: III, context: in the worst-case samples}]

  - id: bounds.populations-first-pairs
    says: The rate pairs whose dephasing first shows at coordinate D, six qubits
    printed: 120
    source: {column: populations_first, where: {n: 6}}
    assumes: [rate-pairs]

  - id: bounds.not-injective
    headline: true
    says: Two populations-first spectra with the same gamma1 agree, as stored, until coordinate D and differ there
    sources:
      earliest: {column: twins_first_differ_min, by: [n], rows: 5}
      latest: {column: twins_first_differ_max, by: [n], rows: 5}
      dimension: {column: dimension, by: [n], rows: 5}
    holds: earliest == dimension and latest == dimension
    assumes: [rate-pairs, stored-features]
    also: [{section: III}]

  - id: bounds.coherences-first-pairs
    says: The rate pairs whose slowest mode is a coherence
    printed: 60
    source: {column: coherences_first, reduce: each, rows: 5}
    assumes: [rate-pairs]

  - id: bounds.coherences-first-share
    says: The share of the rate pairs whose slowest mode is a coherence
    printed: 6.0%
    sources:
      count: {column: coherences_first, where: {n: 6}}
      pairs: {column: pairs, where: {n: 6}}
    value: count / pairs
    assumes: [rate-pairs]

  - id: bounds.coherences-first-area
    says: The share of the sampled rectangle in which the slowest mode is a coherence
    printed: 5.56%
    source: {column: area_below_lower_ratio, where: {n: 6}}
    tolerance: null

  - id: bounds.first-population
    says: A coefficient of 2n + 1, the first population's position in every coherences-first sample
    sources:
      n: {column: n, by: [n], rows: 5}
    assumes: [rate-pairs]
    context: enters at sorted index
    cases:
      slope:
        printed: 2
        sources: {earliest: {column: first_population_min, by: [n], rows: 5}}
        value: (earliest - 1) / n
        also:
          - {section: II.2, context: In the coherences-first regime}
          - {section: II.2, context: companion requirement}
          - {section: II.2, context: the requirement holds there}
      offset:
        printed: 1
        sources: {latest: {column: first_population_max, by: [n], rows: 5}}
        value: latest - 2 * n
        also: [{section: II.2, context: companion requirement}, {section: II.2, context: the requirement holds there}]

  - id: bounds.first-population-n3
    says: The damping bound at three qubits
    printed: 7
    context: the requirement holds there
    source: {column: first_population_max, where: {n: 3}}

  - id: bounds.checked-sizes
    kind: setting
    says: The smallest and largest size at which the first population's position is checked
    printed: [3, 7]
    context: first population coordinate enters
    sources: {n: {column: n, rows: 5}}
    value: "[min(n), max(n)]"

  - id: bounds.coherences-alone-are-rank-one
    says: The leading coherences fix one combination of the rates, and the first population adds the other
    sources:
      before: {column: rank_before_first_population, rows: 5}
      after: {column: rank_with_first_population, rows: 5}
    holds: before == 1 and after == 2

  - id: bounds.slowest-gap-is-usually-damping
    says: Minus the first coordinate equals gamma1 in most test rows, but not in all
    artifact: artifacts/baselines/one_coordinate.csv
    sources:
      exact: {column: exact_rows, by: [seed], rows: 3}
      rows: {column: test_rows, by: [seed], rows: 3}
    holds: rows / 2 < exact < rows
    assumes: [rate-pairs]

  - id: bounds.linear-below-the-crossover
    says: With only the pairs below (2n - 1) / 4, the dephasing threshold is O(n), so each qubit adds about the same
    section: III
    context: an ensemble confined below that line
    artifact: artifacts/bounds/confined_onsets.csv
    where: {below: upper_ratio, target: gammaphi}
    sources:
      four: {column: k_star, where: {n: 4}, by: [seed], rows: 3}
      five: {column: k_star, where: {n: 5}, by: [seed], rows: 3}
      six: {column: k_star, where: {n: 6}, by: [seed], rows: 3}
    holds: six - five < 1.5 * (five - four)
    assumes: [rate-pairs, stored-features, scan-solver]
    known:
      kind: paper-error
      why: >-
        Below the crossover the threshold is D - 1 at four to six qubits, not O(n). Just below that line only the fastest
        population has been overtaken, so it still doubles with each qubit. It is 2n + 1 below the other crossover,
        gammaphi < gamma1 / 4.
      shown_by: [findings.confined-thresholds.upper, findings.confined-thresholds.lower]
