from decimal import Decimal

import pytest

from auditor.manuscript import mentions
from auditor.manuscript.readers import read_file


def find(empty, text, decimal="."):
    document = read_file(empty.write("p.txt", text.encode()), "p.txt", empty.root)
    document.decimal = decimal
    return mentions.find(document)


def values(empty, text, decimal="."):
    counted = [mention for mention in find(empty, text, decimal) if not mention.optional]
    return [float(number) for mention in counted for number in mention.printed.numbers]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        (
            "A cross-section 1.8 nb, a water table 2 m deep, a noise figure 4 and Cross Section 7.5",
            [1.8, 2, 4, 7.5],
        ),
        ("As in Tables 1, 2 and 4, 36 rats lived; see section 3.2 and Figs. 2–4, 15 more", [36, 15]),
        (
            "A loss of -£7, a drift = − 4, a slope − 0.6, from minus 3, or (- 0.2, 0.1)",
            [-7, -4, -0.6, -3, -0.2, 0.1],
        ),
        ("the mean − 2 SD, 5 plus or minus 1, a gap - 3 days", [2, 5, 1, 3]),
        ("(N = 52,310), n=128,256, k=128,256, a total (84,117)", [52310, 128256, 128, 256, 84117]),
        (
            "p = 3 x 10-8, 4.1 × 10− 5, 2·10⁻³, 7.5e–4, 1.1 × 104, 10**-2",
            [3e-8, 4.1e-5, 2e-3, 7.5e-4, 1.1e4, 0.01],
        ),
        ("2.5 × 100 cells, 3 × 1024 bytes", [2.5, 100, 3, 1024]),
        ("In 2000 patients, since 2019, on 3 May, in March 2021 and the 1990s", [2000]),
        (
            "the 2010–2019 data, between 2011 and 2014, in 1990–2010 ms, after 2000, star 07957709",
            [1990, 2010, 2000],
        ),
        ("Python 3.11, version 2.4, v1.2.3 and R 0.85", [0.85]),
        ("grant no. 123456, ISBN 978-3-16-148410-0, 0000-0002-1825-0097, a grant 5 times larger", [5]),
        ("(Lee and Kim 2019, p. 4; Roe, 2001, 2003) in Study 2: (1) rats, and (2) 8 mice", [8]),
        ("As shown (1), here (2, 3), " + "".join(f"so ({n}), " for n in range(4, 11)) + "deaths (5)", [5]),
        ("Falls (1), burns (2) and cuts (4)", [1, 2, 4]),
        ("It fell by 6.17² in 2¹⁰ runs", [6.17, 1024]),
        ("References\n\nLee, J. Rats 12, 34.\n\nA Further runs\n\nOf 60.\n\nB More\n\nOf 70.", [60, 70]),
        ("References\n\nLee, J. Rats 12, 34.\n\nThe loss was 0.5.", [0.5]),
        ("References\n\nLee, J. Rats 12, 34.\n\nSince 2020, the loss was 0.5.", [0.5]),
        ("References\n\nLee, J. Rats 12, 34.\n\nProof of the bound\n\nOf 60.", [60]),
        ("References\n[1] Lee, J. Rats 12, 34.\nB.2 Further runs\nOf 60.", [60]),
        ("In this table 16 rows, output figures 130 and 145, but compare figure 3", [16, 130, 145]),
        ("Adults aged [21, 64], as in [4, 9]", [21, 64]),
        ("A loss of −US$ 2.5, a t = ﹣1.5, and ⁻0.4", [-2.5, -1.5, -0.4]),
        ("n = 52 310, of 1 250 400 reads, 7'500 francs, on day 3 120 mice", [52310, 1250400, 7500, 3, 120]),
        ("4·10-6, 2 × 10(-7), 6 ✕ 10 ^ 3, 2.5 E-4, 1.e-5, p < 10-12", [4e-6, 2e-7, 6e3, 2.5e-4, 1e-5, 1e-12]),
        ("a rate of 5e^{-4}, a term 2e^{-1}, a ratio 1·10–1·25", [5e-4, 2, 1.1, 1.25]),
        ("12.5 × 104 mm, and 1.5 × 102 = 153", [12.5, 104, 1.5, 102, 153]),
        ("It was 4\u200b.5, −\u20600.7 and 1\u00ad23", [4.5, -0.7, 123]),
        ("平均值为4.5，斜率为-0.5，共3组120人。結果は92.4%でした", [4.5, -0.5, 3, 120, 0.924]),
        ("It cost US$3.5 or CHF20, ran x2.5 faster, had AUC0.91, Δ1.5 and v0.5", [3.5, 20, 2.5, 0.91, 1.5]),
        ("Accuracy-92.4 for Llama-3.1 and Qwen2.5", [92.4]),
        ("80.1*_{±0.1}, (7.5) _{+1.5} and x_{0.95}^{2}", [80.1, 0.1, 7.5, 1.5]),
        ("Figures 2, 3 and 120 mice; Fig. 1A and 1B; a C-section 31 times; Box 2", [120, 31]),
        ("Reference 1.00, Ref 12.5, our Algorithm 92.4, Tabelle 3", [1, 12.5, 92.4]),
        ("Scores of [2, 9] and values in [1, 5]", [2, 9, 1, 5]),
        (
            "95% CI − 0.34 to 0.1; CI-0.2 to 0.1; r=—0.5; -0.7--0.6",
            [0.95, -0.34, 0.1, -0.2, 0.1, -0.5, -0.7, -0.6],
        ),
        ("Minus 3 at first, within +/-0.2, the rest—0.4 in all—later", [-3, 0.2, 0.4]),
        ("In all 1 204 people paid 1,00,000 for 2_500 items", [1204, 100000, 2500]),
        ("6.02 x 1023, 2.5 x 10e-3, 3×10+8, 10−6 M, 1.5 x 1024", [6.02e23, 2.5e-3, 3e8, 1e-6, 1.5, 1024]),
        ("17·8 and 2·5·10^3, but 2·3·5 and 0.5·8", [17.8, 2500, 2, 3, 5, 0.5, 8]),
        ("Of 5.\nReferences\n[1] Lee, J. Rats 12, 34.\n\nThe 2019 arm has 40 mice.", [5, 2019, 40]),
        ("References and Notes:\n1. Lee, J. Rats 12, 34.\n\nS1 Extra runs\n\nOf 60.", [60]),
        (
            "bias: – 0.3, SMD − 0.4, 1.250.000 reads, n1=120,240, 2 x 10 ^ (-3)",
            [-0.3, -0.4, 1250000, 120240, 2e-3],
        ),
        ("Median [34, 61], range [5, 5]", [34, 61, 5, 5]),
        ("References\n\nLee, J. Rats 12, 34.\n\nBatch size: 32\n\nn = 40", [32, 40]),
        ("The 16S rRNA in type 2 diabetes; Recall@5 of Qwen2.5-7B on an RTX 3090 was 0.5", [0.5]),
        ("Trials published between 2013 and 2018 that had 40 arms, enrolled from 2000 people", [40, 2000]),
        ("".join(f"so ({n}), " for n in (2, 3, 4, 7, 8, 9, 10, 11)) + "deaths (40)", [40]),
        ("3.5 Million were seen\n\nOf 60.", [3.5e6, 60]),
        ("\x1b[1;32mloss\x1b[0m \x1b[31m0.25\x1b[0m", [0.25]),
    ],
)
def test_the_values_that_a_text_prints(empty, text, numbers):
    assert values(empty, text) == numbers


