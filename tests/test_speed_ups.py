"""The quick paths give the plain ones' numbers."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
import torch

from senseshift.change.pairs import dense_pairs
from senseshift.corpus import tagging, token_kinds
from senseshift.corpus.lemmatiser import Lemmatiser
from senseshift.encoding.backends.linear_maps import OneDnnLinear
from senseshift.scorers.cond import ConditionNumbers


@torch.no_grad()
def test_onednn_gives_the_plain_product():
    linear, rows = torch.nn.Linear(8, 4), torch.randn(2, 3, 8)
    assert torch.allclose(pickle.loads(pickle.dumps(OneDnnLinear(linear)))(rows), linear(rows), atol=1e-5)


def test_a_pipeline_gives_spacys_own_lemmas():
    spacy = pytest.importorskip("spacy")
    pytest.importorskip("en_core_web_sm")
    text = "The banks were lending less, and she saw that the leaves had fallen."
    (ours,) = Lemmatiser("en_core_web_sm", "en")([text])
    assert [(t.lemma, t.pos) for t in ours] == [
        (t.lemma_, t.pos_) for t in spacy.load("en_core_web_sm")(text)
    ]


TEXTS = [
    "The leaves fell, and he leaves. I saw the saw; we won't, can't and cannot saw it.",
    "",
    "It's John's, isn't it?  Gonna   lie\nwhere the lies lie. Ca n't ca",
    "Leaves leaves",
] * 12  # more than one batch


def plain_words(nlp):
    return [[(token.text, token.lemma_, token.pos_) for token in doc] for doc in nlp.pipe(TEXTS)]


@pytest.mark.parametrize("remembered", [5, 1000])
def test_remembered_words_are_tagged_as_spacy_tags_them(monkeypatch, remembered):
    english = pytest.importorskip("en_core_web_sm")
    monkeypatch.setattr(token_kinds, "MOST_KINDS", remembered)
    plain, quick = (english.load(exclude=["parser", "ner"]) for _ in range(2))
    assert list(tagging.Tagger(quick)(TEXTS)) == plain_words(plain)
    np.testing.assert_allclose(quick(TEXTS[2]).tensor, plain(TEXTS[2]).tensor, atol=1e-4)


@pytest.mark.parametrize(("reach", "pieces", "depth"), [(1, 2, 1), (2, 3, 3)])
@pytest.mark.parametrize("texts", [TEXTS, ["", ""], ["leaves"]])
def test_a_network_of_another_shape_gives_spacys_vectors(texts, reach, pieces, depth):
    nlp = pytest.importorskip("spacy").blank("en")
    nlp.vocab.set_vector("leaves", np.arange(4, dtype=np.float32))
    embed = {"@architectures": "spacy.MultiHashEmbed.v2", "width": 8, "include_static_vectors": True}
    encode = {"@architectures": "spacy.MaxoutWindowEncoder.v2", "width": 8, "depth": depth}
    network = {
        "@architectures": "spacy.Tok2Vec.v2",
        "embed": embed | {"attrs": ["NORM", "SHAPE", "SPACY"], "rows": [50, 50, 50]},
        "encode": encode | {"window_size": reach, "maxout_pieces": pieces},
    }
    part = nlp.add_pipe("tok2vec", config={"model": network})
    nlp.initialize()
    plain = [doc.tensor for doc in nlp.pipe(texts)]
    tagging.Tagger(nlp)
    assert {"remembered", "convolutions"} <= {layer.name for layer in part.model.walk()}
    for doc, expected in zip(nlp.pipe(texts), plain, strict=True):
        np.testing.assert_allclose(doc.tensor, expected, atol=1e-4)


def test_parts_of_ones_own_may_have_spacys_names_and_settings():
    spacy = pytest.importorskip("spacy")

    @spacy.Language.factory("with_a_model", default_config={"model": "a/path"})
    def make(nlp, name, model):
        return lambda doc: doc

    nlp = spacy.blank("en")
    nlp.add_pipe("with_a_model", name="attribute_ruler")
    nlp.add_pipe("lemmatizer", config={"mode": "lookup"}).lookups.add_table("lemma_lookup", {"mice": "mouse"})
    assert list(tagging.Tagger(nlp)(["mice"])) == [[("mice", "mouse", "")]]


def test_a_lemmatiser_of_ones_own_may_read_its_neighbours():
    spacy = pytest.importorskip("spacy")

    class ByNeighbour(spacy.pipeline.Lemmatizer):
        def lookup_lemmatize(self, token):
            return [token.doc[token.i - 1].text]

    @spacy.Language.factory("by_neighbour")
    def make(nlp, name):
        lemmatizer = ByNeighbour(nlp.vocab, None, name)
        lemmatizer.lookups.add_table("lemma_lookup", {})
        return lemmatizer

    nlp = spacy.blank("en")
    nlp.add_pipe("by_neighbour")
    (words,) = tagging.Tagger(nlp)(["a x b x"])
    assert [word.lemma for word in words] == ["x", "a", "x", "b"]


@pytest.mark.parametrize("norm", ["frobenius", "spectral", "nuclear", "one", "infinity"])
def test_torch_compares_pairs_as_numpy_does(norm):
    vectors = np.random.default_rng(0).normal(size=(12, 4, 16)).astype(np.float16)
    vectors[3] = np.nan
    vectors[5, 1] = vectors[5, 0]  # a singular matrix with every other usage
    pairs, scorer = dense_pairs([""] * 12, within=True), ConditionNumbers(norm)
    plain, on_device = scorer.compare(vectors, pairs), replace(scorer, gpu="cpu").compare(vectors, pairs)
    assert np.isnan(plain).sum() == 11
    np.testing.assert_allclose(on_device.clip(-1e12), plain.clip(-1e12), rtol=1e-8)
