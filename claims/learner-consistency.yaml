# The paper against itself. These read no artifact, so they hold or fail whatever we rebuild.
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
      why: That is AutoGluon's mean alone, the lowest of the four. The four means of II.4 average 5.121e-4.
      shown_by: [learners.self.abstract-is-autogluon, learners.self.order-of-families]

  - id: learners.self.abstract-is-autogluon
    says: The abstract's joint error is AutoGluon's
    printed: 4.355e-4
    value: printed("learners.joint-error.autogluon")

  - id: learners.self.order-of-families
    says: AutoGluon's printed mean is the lowest, and the others follow in the stated order
    holds: >-
      printed("learners.joint-error.autogluon") < printed("learners.joint-error.lightgbm")
      < printed("learners.joint-error.xgboost") < printed("learners.joint-error.catboost")

  - id: learners.self.joint-is-the-mean
    says: AutoGluon's joint error is the mean of its two target errors
    printed: 4.355e-4
    value: (printed("learners.autogluon-error.damping") + printed("learners.autogluon-error.dephasing")) / 2

  - id: learners.self.interval-holds-the-mean
    says: AutoGluon's mean lies inside its bootstrap interval
    holds: >-
      min(printed("learners.autogluon-interval")) < printed("learners.joint-error.autogluon")
      < max(printed("learners.autogluon-interval"))

  - id: learners.self.span-of-families
    says: The span of the families follows from their means
    printed: 1.4
    value: printed("learners.joint-error.catboost") / printed("learners.joint-error.autogluon")

  - id: learners.self.tuned-families-agree
    says: The agreement of the tuned boosters follows from their means
    printed: 24%
    value: printed("learners.joint-error.catboost") / printed("learners.joint-error.lightgbm") - 1

  - id: learners.self.target-ratio
    says: AutoGluon's ratio of target errors follows from those errors
    printed: 2.8
    value: printed("learners.autogluon-error.dephasing") / printed("learners.autogluon-error.damping")

  - id: learners.self.target-ratio-k70
    says: The ratio of target errors at k=70 follows from the joint and dephasing errors there
    printed: 2.04
    value: >-
      1 / (2 * printed("learners.autogluon-error.joint-k70") / printed("learners.autogluon-error.dephasing-k70") - 1)

  - id: learners.self.joint-fall
    says: The fall in joint error follows from the fall in dephasing error and the two ratios
    printed: 89.09%
    value: >-
      1 - (1 - printed("learners.fall-over-low-budgets.dephasing"))
      * (1 + 1 / printed("learners.target-ratio.k70")) / (1 + 1 / printed("learners.target-ratio.k10"))

  - id: learners.self.fall-from-k70-to-k80
    says: The fall from k=70 to k=80 follows from the two joint errors
    printed: 2.23%
    value: 1 - printed("learners.autogluon-error.joint-k80") / printed("learners.autogluon-error.joint-k70")

  - id: learners.self.rise-passes-the-mean
    says: AutoGluon's joint error at k=400, from its rise, lies above its mean over the grid
    holds: >-
      printed("learners.autogluon-error.joint-k80") * (1 + printed("learners.rise-with-budget"))
      > printed("learners.joint-error.autogluon")

  - id: learners.self.p-from-statistic
    says: A D'Agostino–Pearson p-value is the chi-squared tail of its statistic, with two degrees of freedom
    cases:
      damping: {printed: 8.35e-125, value: exp(-printed("learners.residuals.damping-statistic") / 2)}
      dephasing: {printed: 1.86e-50, value: exp(-printed("learners.residuals.dephasing-statistic") / 2)}
