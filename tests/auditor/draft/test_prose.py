import json

import pytest

SCORES = """\
model,accuracy,latency_ms,parameters
ours,0.9124,1840,25600000
baseline,0.8531,2310,11700000
ablated,0.8817,1710,23100000
"""


def statuses(found):
    return {text: number["status"] for text, number in found.items()}


def test_words_choose_the_source_and_nothing_is_written(linked, empty):
    found = linked("Ours reaches an accuracy of 91.2%, against 85.3% for the baseline.", scores_csv=SCORES)
    assert statuses(found) == {"91.2%": "linked", "85.3%": "linked"}
    first = found["91.2%"]
    assert (first["file"], first["line"], first["column"]) == ("paper.md", 1, 29)
    assert (first["artifacts"], first["observed"]) == (["scores.csv"], 91.24)
    assert "accuracy where model=ours" in first["why"]
    assert sorted(path.name for path in empty.root.iterdir()) == ["paper.md", "scores.csv"]


def test_a_match_by_value_alone_is_not_linked(linked):
    found = linked("The river is 1840 metres long.", scores_csv=SCORES)
    assert found["1840"]["status"] in ("unsure", "none")


@pytest.mark.parametrize("wrong", ["94.2%", "92.1%", "90.7%", "9.12%"])
def test_a_wrong_number_disagrees_with_what_its_words_name(linked, wrong):
    found = linked(f"The accuracy of ours is {wrong}.", scores_csv=SCORES)
    assert (found[wrong]["status"], found[wrong]["observed"]) == ("disagrees", 91.24)


def test_swapped_numbers_both_disagree(linked):
    found = linked("Ours has an accuracy of 85.3%, while the baseline has 91.2%.", scores_csv=SCORES)
    assert statuses(found) == {"85.3%": "disagrees", "91.2%": "disagrees"}
    assert found["85.3%"]["observed"] == 91.24


def test_another_rows_value_is_never_linked(linked):
    found = linked("The baseline has an accuracy of 88.2%.", scores_csv=SCORES)
    assert found["88.2%"]["status"] in ("disagrees", "unsure")


@pytest.mark.parametrize(
    "sentence",
    [
        "Ours raises accuracy from 85.3% to 91.2% over the baseline.",
        "Accuracy is 91.2% and 85.3% for ours and the baseline, respectively.",
        "Ours beats the baseline in accuracy (91.2% vs 85.3%).",
    ],
)
def test_the_order_of_a_sentence_accuses_nobody(linked, sentence):
    assert set(statuses(linked(sentence, scores_csv=SCORES)).values()) == {"linked"}


@pytest.mark.parametrize(
    "sentence",
    [
        "The accuracy of ours is about 90%.",
        "The accuracy of ours exceeds 90.2%.",
        "Earlier work [@smith2020] reports an accuracy of 84.3% for its baseline.",
        "Ours needs 32 GPUs.",
        "The accuracy of ours is shown with a 95% confidence interval.",
    ],
)
def test_what_is_loose_or_cited_is_not_accused(linked, sentence):
    assert "disagrees" not in statuses(linked(sentence, scores_csv=SCORES)).values()


def test_a_factor_needs_a_percentage_or_stated_units(linked, verdicts):
    paper = "The latency of ours is 1.84 s. Ours has 25.6 million parameters. The baseline has 85 layers."
    found = linked(paper, scores_csv=SCORES)
    assert statuses(found) == {"1.84": "linked", "25.6 million": "linked", "85": "none"}
    assert found["25.6 million"]["observed"] == 25.6
    assert set(verdicts().values()) == {"verified"}
    unstated = SCORES.replace("latency_ms", "latency")
    assert linked("The latency of ours is 1.84 s.", scores_csv=unstated)["1.84"]["status"] == "none"


def test_differences_and_ratios_of_linked_numbers(linked, verdicts):
    paper = """\
    Ours has an accuracy of 91.2% and the baseline 85.3%, a gain of 5.9 points.

    The latency of the baseline, 2310 ms, is 1.26 times that of ours at 1840 ms.
    """
    found = linked(paper, scores_csv=SCORES)
    assert set(statuses(found).values()) == {"linked"}
    assert found["5.9"]["observed"] == pytest.approx(5.93)
    assert list(verdicts().values()) == ["verified"] * 6


