import numpy as np
import pytest

from senseshift import Clusterer, SenseshiftError
from senseshift.calibration.reading import Reading
from senseshift.senses.finding import SenseFinder, cluster_usages
from senseshift.senses.settings import Cluster
from senseshift.senses.table import CLUSTERERS


def find(method, p_same, **settings):
    return SenseFinder(Cluster(method=method, **settings), 0)(
        np.array(p_same), Reading("probability")
    ).tolist()


def noisy_scores(senses):
    noise = np.random.default_rng(0).uniform(-0.08, 0.08, (len(senses), len(senses)))
    return np.where(np.equal.outer(senses, senses), 0.8, 0.2) + noise + noise.T


@pytest.mark.parametrize("method", CLUSTERERS)
@pytest.mark.parametrize("edges", ["weighted", "binary"])
@pytest.mark.parametrize("senses", [[0] * 12, [2] * 3 + [0] * 9 + [1] * 5, [0, 1], [0, 0]])
def test_plain_senses_are_found_and_numbered_by_size(method, edges, senses):
    assert find(method, noisy_scores(senses), edges=edges) == senses


@pytest.mark.parametrize("method", CLUSTERERS)
def test_the_boundary_and_missing_scores_mean_the_same_to_every_clusterer(method):
    scores = noisy_scores([0] * 6 + [1] * 4 + [2])
    scores[10] = scores[:, 10] = scores[0, 1] = scores[1, 0] = np.nan
    assert find(method, scores) == [0] * 6 + [1] * 4 + [-1]
    assert max(find(method, scores, boundary=0.99)) >= 8
    assert find(method, [[np.nan]]) == [-1]


def test_a_name_may_be_typed_with_spaces_or_underscores():
    assert Cluster(method="Chinese Whispers").method == Cluster(method="chinese_whispers").method


class Careless(Clusterer):
    def cluster(self, p_same, boundary, random):
        return p_same[0]


def test_a_clusterer_must_give_whole_numbers():
    with pytest.raises(SenseshiftError, match="Careless must give one whole number"):
        cluster_usages(Careless(), noisy_scores([0, 1]), 0.5, np.random.default_rng(0))


def test_the_adaptive_boundary_parts_tight_groups_and_leaves_no_crumbs():
    senses = np.array([0] * 20 + [1] * 10)
    is_same = np.equal.outer(senses, senses)
    assert find("adaptive", np.where(is_same, 0.95, 0.55), boundary=0.6) == senses.tolist()
    # A vague word's usages are no more alike within its halves than between them.
    assert set(find("adaptive", np.where(is_same, 0.62, 0.55), boundary=0.6)) == {0}
    scores = noisy_scores(senses)
    scores[:2, 2:20] = scores[2:20, :2] = 0.4
    assert find("adaptive", scores) == senses.tolist()
    assert len(set(find("correlation", scores))) == 3


@pytest.mark.parametrize(("rare", "senses"), [(4, 1), (5, 2)])
def test_a_rare_sense_is_kept_from_the_size_at_which_it_can_be_gained(rare, senses):
    is_rare = np.arange(200) < rare
    assert len(set(find("adaptive", np.where(np.equal.outer(is_rare, is_rare), 0.9, 0.1)))) == senses
