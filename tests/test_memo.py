from spacy_flexsts.memo import Memo


def test_a_memo_computes_once_and_stays_bounded():
    asked = []
    memo = Memo(lambda key: asked.append(key) or -key, 3)
    assert [memo[key] for key in (1, 2, 1, 3, 2, 4, 1)] == [-1, -2, -1, -3, -2, -4, -1]
    assert asked == [1, 2, 3, 4, 1]
    assert len(memo) == 2
