name: Claims audit
description: Check a paper's numbers against its results, and fail when they drift.

inputs:
  project:
    description: The folder with audit.yaml or claims/.
    default: "."
  reproduce:
    description: Whether to rerun every stage that is not slow first. Install what the stages need in an earlier step.
    default: "false"
  against:
    description: A git revision whose claims.lock must hold too, such as a pull request's base.
    default: ""
  coverage:
    description: Whether every number in the manuscript needs a claim or a waiver.
    default: "false"
  extras:
    description: The extras that your artifacts need, such as "parquet,xlsx".
    default: ""

runs:
  using: composite
  steps:
    - name: Install claims-audit
      shell: bash
      env:
        EXTRAS: ${{ inputs.extras }}
      run: python -m pip install --quiet "$GITHUB_ACTION_PATH${EXTRAS:+[$EXTRAS]}"
    - name: Regenerate, audit and check drift
      shell: bash
      working-directory: ${{ inputs.project }}
      env:
        REPRODUCE: ${{ inputs.reproduce }}
        AGAINST: ${{ inputs.against }}
        COVERAGE: ${{ inputs.coverage }}
      run: |
        if [[ $REPRODUCE == true ]]; then audit reproduce --force; fi
        status=0
        audit run --format markdown >>"$GITHUB_STEP_SUMMARY" || status=$?
        audit run || status=$?
        audit drift || status=$?
        if [[ -n $AGAINST ]]; then audit drift --against="$AGAINST" || status=$?; fi
        if [[ $COVERAGE == true ]]; then audit coverage || status=$?; fi
        exit "$status"
