"""The rate pairs."""

from decimal import Decimal, localcontext

import numpy as np

from pipeline.physics.protocol import rate_pairs


def test_each_rate_is_a_fused_multiply_add_of_its_draw():
    with localcontext(prec=200):
        draws = np.random.default_rng(0).random(200)
        expected = [
            float(Decimal(draw).fma(Decimal(0.05 - 0.005), Decimal.from_float(0.005))) for draw in draws
        ]
    assert rate_pairs(100).ravel().tolist() == expected
