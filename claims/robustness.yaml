# Ablation, noise and unseen rate regions (II.5, Figures 5 and 6, IV.9).
defaults:
  section: II.5
  artifact: artifacts/robustness/noise.csv
  assumes: [rate-pairs, operator-order, scikit-learn, ridge-penalties, forest-settings, noise-model]
  figure: artifacts/figures/figure-5.png

claims:
  - id: ablation
    artifact: artifacts/robustness/ablation.csv
    assumes: [rate-pairs, operator-order, scikit-learn, ridge-penalties]
    cases:
      real-parts-suffice:
        says: Least squares on the real coordinates alone is within a factor of two, either way, of that on all of them
        context: nearly all of the target information
        where: {model: least_squares}
        sources:
          real: {column: joint_mae, where: {coordinates: real}, reduce: mean, rows: 3}
          both: {column: joint_mae, where: {coordinates: both}, reduce: mean, rows: 3}
        holds: both / 2 < real < 2 * both
      real-parts-suffice-for-ridge:
        says: Ridge on the real coordinates alone is within a factor of two, either way, of ridge on all of them
        context: almost as well as
        where: {model: ridge}
        sources:
          real: {column: joint_mae, where: {coordinates: real}, reduce: mean, rows: 3}
          both: {column: joint_mae, where: {coordinates: both}, reduce: mean, rows: 3}
        holds: both / 2 < real < 2 * both
        known:
          kind: not-reproduced
          why: >-
            Rounding in ridge's leave-one-out solver sets both errors, and ours differ by a factor of 2.5. At a fixed
            penalty, with another solver, the real coordinates do as well (findings.fixed-penalty.real).
      imaginary-parts-are-weak:
        says: Ridge on the imaginary coordinates alone has over a hundred times the error
        where: {model: ridge}
        sources:
          imaginary: {column: joint_mae, where: {coordinates: imaginary}, reduce: mean, rows: 3}
          both: {column: joint_mae, where: {coordinates: both}, reduce: mean, rows: 3}
        holds: imaginary > 100 * both

  - id: ablation.imaginary-parts-inform
    says: The imaginary coordinates still beat the best constant guess, which misses by a quarter of the rate interval
    sources:
      error: {artifact: artifacts/robustness/ablation.csv, column: joint_mae, where: {model: ridge, coordinates: imaginary}, rows: 3}
      rates: {artifact: artifacts/validation/protocol.json, pointer: /rate_interval}
    holds: error < (max(rates) - min(rates)) / 4
    assumes: [rate-pairs, operator-order, scikit-learn, ridge-penalties]

  - id: noise.ridge-error
    source: {column: joint_mae, where: {model: ridge}, reduce: mean, rows: 3}
    tolerance: unpublished-settings
    cases:
      eta1e-2: {says: Ridge's joint error at noise scale 1e-2, printed: 7.15e-5, where: {eta: 1e-2}}
      eta5e-2: {says: Ridge's joint error at noise scale 5e-2, printed: 3.60e-4, where: {eta: 5e-2}}
      eta1e-1: {says: Ridge's joint error at noise scale 1e-1, printed: 6.76e-4, where: {eta: 1e-1}}

  - id: noise.forest-error
    says: The joint error of the forest, at every noise scale
    printed: 7.5e-4
    source: {column: joint_mae, where: {model: forest}, by: [eta], reduce: mean, rows: 12}
    tolerance: unpublished-settings

  - id: noise.advantage
    sources:
      forest: {column: joint_mae, where: {model: forest}, reduce: mean, rows: 3}
      ridge: {column: joint_mae, where: {model: ridge}, reduce: mean, rows: 3}
    value: forest / ridge
    tolerance: unpublished-settings
    cases:
      eta0:
        says: The forest's mean error over ridge's, without noise
        printed: 56.2
        where: {eta: 0}
        tolerance:
          why: &ridge-moves ridge's noise-free error changes with the processor's BLAS kernels
          spread: {artifact: &spread artifacts/spread/diagnostics_by_*.csv, column: forest_ratio, rows: 17}
      eta1e-2: {says: The forest's mean error over ridge's at noise scale 1e-2, printed: 10.4, where: {eta: 1e-2}}
      eta5e-2: {says: The forest's mean error over ridge's at noise scale 5e-2, printed: 2.04, where: {eta: 5e-2}}
      eta1e-1: {says: The forest's mean error over ridge's at noise scale 1e-1, printed: 1.19, where: {eta: 1e-1}}

  - id: noise.advantage-by-split
    says: The least and greatest ratio of the forest's error to ridge's over the splits
    sources:
      forest: {column: joint_mae, where: {model: forest}, by: [seed], rows: 3}
      ridge: {column: joint_mae, where: {model: ridge}, by: [seed], rows: 3}
    value: "[min(forest / ridge), max(forest / ridge)]"
    tolerance: unpublished-settings
    cases:
      eta0-least:
        says: The least noise-free ratio of the forest's error to ridge's over the splits
        printed: 20.9
        where: {eta: 0}
        value: min(forest / ridge)
        tolerance:
          why: *ridge-moves
          spread: {artifact: *spread, column: forest_ratio_min, rows: 17}
      eta0-greatest:
        says: The greatest noise-free ratio of the forest's error to ridge's over the splits
        printed: 390.1
        where: {eta: 0}
        value: max(forest / ridge)
        tolerance:
          why: *ridge-moves
          spread: {artifact: *spread, column: forest_ratio_max, rows: 17}
      eta1e-2: {printed: 9.2–11.7, where: {eta: 1e-2}}
      eta5e-2: {printed: 1.9–2.2, where: {eta: 5e-2}}
      eta1e-1: {printed: 1.1–1.3, where: {eta: 1e-1}}

  - id: noise.clean-ratio-is-least-stable
    says: The ratio varies more between splits without noise than at any noise scale
    sources:
      forest: {column: joint_mae, where: {model: forest}, by: [eta, seed], rows: 12}
      ridge: {column: joint_mae, where: {model: ridge}, by: [eta, seed], rows: 12}
    holds: argmax(max(forest / ridge, "seed") / min(forest / ridge, "seed"), "eta") == 0

  - id: noise.advantage-contracts
    sources:
      forest: {column: joint_mae, where: {model: forest}, by: [eta], reduce: mean, rows: 12}
      ridge: {column: joint_mae, where: {model: ridge}, by: [eta], reduce: mean, rows: 12}
    tolerance: exact
    cases:
      to-one-order:
        says: The noise scale at which the linear advantage is nearest to one order of magnitude
        printed: 1e-2
        context: reduced to about one order of magnitude
        value: argmin(abs(log10(forest / ridge) - 1), "eta")
      to-nothing:
        says: The noise scale at which the two models are nearest to level
        printed: 1e-1
        context: property of near-exact spectra
        value: argmin(abs(log10(forest / ridge)), "eta")

  - id: noise.scales
    kind: setting
    sources: {eta: {column: eta, where: {model: ridge, seed: 42}}}
    tolerance: exact
    assumes: []
    figure: []
    cases:
      all: {says: The noise scales scanned, printed: [0, 1e-2, 5e-2, 1e-1], value: eta}
      weakest:
        says: The weakest noise, from which the ratios by split are quoted
        printed: 1e-2
        context: ratio is tight across seeds
        where: {eta: {gt: 0}}
        value: min(eta)

  - id: noise.printed-ratios
    says: The paper's own ratios and ridge errors imply a forest error within a tenth of the one that it prints
    assumes: []
    figure: []
    cases:
      eta0:
        holds: abs(printed("noise.advantage.eta0") * printed("baselines.ridge.k80") / printed("noise.forest-error") - 1) < 0.1
      eta1e-1:
        holds: >-
          abs(printed("noise.advantage.eta1e-1") * printed("noise.ridge-error.eta1e-1") / printed("noise.forest-error") - 1)
          < 0.1

  - id: holdout.ridge-error
    source: {artifact: artifacts/robustness/holdout.csv, column: joint_mae, where: {model: ridge}, reduce: mean, rows: 3}
    tolerance: unpublished-settings
    assumes: [rate-pairs, operator-order, scikit-learn, ridge-penalties, holdout-regions]
    figure: artifacts/figures/figure-6.png
    cases:
      boundary:
        says: Ridge's joint error on the held-out boundary of the rate plane
        printed: 5.8e-4
        where: {scheme: boundary rates}
        assumes: [rate-pairs, operator-order, scikit-learn, ridge-penalties, boundary-holdout]
      high-damping:
        says: Ridge's joint error on the held-out pairs with the highest gamma1
        printed: 4.1e-8
        where: {scheme: high gamma1}
        tolerance: {why: *ridge-moves, spread: {artifact: *spread, column: high_gamma1_mae, rows: 17}}
      diagonal:
        says: Ridge's joint error on the held-out diagonal band
        printed: 4.3e-8
        where: {scheme: diagonal band}
        tolerance: {why: *ridge-moves, spread: {artifact: *spread, column: diagonal_band_mae, rows: 17}}

  - id: holdout
    artifact: artifacts/robustness/holdout.csv
    assumes: [rate-pairs, operator-order, scikit-learn, ridge-penalties, forest-settings, holdout-regions, boundary-holdout]
    figure: artifacts/figures/figure-6.png
    cases:
      ridge-is-near-exact:
        says: Ridge extrapolates to the high-rate and diagonal regions with errors below a hundredth of the forest's
        where: {scheme: [high gamma1, diagonal band]}
        sources:
          ridge: {column: joint_mae, where: {model: ridge}, by: [scheme], reduce: mean, rows: 6}
          forest: {column: joint_mae, where: {model: forest}, by: [scheme], reduce: mean, rows: 6}
        holds: ridge < forest / 100
      boundary-is-hardest:
        says: Ridge's error on the boundary region is over ten times that on any other
        where: {model: ridge}
        sources:
          boundary: {column: joint_mae, where: {scheme: boundary rates}, reduce: mean, rows: 3}
          others: {column: joint_mae, where: {scheme: {ne: boundary rates}}, by: [scheme], reduce: mean, rows: 12}
        holds: boundary > 10 * others
      forest-degrades:
        says: The forest does worse on every region than on a random split
        where: {model: forest}
        sources:
          region: {column: joint_mae, where: {scheme: {ne: random split}}, by: [scheme], reduce: mean, rows: 12}
          random: {column: joint_mae, where: {scheme: random split}, reduce: mean, rows: 3}
        holds: region > random
      forest-is-weaker:
        says: The forest does worse than ridge on every region
        sources:
          ridge: {column: joint_mae, where: {model: ridge}, by: [scheme], reduce: mean, rows: 15}
          forest: {column: joint_mae, where: {model: forest}, by: [scheme], reduce: mean, rows: 15}
        holds: forest > ridge
      diagonal-beats-random:
        says: Ridge does better on the diagonal region than on a random split
        where: {model: ridge}
        sources:
          region: {column: joint_mae, where: {scheme: diagonal band}, reduce: mean, rows: 3}
          random: {column: joint_mae, where: {scheme: random split}, reduce: mean, rows: 3}
        holds: region < random
      high-damping-beats-random:
        says: Ridge does better on the high-gamma1 region than on a random split
        where: {model: ridge}
        sources:
          region: {column: joint_mae, where: {scheme: high gamma1}, reduce: mean, rows: 3}
          random: {column: joint_mae, where: {scheme: random split}, reduce: mean, rows: 3}
        holds: region < random
      one-split-inflates-random:
        says: One random split inflates ridge's mean error
        unverifiable: rounding decides it. One split stands out under some BLAS kernels, and none under others
      schemes:
        kind: setting
        says: The number of held-out regions
        printed: four
        context: deterministic holdout schemes
        source: {column: scheme, where: {scheme: {ne: random split}}, reduce: distinct, rows: 24}
        tolerance: exact
        assumes: []
        also: [{section: II.5, context: random forest degrades on all four schemes}]

  - id: diagnostics.budget
    kind: setting
    says: The budget of the ablation, noise and holdout diagnostics
    section: IV.9
    printed: 80
    source: {artifact: artifacts/robustness/*.csv, column: k, reduce: each, rows: 88}
    tolerance: exact
    assumes: []
    figure: []
    also:
      - {section: II.5, context: Low-lying Liouvillian coordinate diagnostics}
      - {section: II.5, context: feature ablation}
      - {section: II.5, context: Unseen-rate-region holdout diagnostics}

  - id: diagnostics.seeds
    kind: setting
    says: The split seeds of the diagnostics
    section: IV.9
    printed: [42, 43, 44]
    sources: {seed: {artifact: "artifacts/robustness/[ahn]*.csv", column: seed, by: [seed], reduce: max, rows: 72}}
    value: seed
    tolerance: exact
    assumes: []
    figure: []
