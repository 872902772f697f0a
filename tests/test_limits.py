"""A figure that meets a limit exactly is treated as the manual says, however it was added up."""

import numpy as np
import pandas as pd

from senseshift.change.answers import with_answers
from senseshift.change.arrivals import arrival
from senseshift.change.significance import with_q_values


def test_a_word_that_was_exactly_twenty_times_rarer_arrives():
    tokens = np.array([1e6, 1e6])
    assert {arrival(np.array([count, 20.0 * count]), tokens) for count in range(1, 40)} == {1}
    assert arrival(np.array([15, 299.0]), tokens) is None


def test_a_value_at_the_threshold_is_a_change():
    table = pd.DataFrame({"apd": [0.7 - 0.2, 0.4999, np.nan], "jsd": np.nan, "gained": None, "lost": None})
    answers = with_answers(table, binary="threshold", threshold=0.5, threshold_measure="apd")
    assert answers["change_binary"].tolist() == [1, 0, pd.NA]


def test_a_q_value_of_exactly_five_percent_is_not_below_it():
    tests = with_q_values(pd.DataFrame({"p_value": [0.0375, 0.0375, 0.0375, 0.9]}))
    assert tests["q_value"].tolist() == [0.05, 0.05, 0.05, 0.9]
