"""The thresholds by which the default system links words and finds conflicts."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are model 1's, and never change. A later model overrides what it needs.

    Strengths and cosines run from 0 to 1. So does a word's rarity, its `weight`.
    """

    # The strength of a link, by what makes two words alike. The same form or lemma is 1.
    stem_strength: float = 0.9
    cosine_strength: float = 0.9  # times the cosine
    synonym_strength: float = 0.85
    wordnet_strength: float = 0.45  # plus the cosine, since WordNet also lists rare senses
    date_part_strength: float = 0.8
    acronym_strength: float = 0.9
    most_spelling_strength: float = 0.9

    # What a strength means.
    matched: float = 0.7  # from here on, two words say the same thing
    shown: float = 0.35  # an explanation leaves out weaker links
    on_topic: float = 0.5  # from here on, two words have the same topic

    # Misspellings and acronyms.
    least_misspelt_rarity: float = 0.78  # a word that occurs about once in two million
    least_spelling_similarity: float = 0.74
    longest_misspelt: int = 1_000  # letters: an edit distance takes quadratic time
    longest_acronym: int = 6
    least_unmarked_acronym_rarity: float = 0.55  # for two letters that are not in capitals

    # Phrases and translations, which need a model with an embedder.
    least_phrase_strength: float = 0.5
    least_phrase_gain: float = 0.15  # over the strongest link between the phrases' own words
    least_translation_cosine: float = 0.6

    # Opposites and negations.
    least_antonym_cosine: float = 0.25  # for WordNet's antonyms, whose rare senses mislead
    least_prefix_rarity_gain: float = 0.04  # unhappy is this much rarer than happy; inform is not
    negation_scope: int = 6  # terms after a negation
    trailing_negation_scope: int = 2  # terms before one that ends its clause
    negated_antonym_reach: int = 3  # terms: "not very expensive" still negates expensive
    least_denied_strength: float = 0.55  # of the link by which the other text states a denied word
    most_light_word_rarity: float = 0.45  # a commoner word is skipped, as pode in "não pode sair"

    # Names and roles.
    same_name_cosine: float = 0.85
    subject_reach: int = 4  # terms before a verb
    object_reach: int = 5  # terms after it
    route_reach: int = 4  # terms from a "from" to its "to"

    # The context that a conflict needs.
    least_context: float = 0  # the other terms' coverage, unless the conflict is of values
    most_other_differences: int = 0  # unmatched content words, for one that shows in an edit script
    least_reworded_strength: float = 0.55  # a word with such a link is not counted among those
    least_kindred_cosine: float = 0.4  # of two verbs, for one to be a way of doing the other

    # Features.
    conflicts_cost_from: float = 0.62  # c₀ in `conflict_costs`
    half_shared_weight: float = 4  # the shared rarity at which that feature is one half

    # Long texts.
    longest_whole_text: int = 48  # terms: longer texts are compared sentence by sentence
    longest_sentence: int = 80  # terms: a longer one is cut
    sentence_partners: int = 3

    # Scores that no head gives.
    most_unequal_score: float = 1  # for texts that are not equal after normalisation
    surface_strength: float = 0.9  # times Dice, for texts that have no terms
