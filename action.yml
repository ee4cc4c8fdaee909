name: Claims audit
description: Check a paper's numbers against its results, and fail when they drift.

inputs:
  project:
    description: The folder with audit.yaml or claims/.
    default: "."
  reproduce:
    description: Whether to also rerun every stage that is not slow, and audit again. Install what the stages need in an earlier step.
    default: "false"
  committed:
    description: Whether to audit the results as they are committed. Only a project that commits none should say false.
    default: "true"
  against:
    description: A git revision whose claims.lock must hold too, such as a pull request's base.
    default: ""
  accept-drift:
    description: Whether a reviewer has accepted this commit's drift from `against`. It is then listed, and does not fail the job.
    default: "false"
  coverage:
    description: Whether every number in the manuscript needs a claim or a waiver. With auto, it does if audit.yaml names a manuscript.
    default: auto
  extras:
    description: The extras that your artifacts need, such as "hdf5,xlsx".
    default: ""

outputs:
  audit:
    description: The path of the `audit` command, for later steps.
    value: ${{ steps.install.outputs.audit }}

runs:
  using: composite
  steps:
    - name: Install claims-audit, apart from the stages' environment
      id: install
      shell: bash
      env:
        EXTRAS: ${{ inputs.extras }}
      run: |
        # The stages may need an older Python than claims-audit does.
        for python in python python3 /usr/bin/python3; do
          if "$python" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then break; fi
        done
        "$python" -I -m venv "$RUNNER_TEMP/claims-audit"
        bin=$RUNNER_TEMP/claims-audit/bin
        [[ -d $bin ]] || bin=$RUNNER_TEMP/claims-audit/Scripts
        "$bin/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH${EXTRAS:+[$EXTRAS]}"
        echo "audit=$bin/audit" >>"$GITHUB_OUTPUT"
    - name: Audit, rebuild and check drift
      shell: bash
      working-directory: ${{ inputs.project }}
      env:
        REPRODUCE: ${{ inputs.reproduce }}
        COMMITTED: ${{ inputs.committed }}
        AGAINST: ${{ inputs.against }}
        ACCEPT_DRIFT: ${{ inputs.accept-drift }}
        COVERAGE: ${{ inputs.coverage }}
      run: |
        bin=$RUNNER_TEMP/claims-audit/bin
        [[ -d $bin ]] || bin=$RUNNER_TEMP/claims-audit/Scripts
        options=(
          --reproduce="${REPRODUCE:-false}" --committed="${COMMITTED:-true}" --coverage="${COVERAGE:-auto}"
          --against="$AGAINST" --accept-drift="${ACCEPT_DRIFT:-false}"
        )
        unset REPRODUCE COMMITTED AGAINST ACCEPT_DRIFT COVERAGE # or the stages would inherit them
        # A line of a claim or a log must not be taken for a workflow command.
        token=$("$bin/python" -I -c 'import secrets; print(secrets.token_hex())')
        echo "::stop-commands::$token"
        trap 'echo "::$token::"' EXIT
        "$bin/python" -I -m auditor gate "${options[@]}" --python=python --summary="$GITHUB_STEP_SUMMARY"
