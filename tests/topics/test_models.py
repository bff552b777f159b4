import numpy as np
import pandas as pd
import pytest
from gensim.models import CoherenceModel

from hetsim_utils import topics

THEMES = [[f"{theme}{i}" for i in range(12)] for theme in "abc"]
RNG = np.random.default_rng(0)
DOCUMENTS = [RNG.choice(THEMES[i % 3], 10).tolist() for i in range(150)]


@pytest.fixture(scope="module")
def model():
    return topics.train_lda(DOCUMENTS, 3, seed=1)


def test_a_seed_fixes_the_model(model):
    assert topics.beta(model).equals(topics.beta(topics.train_lda(DOCUMENTS, 3, seed=1)))
    assert not topics.beta(model).equals(topics.beta(topics.train_lda(DOCUMENTS, 3, seed=2)))


def test_topics_keep_gensims_numbers(model):
    for number, words in topics.top_words(model, 5).items():
        assert words.split(", ") == [word for word, _ in model.show_topic(number, 5)]


def test_theta_is_dense_sums_to_one_and_never_changes(model):
    documents = [*DOCUMENTS[:9], ["a1", "b1", "c2", "c3"], []]
    theta = topics.theta(model, documents)
    assert (theta > 0).all() and theta.sum(axis=1) == pytest.approx(1, abs=1e-12)
    assert np.array_equal(theta[::-1], topics.theta(model, documents[::-1]))
    expected = model.get_document_topics(model.id2word.doc2bow(DOCUMENTS[0]), minimum_probability=0)
    assert theta[0] == pytest.approx([share for _, share in expected], abs=0.01)


def test_coherence_agrees_with_gensim(model):
    reference = CoherenceModel(
        model, texts=DOCUMENTS, coherence="c_npmi", window_size=10, topn=10, processes=1
    )
    assert topics.coherence(model, DOCUMENTS) == pytest.approx(reference.get_coherence_per_topic(), abs=1e-6)


@pytest.mark.parametrize(
    "table, message",
    [
        (pd.DataFrame({"cat": [1, 0]}), "Topic 1"),
        (pd.DataFrame({"cat": [np.nan], "dog": [1]}), "Topic 0"),
        (pd.DataFrame([[1, 1]], columns=["cat", "cat"]), "two columns"),
        (pd.DataFrame([[1, 1]]), "transposed"),
    ],
)
def test_a_bad_table_is_refused(table, message):
    with pytest.raises(ValueError, match=message):
        topics.beta(table)


def test_too_few_documents():
    with pytest.raises(ValueError, match="too few"):
        topics.train_lda(DOCUMENTS[:3])
