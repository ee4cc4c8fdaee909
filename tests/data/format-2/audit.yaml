title: Two ways to fit
manuscript: [paper.tex, supplement.md]
waivers:
  - {section: Methods, why: settings}
lint:
  waivers:
    - {rule: percentage, text: 3 of 4 (80%), why: Quoted as an earlier study printed it}
stages:
  fit: {run: [python, fit.py, --log, fit.log], ignore: [cli.py], outputs: [results]}
