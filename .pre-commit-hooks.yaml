- id: claims-audit
  name: Check the paper's claims
  entry: audit run
  language: python
  pass_filenames: false
  always_run: true
- id: claims-drift
  name: Compare the claims with claims.lock
  entry: audit drift
  language: python
  pass_filenames: false
  always_run: true
- id: claims-lint
  name: Check the paper against itself
  entry: audit lint
  language: python
  pass_filenames: false
  always_run: true
