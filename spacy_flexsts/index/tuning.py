"""What tunes search and match. Each was chosen on dev sets; the confidence's weights are learnt."""

from typing import NamedTuple


class Blend(NamedTuple):
    """The shares of the search score, which add up to 1."""

    alignment: float  # the score of the pair
    cosine: float
    asked: float
    offered: float


class Depth(NamedTuple):
    """How far a search looks, beyond the hits asked for."""

    most: int  # texts that are compared in full
    rivalry: float  # A text whose guess is this near to the best one is among those.
    pool: int  # how many each kind of candidate brings


# What is kept of a text. A change here needs saved indexes to be built again.
LONGEST_WHOLE = 40  # terms: a longer text is also indexed passage by passage
SHORTEST_PASSAGE = 6  # terms: a shorter sentence joins the next
CONTEXT = 60  # terms on either side of a passage
ENCODER_SHARE = 0.8  # of a cosine, where there is an encoder
CODE_WEIGHT = 0.7
SPELLING = 0.2  # its share in the cosine of two levelled vectors

# Boilerplate
SAMPLE = 300  # texts that show what a whole collection shares
FEWEST_SHARING, LEAST_SHARE = 4, 0.25  # of those
SHORTEST_BOILERPLATE = 50  # characters

# Candidates
MOST_EXACT = 50_000  # passages: past this many, the nearest come from an approximate graph
# How many neighbours the graph keeps in view: as it grows, for a query, and for each of its texts.
BUILDING_BREADTH, QUERY_BREADTH, BULK_BREADTH = 72, 256, 40
MOST_POSTINGS = 12_000  # that are read for a query, from its rarest stem on
MOST_COPIES = 200
LEAST_LIKENESS = 0.45  # of two stems, by Dice's coefficient over character trigrams
MOST_ALIKE = 6  # stems
COMMONEST_TRIGRAM = 2_000  # stems: a commoner one proposes none, which bounds the work
USUAL_DEPTH = Depth(10, 0.065, 24)
LARGE_DEPTH = Depth(24, 0.12, 128)  # In a graph, many more texts come close to the best.

# The search score
BY_MEANING = {"pt": Blend(0.25, 0.57, 0.15, 0.03), "en": Blend(0.45, 0.42, 0.12, 0.01)}
BY_ENCODER = Blend(0.12, 0.74, 0.10, 0.04)
BY_LETTER = Blend(0.1, 0.15, 0.5, 0.25)  # for codes and unknown names, of which vectors know little
BY_PASSAGE = Blend(0.1, 0.25, 0.65, 0.0)
RARE_WEIGHT = 0.69  # that of a code, or of a word that occurs about once in 300,000
LITERAL_FROM, LITERAL_AT = 0.15, 0.5  # shares of a query's weight that are in rare words
RARITY_DAMPING = 0.7
PROMINENCE = 1.5  # the power of a stem's rarity in the collection
IN_CONTEXT = 0.7  # what a stem counts for if it is only near a passage
IDLE_WEIGHT = 0.1  # is never covered, so that light words alone cannot match well
COMPARED_FROM = 0.75  # the guess from which a conflict could lower a score much
MOST_UNEQUAL = 0.99
SHORTEST_CODE = 4  # characters, with a digit among them
MOST_WITH_A_CODE = 10  # texts: what more of them have, such as 1080p, tells none apart
OTHER_CODE = 0.7  # scales the score of a text with other values, if some text has the query's code

# Labels
NEIGHBOURS = 64  # the phrasings that a query's regression is fitted on
LEVELLED = 0.55  # the share of the kernel's cosine that is of levelled vectors
SHARPNESS, RIDGE = 2.2, 0.1
BY_CENTRE = 0.15  # the share of a label's output that is the cosine with its phrasings' mean
RIVALS = 3  # the fewest labels whose best phrasing is compared in full
BY_SEARCH = 0.3  # the weight of a phrasing's score in a label's merit; the regression's is 1
CLOSEST = 3  # phrasings of a label, whose mean cosine is its closeness to a query
NONE_POOL = 8  # texts of no entry that are looked at
NONE_MARGIN = 0.02  # They count only if their cosine comes this near to the best phrasing's.
CONFLICTS_COUNT_FROM = 0.5  # the cosine under which a conflict means nothing
LEAST_DENIAL = 0.9  # the chance that a near copy asks something else, for it to count as opposite
MOST_FOR_AN_OPPOSITE = 0.3  # confidence
MOST_PHRASINGS = 50  # of a label, that the confidence was fitted on
TIE_SHARPNESS = 40  # of the cap on a confidence by its lead: a lead of 0.1 allows 0.98
MOST_TRIED = 1_000  # of an index's own texts, when it is evaluated on them