def test_statistics_over_one_file_for_each_seed(linked, verdicts, empty):
    for model, scores in {"lstm": (0.712, 0.748, 0.733), "cnn": (0.651, 0.644, 0.679)}.items():
        for seed, score in enumerate(scores):
            empty.write(f"runs/{model}_seed{seed}/metrics.json", json.dumps({"test": {"recall": score}}))
    found = linked("The LSTM has a mean test recall of 0.731 ± 0.018.")
    assert statuses(found) == {"0.731": "linked", "0.018": "linked"}
    assert found["0.731"]["artifacts"] == [f"runs/lstm_seed{seed}/metrics.json" for seed in range(3)]
    assert list(verdicts().values()) == ["verified"]


def test_the_words_choose_among_files_of_one_shape(linked, empty):
    for model, score in {"random_forest": 0.6951, "decision_tree": 0.6948, "linear_svm": 0.6503}.items():
        empty.write(f"out/best_results_{model}.csv", f"auroc,seconds\n{score},12\n")
    found = linked("The decision tree has an AUROC of 0.695.")["0.695"]
    assert (found["status"], found["artifacts"]) == ("linked", ["out/best_results_decision_tree.csv"])


def test_a_median_with_its_quartiles(linked, verdicts):
    ages = "age\n" + "\n".join(str(20 + 1.37 * rank**1.5) for rank in range(10))
    found = linked("The median age was 33.1 years (IQR 24.7–44.1).", people_csv=ages)
    assert statuses(found) == dict.fromkeys(("33.1", "24.7", "44.1"), "linked")
    assert set(verdicts().values()) == {"verified"}


def test_a_sample_size_is_the_number_of_rows(linked, verdicts):
    found = linked("We enrolled 1,277 participants.", people_csv="age\n" + "40\n" * 1277)
    assert found["1,277"]["status"] == "linked"
    assert list(verdicts().values()) == ["verified"]


def test_counts_and_shares_of_rows(linked, verdicts):
    rows = ["smoker"] * 137 + ["abstainer"] * 274
    found = linked("There were 137 smokers (33.3%).", people_csv="habit\n" + "\n".join(rows))
    assert statuses(found) == {"137": "linked", "33.3%": "linked"}
    assert set(verdicts().values()) == {"verified"}


def test_a_printed_report_gets_a_pattern(linked, verdicts):
    log = "== forest ==\nmean error: 0.4172\n== boosting ==\nmean error: 0.3859\n"
    assert linked("Boosting has a mean error of 0.386.", fit_log=log)["0.386"]["status"] == "linked"
    assert list(verdicts().values()) == ["verified"]


def test_a_current_file_is_preferred_to_an_archived_copy(linked):
    stale = SCORES.replace("0.8531", "0.8472")
    paper = "The accuracy of ours is 91.2%. The accuracy of the baseline is 84.7%."
    found = linked(paper, archive__scores_csv=stale, results__scores_csv=SCORES)
    assert found["91.2%"]["artifacts"] == ["results/scores.csv"]
    assert (found["84.7%"]["status"], found["84.7%"]["artifacts"]) == ("disagrees", ["results/scores.csv"])


def test_a_macro_is_placed_at_its_definition(linked):
    paper = "\\newcommand{\\acc}{91.2}\n\\begin{document}\nThe accuracy of ours is \\acc\\%.\n\\end{document}"
    number = linked(paper, name="paper.tex", scores_csv=SCORES)["91.2%"]
    assert (number["status"], number["line"], number["used_at"]["line"]) == ("linked", 1, 3)


def test_a_name_after_its_number_belongs_to_it(linked):
    counts = json.dumps({"tasks": {"maths": 993, "coding": 996, "trivia": 621}})
    found = linked("The tasks are 993 from maths, 996 from coding, and 621 from trivia.", sizes_json=counts)
    assert set(statuses(found).values()) == {"linked"}


def test_the_value_that_a_method_improves_on_is_linked_without_its_name(linked):
    found = linked("Ours raises accuracy from 0.8531 to 0.9124.", scores_csv=SCORES)
    assert set(statuses(found).values()) == {"linked"}


