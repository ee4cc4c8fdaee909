# The paper's text is not ours to publish, so there is no `manuscript:` here. Pass a copy with --manuscript.

tolerances:
  approximate:
    rel: 0.1
    why: the paper says "near", "about" or "approximately"
  order-of-magnitude:
    factor: 3.16
    why: the paper gives only a power of ten
  unpublished-settings:
    rel: 0.25
    why: the result depends on settings that the paper does not publish
  unpublished-settings-from-one:
    rel: 0.25
    from: 1
    why: an R² or a percentage fall that depends on settings that the paper does not publish

stages:
  features:
    run: [python, -m, pipeline.features]
    inputs: [constraints.txt, pipeline/__init__.py, pipeline/coordinates.py, pipeline/features.py, pipeline/files.py, pipeline/model.py, pipeline/partitions.py, pipeline/protocol.py, pipeline/triangular.py]
    outputs: [artifacts/learners/features.csv.xz]
    slow: true