@pytest.mark.parametrize(
    ("text", "claimed", "numbers"),
    [
        ("2.5 × 105 mm", "105", [2.5, 105]),
        ("3 × 106 cells", "3e6", [3e6]),
        ("In all, 52 310 people", "52310", [52310]),
        ("Rates of 5 and 7%", "0.05", [Decimal("0.05"), Decimal("0.07")]),
    ],
)
def test_a_claim_settles_what_may_be_one_number_or_two(empty, text, claimed, numbers):
    document = read_file(empty.write("p.txt", text.encode()), "p.txt", empty.root)
    assert [mention.printed.numbers[0] for mention in mentions.find(document, {Decimal(claimed)})] == numbers
    assert values(empty, text) != numbers


def test_decimal_commas(empty):
    text = "Bei 1.204 Tieren 3,5–4,25 %, also 1.234,5 g [0,12; 0,34], F(2,120) und Gruppen 1,2,3."
    assert values(empty, text, ",") == [1204, 0.035, 0.0425, 1234.5, 0.12, 0.34, 2, 120, 1, 2, 3]
    assert values(empty, "Bei 12 345,6 g war p = ,02", ",") == [12345.6, 0.02]
    assert values(empty, "Von 1.000.000 war M(4,5) und log(0,5)", ",") == [1e6, 4.5, 0.5]


@pytest.mark.parametrize(
    ("text", "spellings"),
    [
        ("-$1,204.50", [("-", "1,204.50", "")]),
        ("6.3–6.5×10⁻⁴", [("", "6.3", "⁻⁴"), ("", "6.5", "⁻⁴")]),
        ("[−0.3, -1e-2]", [("−", "0.3", ""), ("-", "1", "-2")]),
        ("2.269(4)", [("", "2.269", ""), ("", "4", "")]),
        ("twenty-one of 30", [("", "twenty-one", ""), ("", "30", "")]),
    ],
)
def test_each_part_knows_its_sign_digits_and_exponent(empty, text, spellings):
    (mention,) = find(empty, text)
    stretches = [(part.sign or (0, 0), part.digits, part.exponent or (0, 0)) for part in mention.parts]
    assert [tuple(text[start:end] for start, end in part) for part in stretches] == spellings