def test_a_count_after_a_preposition_is_no_bound(linked, verdicts):
    found = linked("Scores are averaged over 1,277 participants.", people_csv="age\n" + "40\n" * 1277)
    assert found["1,277"]["status"] == "linked"
    assert list(verdicts().values()) == ["verified"]


def test_the_number_of_subjects_where_each_has_several_rows(linked, verdicts):
    rows = [f"s{subject},{trial}" for subject in range(137) for trial in (410, 520, 465)]
    found = linked("We tested 137 subjects.", trials_csv="subject,time\n" + "\n".join(rows))
    assert "distinct of subject" in found["137"]["why"]
    assert list(verdicts().values()) == ["verified"]


def test_a_percentage_of_two_counts_in_its_sentence(linked, verdicts):
    data = "level,features,kept\ngenus,20079,705\nfamily,3311,287\n"
    found = linked("For the genus, we kept 705 of 20,079 features (3.5%).", levels_csv=data)
    assert (found["3.5%"]["status"], found["3.5%"]["observed"]) == ("linked", pytest.approx(70500 / 20079))
    assert list(verdicts().values()) == ["verified"] * 2


def test_a_gain_between_values_that_its_words_name(linked, verdicts):
    found = linked("Ours improves on the accuracy of the baseline by 0.0593.", scores_csv=SCORES)
    assert "difference" in found["0.0593"]["why"]
    assert list(verdicts().values()) == ["verified"]


def test_a_year_is_not_linked(linked):
    found = linked("The survey year was 2009.", survey_csv="year,turnout\n" + "2009,0.5\n" * 3)
    assert found["2009"]["status"] in ("unsure", "none")


@pytest.mark.parametrize(
    "sentence",
    [
        "The accuracy of ours is 0.9124 [0.8924, 0.9324].",
        "The accuracy of ours rose from 0.9024 to 0.9124.",
        "The accuracy of ours is 0.9124, and its accuracy under noise is 0.9424.",
        "We hold the accuracy of ours at 0.75 in the simulation.",
    ],
)
def test_a_number_of_another_kind_is_not_set_against_the_value(linked, sentence):
    assert "disagrees" not in statuses(linked(sentence, scores_csv=SCORES)).values()


def test_a_count_of_settings_is_not_set_against_one_of_them(linked):
    found = linked(
        "The cooling rate is 0.75, with 50 seeds.", config_json='{"cooling_rate": 0.75, "seed": 42}'
    )
    assert found["50"]["status"] != "disagrees"


def test_a_wrong_number_that_is_printed_twice_disagrees_twice(linked, empty):
    linked("The accuracy of ours is 94.2%.\n\nIn short, ours has an accuracy of 94.2%.", scores_csv=SCORES)
    numbers = empty.audit("draft", "paper.md", "--format", "json").json["numbers"]
    assert [number["status"] for number in numbers] == ["disagrees"] * 2


def test_a_slip_in_many_digits_is_found_under_a_long_label(linked):
    data = "n_candidates_seen_in_both_survey_years,residual_correlation\n12128,0.0521\n"
    found = linked("Among 12,158 candidates, the residual correlation is 0.052.", stability_csv=data)
    assert (found["12,158"]["status"], found["12,158"]["observed"]) == ("disagrees", 12128)


def test_the_end_of_a_curve_is_its_final_result(linked, verdicts):
    curves = {"greedy": {"recall": [0.11, 0.35, 0.92, 0.58, 0.61, 0.64, 0.683]}}
    found = linked("Greedy search has a final recall of 0.683.", curves_json=json.dumps(curves))
    assert "last of greedy / recall" in found["0.683"]["why"]
    assert list(verdicts().values()) == ["verified"]


def test_the_digit_of_a_name_tells_one_measure_from_another(linked):
    data = "model,precision,f1\nsvm,0.9713,0.9411\nforest,0.9127,0.8856\n"
    found = linked("The SVM achieves an F1 of 97.1%.", scores_csv=data)
    assert found["97.1%"]["status"] in ("disagrees", "unsure")


def test_a_name_in_a_log_may_start_with_digits(linked, verdicts):
    log = "latency\nmean: 22.8737\n99pct: 23.3808\nmax: 23.7441\n"
    assert linked("The 99pct latency is 23.38.", timing_log=log)["23.38"]["status"] == "linked"
    assert list(verdicts().values()) == ["verified"]


