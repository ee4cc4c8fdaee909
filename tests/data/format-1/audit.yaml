format: 1
manuscript: paper.txt
tolerances:
  loose: {rel: 0.1, from: 1, why: noise}
assumptions:
  order: The rows are in the order of the text
waivers:
  - {section: Results, printed: 2019, context: as in, why: a year}
stages:
  copy: {run: [sh, copy.sh], inputs: [copy.sh, measured.csv], outputs: [errors.csv], slow: true}
