"""The thresholds of the relation, all chosen on dev sets."""

from typing import Final

# The gate. Two passages under both of these are unrelated, and the judge does not read them.
LEAST_COSINE: Final = 0.2
LEAST_COVERAGE: Final = 0.45  # of the better covered one

# What the judge reads at once.
LONGEST_SENTENCE: Final = 60  # terms: a longer one is judged in parts
LONGEST_READING: Final = 64  # terms in all, for passages of several sentences
MOST_ENTRIES: Final = 384  # Only codes or noise make more, and then nothing follows.

# Evidence for a sentence.
CANDIDATES: Final = 5  # sentences of the other text that are compared with it
MOST_EVIDENCE: Final = 3
LEAST_EVIDENCE_SCORE: Final = 0.45  # for a sentence to be shown beside one that it does not support
LEAST_ADDED_COVERAGE: Final = 0.08  # for a further sentence to count as evidence
VALUE_CONTEXT: Final = 3  # terms on either side, which say what a value is the value of
SHORTEST_MOVABLE: Final = 4  # words: a shorter sentence, such as "Yes.", depends on its place
POOLING_DOUBT: Final = 2  # the power to which a chance from several sentences is raised
SURELY_EQUIVALENT: Final = 0.8  # Under this, texts that seem so are checked sentence by sentence.
