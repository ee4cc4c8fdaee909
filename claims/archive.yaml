# Statements about the authors' own code and archive, which were not available to this rebuild.
claims:
  - id: archive.unused-ghz-state
    kind: setting
    says: The authors' script builds a GHZ state of this many qubits and never uses it
    section: IV.1
    printed: six
    context: GHZ density matrix
    unverifiable: that script exists only in the authors' archive

  - id: archive.same-script-at-every-size
    kind: setting
    says: The scaling study ran the authors' generation script unchanged
    section: IV.10
    unverifiable: that script exists only in the authors' archive

  - id: archive.own-audit
    says: The authors' release holds an audit that checks the paper against their saved results
    section: IV
    unverifiable: that audit and its table exist only in the authors' archive
    also: [{section: VI}, {section: VII}]

  - id: archive.data
    says: The data sets and the results behind the figures are in the authors' public archive
    section: V
    unverifiable: only the authors' archive can show what it holds

  - id: archive.code
    says: The code and a manifest of its environment are in the authors' public archive
    section: VI
    unverifiable: only the authors' archive can show what it holds
