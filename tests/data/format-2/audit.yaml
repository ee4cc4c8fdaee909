stages:
  fit: {run: [python, fit.py, --log, fit.log], ignore: [cli.py], outputs: [results]}
