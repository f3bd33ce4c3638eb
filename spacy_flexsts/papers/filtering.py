"""The papers' analysis (FlexSTS section 3.1), on which word vectors are built and adapted too."""

from ..text.analyser import Analyser, Dictionaries
from ..text.languages.language import ValueRules
from ..text.tokens import Tokenizer


class PapersAnalyser(Analyser):
    """It keeps markup and courtesies, and reads no bounds, rates, relative dates or codes."""

    def _reading(self, dictionaries: Dictionaries) -> tuple[Tokenizer, ValueRules]:
        return Tokenizer(dictionaries.tokenizer.language, dictionaries.lexicon), ValueRules()
