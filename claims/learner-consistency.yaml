# The paper against itself. These read no artifact, so they hold or fail whatever we rebuild.
# A printed number stands for its rounding interval, and two intervals are equal if they meet.
defaults:
  section: II.4

claims:
  - id: learners.self.abstract-four-methods
    says: The abstract gives one joint error for the four methods together
    section: Abstract
    printed: 4.355e-4
    value: >-
      (printed("learners.joint-error.autogluon") + printed("learners.joint-error.lightgbm")
      + printed("learners.joint-error.xgboost") + printed("learners.joint-error.catboost")) / 4
    known:
      kind: paper-error
      why: This is AutoGluon's error, not that of all four. The four means of II.4 average 5.121e-4.
      shown_by: [learners.self.abstract-is-autogluon, learners.self.order-of-families]

  - id: learners.self.abstract-is-autogluon
    says: The abstract's joint error is AutoGluon's
    section: Abstract
    holds: printed("learners.self.abstract-four-methods") == printed("learners.joint-error.autogluon")

  - id: learners.self.order-of-families
    says: AutoGluon's printed mean is the lowest, and the others follow in the stated order
    holds: >-
      printed("learners.joint-error.autogluon") < printed("learners.joint-error.lightgbm")
      < printed("learners.joint-error.xgboost") < printed("learners.joint-error.catboost")

  - id: learners.self.joint-is-the-mean
    says: AutoGluon's joint error is the mean of its two target errors
    holds: >-
      printed("learners.joint-error.autogluon")
      == (printed("learners.autogluon-error.damping") + printed("learners.autogluon-error.dephasing")) / 2

  - id: learners.self.interval-holds-the-mean
    says: AutoGluon's mean lies inside its bootstrap interval
    holds: >-
      min(printed("learners.autogluon-interval")) < printed("learners.joint-error.autogluon")
      < max(printed("learners.autogluon-interval"))

  - id: learners.self.span-of-families
    says: The span of the families follows from their means
    holds: >-
      printed("learners.span-of-families")
      == printed("learners.joint-error.catboost") / printed("learners.joint-error.autogluon")

  - id: learners.self.tuned-families-agree
    says: By their printed means, the tuned boosters do agree within 24%
    holds: printed("learners.joint-error.catboost") / printed("learners.joint-error.lightgbm") <= 1.24

  - id: learners.self.target-ratio
    says: AutoGluon's ratio of target errors follows from those errors
    holds: >-
      printed("learners.target-ratio.matched")
      == printed("learners.autogluon-error.dephasing") / printed("learners.autogluon-error.damping")

  - id: learners.self.target-ratio-k70
    says: The joint and dephasing errors at k=70 agree with the ratio of target errors there
    holds: >-
      printed("learners.autogluon-error.joint-k70")
      == printed("learners.autogluon-error.dephasing-k70") * (1 + 1 / printed("learners.target-ratio.k70")) / 2

  - id: learners.self.joint-fall
    says: The fall in joint error follows from the fall in dephasing error and the two ratios
    holds: >-
      printed("learners.fall-over-low-budgets.joint")
      == 1 - (1 - printed("learners.fall-over-low-budgets.dephasing"))
      * (1 + 1 / printed("learners.target-ratio.k70")) / (1 + 1 / printed("learners.target-ratio.k10"))

  - id: learners.self.fall-from-k70-to-k80
    says: The fall from k=70 to k=80 follows from the two joint errors
    holds: >-
      printed("learners.fall-from-k70-to-k80")
      == 1 - printed("learners.autogluon-error.joint-k80") / printed("learners.autogluon-error.joint-k70")

  - id: learners.self.p-from-statistic
    says: A D'Agostino–Pearson p-value is the chi-squared tail of its statistic, with two degrees of freedom
    cases:
      damping:
        holds: printed("learners.residuals.damping-p") == exp(-printed("learners.residuals.damping-statistic") / 2)
      dephasing:
        holds: printed("learners.residuals.dephasing-p") == exp(-printed("learners.residuals.dephasing-statistic") / 2)

  - id: learners.self.run-count
    says: The matched runs are the families times the budgets times the splits
    holds: >-
      printed("learners.protocol.matched-runs") == printed("learners.protocol.families")
      * printed("learners.protocol.budget-count") * printed("learners.protocol.splits")

  - id: learners.self.block-count
    says: The blocks are the budgets times the splits
    holds: >-
      printed("learners.protocol.blocks")
      == printed("learners.protocol.budget-count") * printed("learners.protocol.splits")

  - id: learners.self.pair-count
    says: The pairs are all those that the families form
    section: IV.13
    holds: >-
      printed("learners.protocol.pairs")
      == printed("learners.protocol.families") * (printed("learners.protocol.families") - 1) / 2
