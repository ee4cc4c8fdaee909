claims:
  - {id: score, says: The score, printed: 7, source: {artifact: results/score.json}}
