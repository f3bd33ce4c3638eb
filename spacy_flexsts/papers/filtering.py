"""The papers' analysis (FlexSTS section 3.1), on which word vectors are built and adapted too."""

from dataclasses import replace

from ..text.analyser import Analyser, Dictionaries
from ..text.languages.details import Details
from ..text.tokens import Tokenizer


class PapersAnalyser(Analyser):
    """It keeps markup and courtesies, and reads no bounds, rates, relative dates or product codes."""

    def _reading(self, dictionaries: Dictionaries) -> tuple[Tokenizer, Details]:
        language = dictionaries.tokenizer.language
        details = replace(
            language.details,
            before_numbers="",
            before_dates="",
            after_units="",
        )
        return Tokenizer(language, dictionaries.lexicon), details
