# The model's constants and structure, as read back from the operators that the pipeline built (IV.1, IV.2).
defaults:
  section: IV.1
  artifact: artifacts/model/structure.json
  tolerance: exact

claims:
  - id: model.qubits
    kind: setting
    says: The number of qubits in the main study
    printed: 6
    times: 2
    source: {pointer: /qubits}
    also:
      - {section: Abstract, times: 2}
      - {section: I, times: 3}
      - {section: II.2, times: 2}
      - {section: II.4, context: six-qubit generator}
      - {section: IV.2}
      - {section: IV.5}
      - {section: IV.10}

  - id: model.dimension
    kind: setting
    says: The Hilbert-space dimension at six qubits
    printed: 64
    source: {pointer: /dimension}
    also: [{section: II.1, context: Hilbert-space dimension}]

  - id: model.generator-dimension
    kind: setting
    says: The generator is a D² by D² matrix
    section: IV.2
    sources: {generator: {pointer: /generator_dimension}, states: {pointer: /dimension}}
    holds: generator == states ** 2

  - id: model.level-splitting
    kind: setting
    says: The level splitting omega, projected out of the Hamiltonian
    printed: 1.0
    source: {pointer: /omega}
    also: [{section: IV.5}, {section: IV.10}]

  - id: model.coupling
    kind: setting
    says: The coupling J, projected out of the Hamiltonian
    printed: 0.05
    source: {pointer: /coupling}
    also: [{section: IV.5, context: physical constants}, {section: IV.10}]

  - id: model.collapse-operators
    kind: setting
    says: The number of collapse operators at six qubits
    printed: 12
    source: {pointer: /collapse_operators}

  - id: model.channels-per-qubit
    kind: setting
    says: The collapse operators on each qubit
    printed: 2
    context: collapse operators
    sources: {operators: {pointer: /collapse_operators}, qubits: {pointer: /qubits}}
    value: operators / qubits

  - id: model.channel-kinds
    kind: setting
    says: The kinds of dissipation
    printed: two
    context: types of dissipative
    source: {pointer: /channel_kinds}
    also: [{section: IV.1, context: dissipative channels together}]

  - id: model.coherence
    cases:
      dephasing-term:
        says: The coefficient of gammaphi in the derivative of a lone qubit's coherence
        printed: -2
        source: {pointer: /coherence_decay/gammaphi, scale: -1}
      dephasing-rate:
        says: The coefficient of gammaphi in the decay rate of a lone qubit's coherence
        printed: 2
        context: channels together contribute
        source: {pointer: /coherence_decay/gammaphi}
      damping-rate:
        says: A lone qubit's coherence decays at gamma1 over this number, plus its dephasing term
        printed: 2
        context: channels together contribute
        sources: {coefficient: {pointer: /coherence_decay/gamma1}}
        value: 1 / coefficient

  - id: model.population
    says: A lone qubit's excited population decays at gamma1 alone
    sources: {damping: {pointer: /population_decay/gamma1}, dephasing: {pointer: /population_decay/gammaphi}}
    holds: damping == 1 and dephasing == 0

  - id: model.diagonal
    says: The Hamiltonian and the dephasing operators are diagonal
    sources: {largest: {pointer: /largest_off_diagonal}}
    holds: largest == 0
    also: [{section: II.1}, {section: IV.3}]

  - id: model.commutes
    says: The Hamiltonian commutes with every dephasing operator, and a transverse field ends that
    sources: {plain: {pointer: /dephasing_commutator}, field: {pointer: /dephasing_commutator_in_unit_field}}
    holds: plain == 0 and field > 0
    also: [{section: III}]

  - id: model.damping-lowers
    says: Each damping operator removes exactly one excitation
    section: IV.3
    sources: {residual: {pointer: /lowering_residual}}
    holds: residual == 0
    also: [{section: II.1}]

  - id: model.keeps-the-trace
    kind: setting
    says: The generator preserves the trace
    sources: {leak: {pointer: /trace_leak}}
    holds: leak < 1e-15

  - id: model.non-normal
    says: The generator does not commute with its adjoint
    section: IV.2
    sources: {commutator: {pointer: /non_normality}}
    holds: commutator > 1e-12
