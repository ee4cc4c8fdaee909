# What the sorted coordinates hold: their rank, their ties, and the filter that makes them (II.4, II.5, IV.2).
defaults:
  section: IV.2
  artifact: artifacts/model/steady_filter.csv
  assumes: [rate-pairs]

claims:
  - id: coordinates.rank
    says: The least and greatest dimension that the real coordinates span over the matched budgets
    section: II.4
    printed: 14 to 27
    sources: {rank: {artifact: artifacts/degeneracy/ranks.csv, column: rank_before_storage, rows: 5}}
    value: "[min(rank), max(rank)]"
    tolerance: exact
    assumes: [rate-pairs, stored-features]
    known:
      kind: paper-error
      why: >-
        The real coordinates have rank 8 to 10. A float64 tolerance on float32 data counts rounding errors as
        dimensions, and gives 14 to 27.
      shown_by: [findings.rank.exact, findings.rank.miscounted, findings.singular-value-gap]

  - id: coordinates.adjacent-ties
    says: Nearly every adjacent pair of leading real coordinates is tied in a large share of the samples
    section: II.5
    sources: {share: {artifact: artifacts/degeneracy/adjacent.csv, column: fraction_degenerate, rows: 39}}
    holds: sum(share > 0.5) >= 0.9 * len(share)
    assumes: [rate-pairs, near-degenerate]
    figure: artifacts/figures/figure-3.png

  - id: coordinates.examined-for-ties
    kind: setting
    says: The number of leading coordinates examined for ties
    section: II.5
    printed: 40
    source: {artifact: artifacts/degeneracy/adjacent.csv, column: second, reduce: max, rows: 39}
    tolerance: exact
    assumes: []

  - id: coordinates.sort-keys
    says: The modes are in order of falling real part, and exact ties in order of rising imaginary part
    kind: setting
    context: secondary key
    artifact: artifacts/validation/protocol.json
    sources:
      against_first_key: {pointer: /rising_real_parts}
      against_second_key: {pointer: /ties_with_falling_imaginary_parts}
      by_second_key: {pointer: /ties_with_rising_imaginary_parts}
    holds: against_first_key == 0 and against_second_key == 0 and by_second_key > 0

  - id: filter.cutoff
    kind: setting
    says: The real part below which a mode counts as non-steady
    printed: -1e-10
    source: {column: cutoff, reduce: each, rows: 9}
    tolerance: exact
    assumes: []

  - id: filter.removed-modes
    says: The modes that the filter removes from every sample, at every size and field
    printed: 1
    times: 2
    sources:
      fewest: {column: removed_min, reduce: min, rows: 9}
      most: {column: removed_max, reduce: max, rows: 9}
    value: "[fewest, most]"
    tolerance: exact

  - id: filter.retained-modes
    says: The non-steady modes at six qubits
    printed: 4095
    source: {column: retained_min, where: {n: 6}}
    tolerance: exact

  - id: filter.largest-budget-share
    kind: setting
    says: The share of the non-steady modes that the largest budget keeps
    printed: 9.77%
    sources:
      k: {artifact: artifacts/validation/datasets.csv, column: k, reduce: max, rows: 12}
      modes: {column: retained_min, where: {n: 6}}
    value: k / modes
    tolerance: approximate

  - id: filter.gap-is-of-order-damping
    says: In each data set, the retained mode nearest the cutoff decays within a factor of 3.16 of its sample's gamma1
    sources:
      gap: {column: smallest_gap, by: [n, field], rows: 9}
      gamma1: {column: gamma1_at_smallest_gap, by: [n, field], rows: 9}
    holds: gamma1 / 3.16 < gap < 3.16 * gamma1

  - id: filter.gap-above-cutoff
    says: In each data set, that mode's distance above the cutoff, in orders of magnitude, lies in this range
    printed: five to nine
    sources:
      gap: {column: smallest_gap, by: [n, field], rows: 9, reduce: each}
      cutoff: {column: cutoff, reduce: max, rows: 9}
    value: log10(-gap / cutoff)
