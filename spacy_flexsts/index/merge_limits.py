"""The thresholds of de-duplication, all chosen on dev sets."""

from typing import Final

# Candidates. Likeness is the mean of two texts' cosine and of their share of stems.
BY_VECTOR: Final = 12  # neighbours that are proposed for each text
BY_STEMS: Final = 6
KEPT: Final = 4  # of those, among the texts before it
LEAST_LIKENESS: Final = 0.5
UNDER_THRESHOLD: Final = 0.3  # Under a low threshold, the likeness may be this much below it.
LEAST_COSINE: Final = 0.62  # from which two texts need share no stem
FEW: Final = 200  # texts, among which even a faint likeness is worth judging
FAINT_LIKENESS: Final = 0.35  # by which both bars are then lower
MANY: Final = 20_000  # texts, among which each has some that are like it by chance
CHANCE_LIKENESS: Final = 0.23  # by which both bars are then higher
CROWD: Final = 5  # look-alikes with other values, for a text to be one of a template's
MOST_TYPOS: Final = 3  # in a copy
LETTERS_A_TYPO: Final = 10  # the fewest

# Judging. It costs fifty comparisons, so each further candidate of a text must be closer.
JUDGED_FROM: Final = {10: 0.15, 1_000: 0.7}
"""The least score of the first, by the number of texts. The more there are, the likelier it is that
a loose rewording is only a chance neighbour. Between these sizes it rises with the logarithm."""
FURTHER_JUDGED_FROM: Final = (0.82, 0.9)  # of the second and the third
LEAST_SURE: Final = 0.87  # the chance of being equivalent: a wrong merge costs more than a miss
USUAL_THRESHOLD: Final = 0.8  # of the score, for a system without relations
MEMBERS_CHECKED: Final = 8  # of a cluster, for a conflict with a text that would join it

# The queue. A pair is worth a look from this chance, or from the threshold.
LEAST_DOUBT: Final = 0.2
CONFLICT_MARGIN: Final = 0.4  # A conflict lowers the score, so its pair is listed this far under.
MOST_CONFLICTS: Final = 4  # of one text: with more it is one of a template's, and none is listed
TEXTS_A_PAIR: Final = 4  # The queue has less than one pair for so many texts,
SHORTEST_CUT: Final = 10  # unless it is no longer than this.