@pytest.mark.parametrize("wrong", ["65.0%", "88.2%"])
def test_a_sentence_of_nothing_but_labels_disagrees_from_afar(linked, wrong):
    found = linked(f"The baseline has an accuracy of {wrong}.", scores_csv=SCORES)
    assert (found[wrong]["status"], found[wrong]["observed"]) == ("disagrees", 85.31)


@pytest.mark.parametrize(
    "paper",
    [
        "Under noise, the baseline has an accuracy of 62.0%.",
        "We then add noise. The baseline has an accuracy of 62.0%.",
        "# With noise\n\nThe baseline has an accuracy of 62.0%.",
    ],
)
def test_a_condition_excuses_a_far_number(linked, paper):
    assert linked(paper, scores_csv=SCORES)["62.0%"]["status"] == "none"


def test_a_sentence_of_nothing_but_labels_links_one_digit(linked):
    found = linked("The learning rate was 0.001.", run_json='{"learning_rate": 0.001, "loss": 0.31}')
    assert found["0.001"]["status"] == "linked"


def test_short_counts_of_one_column_bear_each_other_out(linked, verdicts):
    rows = "arm\n" + "drug\n" * 24 + "placebo\n" * 22
    found = linked("Volunteers were split by lot (24 drug, 22 placebo).", people_csv=rows)
    assert statuses(found) == {"24": "linked", "22": "linked"}
    assert set(verdicts().values()) == {"verified"}


def test_a_range_is_a_minimum_and_a_maximum(linked, verdicts):
    ages = "age\n" + "\n".join(map(str, range(23, 70, 2)))
    found = linked("Age ranged from 23 to 69 years.", people_csv=ages)
    assert statuses(found) == {"23": "linked", "69": "linked"}
    assert list(verdicts().values()) == ["verified"]


def test_a_mean_over_seeds_is_no_single_seed(linked):
    runs = "model,seed,acc\ncnn,0,0.912\ncnn,1,0.918\ncnn,2,0.909\nmlp,0,0.851\nmlp,1,0.843\nmlp,2,0.86\n"
    found = linked("# Results\n\nThe CNN reaches 91.3 ± 0.5% accuracy over 3 seeds.", runs_csv=runs)
    assert [number["status"] for number in found.values()][:2] == ["linked"] * 2


def test_a_count_of_the_same_things_recurs_or_is_a_slip(linked, empty):
    paper = "We enrolled 1,277 participants.\n\nAll 1,277 participants slept.\n\nAll 1,247 participants woke."
    linked(paper, people_csv="age\n" + "40\n" * 1277)
    numbers = empty.audit("draft", "paper.md", "--format", "json").json["numbers"]
    assert [number["status"] for number in numbers] == ["linked", "linked", "disagrees"]


def test_a_p_bound_is_linked_in_the_row_of_its_coefficient(linked, verdicts):
    terms = "term,estimate,p_value\ndose,0.4213,0.00002\nage,-0.0312,0.6104\n"
    found = linked("Dose had an effect (β = 0.421, p < 0.001).", fit_csv=terms)
    assert statuses(found) == {"0.421": "linked", "< 0.001": "linked"}
    assert list(verdicts().values()) == ["verified"] * 2


@pytest.mark.parametrize(("gain", "status"), [("7.9", "disagrees"), ("6.0", "none")])
def test_a_gain_disagrees_with_its_two_values_beyond_rounding(linked, verdicts, gain, status):
    paper = f"Ours has an accuracy of 91.2% and the baseline 85.3%, a gain of {gain} points."
    assert linked(paper, scores_csv=SCORES)[gain]["status"] == status
    assert ("mismatch" in verdicts().values()) == (status == "disagrees")


def test_a_slip_is_found_beside_a_neighbour_that_rounds_alike(linked):
    data = "site,yield\nnorth,0.8612\nsouth,0.8637\neast,0.7105\n"
    found = linked("After rain the yield was 0.86 in the north and 0.56 in the south.", farms_csv=data)
    assert (found["0.56"]["status"], found["0.56"]["observed"]) == ("disagrees", 0.8637)
