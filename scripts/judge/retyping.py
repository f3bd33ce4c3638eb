"""The same message from a hastier or a politer hand."""

import re
from random import Random

from spacy_flexsts.text.terms import unaccented

_OPENINGS = {
    "pt": """Oi,|olá|Bom dia!|Boa tarde,|boa noite|Por favor,|Prezados,|Oi, tudo bem?|e aí|Pessoal,|
        Olá equipe, bom dia.|Desculpe incomodar,|Uma dúvida:|Oi, aqui é a Renata.|então,|Socorro!|
        Boa tarde, meu nome é Caio.|Caros senhores,|gente|Oi, bom dia, espero que estejam bem.""",
    "en": """Hi,|hello|Good morning!|Hey there,|Please,|Dear team,|Hi, how are you?|hey guys|ok so|
        Hello all, good evening.|Sorry to bother you,|Quick question:|Hi, this is Renata.|Help!|
        Good afternoon, my name is Kyle.|Dear Sir or Madam,|Hi, I hope you are well.""",
}
_CLOSINGS = {
    "pt": """Obrigado!|obg|Grata.|por favor|🙏|Valeu!|Agradeço desde já.|Aguardo retorno.|Abraços|
        Att, Paulo|Podem me ajudar?|Muito obrigada pela atenção.|😊|Fico no aguardo, obrigado""",
    "en": """Thanks!|thx|Thank you.|please|🙏|Cheers|Thanks in advance.|Awaiting your reply.|
        Regards, Paul|Can you help?|Many thanks for your time.|😊|Let me know, thank you""",
}


def retyped(text: str, lang: str, random: Random) -> str:
    if random.random() < 0.3:
        text = unaccented(text)
    if random.random() < 0.35:
        text = re.sub(r"[,.!](?!\d)", "", text) or text
    long_words = list(re.finditer(r"\b[a-zà-ú]{5,}", text))
    if long_words and random.random() < 0.3:
        word = random.choice(long_words)
        at = random.randrange(word.start() + 2, word.end() - 1)
        first, second = text[at : at + 2]
        text = (
            text[:at] + random.choice([second, first * 2 + second, second + first]) + text[at + 2 :]
        )
    if random.random() < 0.25:
        text = f"{random.choice(_OPENINGS[lang].split('|')).strip()} {text}"
    if random.random() < 0.2:
        text = f"{text} {random.choice(_CLOSINGS[lang].split('|')).strip()}"
    return text
