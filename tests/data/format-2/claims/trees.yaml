defaults: {artifact: trees.csv}
claims:
  - {id: seeds, says: The seeds, kind: setting, quote: 'after {} seeds', source: {column: seed, reduce: distinct}}
  - id: oaks
    says: The oaks' mean height
    headline: true
    quote: their height exceeds {}
    source: {column: height, where: {tree: oak}, reduce: mean}
  - {id: tallest, says: The greatest height, printed: 4.6 m, context: tallest tree, source: {column: height, reduce: max}}
  - id: order
    says: Oaks are taller on every seed
    quote: Oaks grew taller than elms
    sources:
      oak: {column: height, where: {tree: oak}, by: [seed]}
      elm: {column: height, where: {tree: elm}, by: [seed]}
    holds: oak > elm
  - id: heights
    says: Mean height
    table:
      name: tab:height
      rows: tree
      columns: {Height: {column: height, reduce: [mean, std], bold: max}}
