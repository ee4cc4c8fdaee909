# Equation 1 and the structure that gives it (II.1, II.5, IV.1 to IV.3).
defaults:
  section: II.1

claims:
  - id: closed-form.entrywise-deviation
    says: The largest difference between equation 1 and the generator's diagonal
    printed: 1.67e-16
    source: {artifact: artifacts/closed_form/entrywise.csv, column: deviation, reduce: max, rows: 25}
    assumes: [rate-pairs, checked-pairs, operator-order]
    also: [{section: II.3}, {section: IV.3}]

  - id: closed-form.triangular
    says: The generator has nothing at all above its diagonal
    sources: {residual: {artifact: artifacts/closed_form/entrywise.csv, column: upper_residual, rows: 25}}
    holds: residual == 0
    also: [{section: IV.3}]

  - id: closed-form.entrywise-pairs
    kind: setting
    says: The number of rate pairs in the entrywise check
    printed: 25
    source: {artifact: artifacts/closed_form/entrywise.csv, column: pair, reduce: distinct, rows: 25}
    tolerance: exact
    also: [{section: IV.3}]

  - id: closed-form.entrywise-size
    kind: setting
    says: The size of the entrywise check
    printed: 4
    source: {artifact: artifacts/closed_form/entrywise.csv, column: n, reduce: each, rows: 25}
    tolerance: exact
    also: [{section: IV.3}]

  - id: closed-form.multiset
    says: Equation 1 gives the dense generator's eigenvalues, as a multiset, at every size
    sources: {deviation: {artifact: artifacts/closed_form/multiset.csv, column: deviation, rows: 8}}
    holds: deviation < 1e-12
    assumes: [multiset-pairs]

  - id: closed-form.multiset-sizes
    kind: setting
    says: The smallest and largest size of the multiset check
    printed: [3, 6]
    context: sorted-multiset level
    sources: {n: {artifact: artifacts/closed_form/multiset.csv, column: n, rows: 8}}
    value: "[min(n), max(n)]"
    tolerance: exact

  - id: closed-form.damping-coefficient
    says: Each excitation on either side adds gamma1 over this number to a mode's decay rate
    printed: 2
    context: n_i+n_j
    sources: {slope: {artifact: artifacts/closed_form/dependence.json, pointer: /damping_slope_per_excitation}}
    value: 1 / slope
    tolerance: exact

  - id: closed-form.dephasing-coefficient
    says: Each unit of Hamming distance adds this many gammaphi to a mode's decay rate
    printed: 2
    context: d_H
    source: {artifact: artifacts/closed_form/dependence.json, pointer: /dephasing_slope_per_distance, reduce: each}
    tolerance: exact

  - id: closed-form.affine
    says: Every eigenvalue of QuTiP's generator is affine in the two rates, up to rounding
    sources: {residual: {artifact: artifacts/closed_form/dependence.json, pointer: /affine_residual}}
    holds: residual < 1e-15
    also: [{section: I}, {section: III}]

  - id: closed-form.populations-are-blind
    says: A population decays at gamma1 times its excitation number, whatever gammaphi is
    section: II.2
    sources:
      slope: {artifact: artifacts/closed_form/dependence.json, pointer: /population_dephasing_slope}
      residual: {artifact: artifacts/closed_form/dependence.json, pointer: /population_residual}
    holds: slope == 0 and residual < 1e-15
    also: [{section: Abstract}, {section: I}, {section: III}]

  - id: closed-form.frequencies-ignore-the-rates
    says: In QuTiP's generator, a given mode's imaginary part depends on neither rate
    section: II.5
    sources: {variation: {artifact: artifacts/closed_form/dependence.json, pointer: /imag_variation_over_rates}}
    holds: variation == 0

  - id: closed-form.two-labels-fix-the-eigenvalue
    says: Modes with the same n_i + n_j and Hamming distance have the same eigenvalue
    section: II.5
    context: eigenvalues depend only on
    sources:
      real: {artifact: artifacts/closed_form/dependence.json, pointer: /real_width_within_class}
      imag: {artifact: artifacts/closed_form/dependence.json, pointer: /imag_width_within_class}
    holds: real < 1e-15 and imag < 1e-15
    also: [{section: IV.2, context: 'massively degenerate, depending only on'}]
    known:
      kind: paper-error
      why: >-
        The two labels fix only an eigenvalue's real part. This is a slip of wording, since the paper goes on to use
        nothing more. The imaginary part is E_j - E_i, which also depends on n_i - n_j.
      shown_by: [closed-form.two-labels-fix-the-real-part, findings.imaginary-width]

  - id: closed-form.two-labels-fix-the-real-part
    says: Modes with the same n_i + n_j and Hamming distance have the same real part
    section: II.4
    sources: {width: {artifact: artifacts/closed_form/dependence.json, pointer: /real_width_within_class}}
    holds: width < 1e-15

  - id: closed-form.massively-degenerate
    says: The modes outnumber their distinct real parts more than a hundredfold
    section: IV.2
    sources:
      modes: {artifact: artifacts/closed_form/dependence.json, pointer: /modes}
      real_parts: {artifact: artifacts/closed_form/dependence.json, pointer: /distinct_real_parts}
    holds: modes > 100 * real_parts

  - id: closed-form.popcount
    section: IV.3
    artifact: artifacts/closed_form/entrywise.csv
    assumes: [popcount-misreading]
    cases:
      fails-entrywise:
        says: Counting set bits as excitations fails the entrywise check
        sources: {deviation: {column: popcount_deviation, rows: 25}}
        holds: deviation > 1e-12
      keeps-the-multiset:
        says: Counting set bits as excitations still gives the right multiset of eigenvalues
        context: reproduces the correct eigenvalue multiset
        sources: {deviation: {column: popcount_multiset_deviation, rows: 25}}
        holds: deviation < 1e-12
      moves-imaginary-parts:
        says: Counting set bits as excitations gives entries the wrong imaginary part
        context: attaches the wrong imaginary part
        sources: {deviation: {column: popcount_imag_deviation, rows: 25}}
        holds: deviation > 1e-12

  - id: closed-form.lowering-convention
    section: IV.3
    tolerance: exact
    cases:
      from:
        says: The basis index that the damping operator lowers from, which is the excited state
        printed: 0
        times: 2
        source: {artifact: artifacts/model/structure.json, pointer: /lowering_from_index}
      to:
        says: The basis index that the damping operator lowers into
        printed: 1
        source: {artifact: artifacts/model/structure.json, pointer: /lowering_to_index}
