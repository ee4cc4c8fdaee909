format: 1
defaults: {section: Results, artifact: errors.csv}
claims:
  - id: error
    says: The error
    assumes: [order]
    source: {column: error, where: {k: 2}}
    cases:
      exact: {printed: 0.50, where: {k: 1}, tolerance: exact}
      loose: {printed: 0.24, tolerance: loose}
      spread: {printed: 0.30, tolerance: {spread: {column: error}, why: rounding}}
      known: {printed: 0.75, known: {kind: paper-error, why: a sum, shown_by: [falls]}}
  - id: falls
    says: The error falls
    sources: {x: {column: error, by: [k], reduce: {quantile: 0.5}, scale: 1/2}}
    holds: argmin(x) == 2
  - {id: time, says: The time, printed: 9, unverifiable: no log}
