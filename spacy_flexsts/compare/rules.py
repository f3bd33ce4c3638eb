"""The thresholds by which the default system links words and finds conflicts.

Strengths and cosines run from 0 to 1. So does a word's rarity, its `weight`.
"""

from typing import Final

# The strength of a link, by what makes two words alike. The same form or lemma is 1.
STEM_STRENGTH: Final = 0.9
COSINE_STRENGTH: Final = 0.9  # times the cosine
SYNONYM_STRENGTH: Final = 0.85
WORDNET_STRENGTH: Final = 0.25  # plus the cosine, since WordNet also lists rare senses
COMPATIBLE_STRENGTH: Final = 0.8  # of two values, such as a date and its year
ACRONYM_STRENGTH: Final = 0.9
MOST_SPELLING_STRENGTH: Final = 0.9

# What a strength means.
MATCHED: Final = 0.7  # from here on, two words say the same thing
SHOWN: Final = 0.35  # an explanation leaves out weaker links
ON_TOPIC: Final = 0.5  # from here on, two words have the same topic

# Misspellings and acronyms.
LEAST_MISSPELT_RARITY: Final = 0.78  # a word that occurs about once in two million
LEAST_SPELLING_SIMILARITY: Final = 0.74
LONGEST_MISSPELT: Final = 1_000  # letters: an edit distance takes quadratic time
LONGEST_ACRONYM: Final = 6
LEAST_UNMARKED_ACRONYM_RARITY: Final = 0.55  # for a short form that is not in capitals
LONGEST_ABBREVIATION: Final = 5  # letters
LONGEST_ABBREVIATED: Final = 20  # letters of the word that it stands for
MOST_JOINED: Final = 5  # terms that may spell one word of the other text

# Phrases and translations.
LEAST_PHRASE_STRENGTH: Final = 0.5
LEAST_PHRASE_GAIN: Final = 0.15  # over the strongest link between the phrases' own words
LEAST_TRANSLATION_COSINE: Final = 0.6

# Opposites and negations.
LEAST_ANTONYM_COSINE: Final = 0.25  # for WordNet's antonyms, whose rare senses mislead
LEAST_PREFIX_RARITY_GAIN: Final = 0.04  # unhappy is this much rarer than happy; inform is not
NEGATION_SCOPE: Final = 6  # terms after a negation
TRAILING_NEGATION_SCOPE: Final = 2  # terms before one that ends its clause
NEGATED_ANTONYM_REACH: Final = 3  # terms: "not very expensive" still negates expensive
LEAST_DENIED_STRENGTH: Final = 0.55  # of the link by which the other text states a denied word
MOST_LIGHT_WORD_RARITY: Final = 0.45  # a commoner word is skipped, as pode in "não pode sair"

# Names and roles.
SAME_NAME_COSINE: Final = 0.85
SUBJECT_REACH: Final = 4  # terms before a verb
OBJECT_REACH: Final = 5  # terms after it
ROUTE_REACH: Final = 4  # terms from a "from" to its "to"
MOST_TILES: Final = 16  # shared runs of words: with more, their order says nothing

# The context that a conflict needs.
LEAST_CONTEXT: Final = 0.75  # the other terms' coverage, unless the conflict is of values
LEAST_REWORDED_STRENGTH: Final = 0.55  # a word with such a link has been reworded, and not changed
MOST_UNLINKED: Final = 3  # terms of one side with no such link, for a difference to be minimal
LEAST_KINDRED_COSINE: Final = 0.4  # of two verbs, for one to be a way of doing the other

# Features.
CONFLICTS_COST_FROM: Final = 0.62  # c₀ in `conflict_costs`
HALF_SHARED_WEIGHT: Final = 4  # the shared rarity at which that feature is one half

# Long texts.
LONGEST_WHOLE_TEXT: Final = 48  # terms: longer texts are compared sentence by sentence
LONGEST_SENTENCE: Final = 80  # terms: a longer one is cut
SENTENCE_PARTNERS: Final = 3

# Scores that no head gives.
MOST_UNEQUAL_SCORE: Final = 0.99  # for texts that are not equal after normalisation
SURFACE_STRENGTH: Final = 0.9  # times Dice, for texts that have no terms
