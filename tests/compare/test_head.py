import numpy as np
import pytest

from spacy_flexsts.learn.fitting import fit_head
from spacy_flexsts.model import DEFAULT


@pytest.mark.parametrize("method", ["ridge", "trees"])
def test_a_release_may_add_drop_and_reorder_features(method):
    """A lost feature counts as its mean, in the linear part, the hidden layer and the trees."""
    prior, random = DEFAULT.head("pt"), np.random.default_rng(0)
    x = prior.means + random.normal(0, 0.1, (200, len(prior.names)))
    head = fit_head(prior.names, x, x[:, 0] + (x[:, 3] > x[:, 3].mean()), prior, method)
    kept = [i for i in reversed(range(len(head.names))) if i not in (0, 3)]
    later = head.reading(["new", *(head.names[i] for i in kept)])
    held = x.copy()
    held[:, [0, 3]] = x[:, [0, 3]].mean(axis=0)
    found = later.predict(np.column_stack([random.random(200), x[:, kept]]))
    assert found == pytest.approx(head.predict(held), abs=1e-4)
    assert found != pytest.approx(head.predict(x), abs=0.01)
