"""Portuguese: small words, tenses, and the ways to write a value.

The rules see contractions undone: "ao mês" is "a o mês", and "daqui" is "de aqui".
"""

import re
from collections.abc import Callable

from .details import Courtesies, Details, forms, small_words
from .language import table, words

_AFTER_INFINITIVE = re.compile(r"(\w+[aeio]r)(?:(ei|ás|á|emos|ão)|ia|ias|iam|íamos)")
_SHORTENED = {"far": "fazer", "dir": "dizer", "trar": "trazer"}
_PAST = {
    "ar": re.compile(r"(?:ei|aste|ou|ámos|aram|avas?|avam|ávamos|ad[oa]s?)$"),
    "er": re.compile(r"(?:i|este|eu|eram|ias?|iam|íamos|id[oa]s?)$"),
    "ir": re.compile(r"(?:[^a]i|í|iste|iu|[ií]ram|[ií]as?|[ií]am|íamos|[ií]d[oa]s?)$"),
}


def _tense(form: str, lemma: str, can_be_verb: Callable[[str], bool]) -> str:
    match = _AFTER_INFINITIVE.fullmatch(form)
    if match and can_be_verb(_SHORTENED.get(match[1], match[1])):
        return "future" if match[2] else "conditional"
    if re.search("[ai]d[oa]s?$", form):
        return "past"
    if form == lemma or form.endswith("ndo") or lemma[-2:] not in _PAST:
        return ""
    return "past" if _PAST[lemma[-2:]].search(form) else "present"


_BEFORE_NUMBERS = """
    & => e
    muito obrigado|obrigada => obrigado
    desde já? agradeço => obrigado
    não e => não é
    por gentileza =>
    eu? gostaria|gostava de saber (como|onde|quando|quanto|qual|quais|quem|se|por|o) => $1
    eu? queria|quero|preciso saber (como|onde|quando|quanto|qual|quais|quem|se|por|o) => $1
    gostaria|gostava de => quero
    não tem|têm|tenho|temos que|de => não necessita
    não precisa|preciso|precisam|precisamos => não necessita
    tem|têm|tenho|temos que|de => deve
    a? que horas => quando
    por que|quê => porque
    não deixe|deixem de =>
    não só|apenas|somente =>
    mas também => e
    bem|assim como => e
    livre de => sem
    (um|uma) vez (por|a) => number(1) vezes $2
    um terço => ratio(1,3)
    um quarto de <unit> => number(0.25) $1
"""
_BEFORE_DATES = """
    <plain> x !<number>|<code> => $1 vezes
    <ordinal> segundo|segunda => ordinal($1,2)
    2º feira => segunda
    3º feira => terça
    4º feira => quarta
    5º feira => quinta
    6º feira => sexta
    # Fractions
    <plain> terços => ratio($1,3)
    <plain> quartos de <unit>|o|a|os|as|xícara|chávena|copo|colher => ratio($1,4) de $2
    <plain> quintos => ratio($1,5)
    <plain> décimos => ratio($1,10)
    a? metade de => number(0.5) de
    meio|meia !dia|noite|ambiente <noun> => number(0.5) $1
    <code> => slashed($1)
    <plain> e? <plain> => mixed($1,$2)
    # Money
    <plain> (real|reais|dólar|dólares) e <plain> centavos|centavo => cents($1,$3) $2
    <plain> (euro|euros) e <plain> centavos|centavo|cêntimos|cêntimo => cents($1,$3) $2
    <plain> centavos|centavo => cents(0,$1) reais
    <plain> cêntimos|cêntimo => cents(0,$1) euros
    # Rates and durations
    <number>|vezes <unit>? a o <period> => $1 $2 rate($3)
    por|/ <period> => rate($1)
    <plain> <period> e <plain> <period> => duration($1,$2,$3,$4) $4
    <plain> graus negativos => product($1,-1) graus
    <plain> graus abaixo de <plain> => product($1,-1) graus
    <plain> graus? celsius|centígrados => $1 °c
    # Times of day
    às|à <plain> menos um quarto => às clock($1,-1,15)
    às|à <plain> menos <plain> minutos? => às clock($1,-1,$2)
    # Relative dates
    anteontem => offset(-1,2,d)
    antes de ontem => offset(-1,2,d)
    depois de amanhã => offset(1,2,d)
    ontem => offset(-1,1,d)
    hoje !em => offset(1,0,d)
    amanhã => offset(1,1,d)
    há|faz <plain> <period> atrás? => offset(-1,$1,$2)
    <plain> <period> atrás => offset(-1,$1,$2)
    de aqui a? <plain> <period> => offset(1,$1,$2)
    (semana|mês|ano) passado|passada => offset(-1,1,$1)
    (semana|mês|ano) que vem => offset(1,1,$1)
    próximo|próxima (semana|mês|ano) => offset(1,1,$1)
    este|esta|esse|essa (semana|mês|ano) => offset(1,0,$1)
    # Phone numbers
    +? <digits>? ( <digits> ) <digits> <digits>? => digits($1,$2,$3,$4)
    +? <digits> <digits> <digits>? <digits>? <digits>? !<unit> => digits($1,$2,$3,$4,$5)
    # Ranges
    entre <number> e <number> => $1 a $2
    <plain> a <number> => like($1,$2) a $2
    <plain> a <plain> <unit> => range_start($1,$3) a $2 $3
"""
_AFTER_UNITS = """
    de? as? <time>|<number> às|a <time> => $1 a $2
    entre as? <time> e as? <time> => $1 a $2
    de <number> a <number> => $1 a $2
    por|a o menos <unit>? <number> => $1 bounded(≥,$2)
    em o mínimo <unit>? <number> => $1 bounded(≥,$2)
    em o máximo <unit>? <number> => $1 bounded(≤,$2)
    um? mínimo de <unit>? <number> => $1 bounded(≥,$2)
    um? máximo de <unit>? <number> => $1 bounded(≤,$2)
    mais|acima de <unit>? <number> => $1 bounded(>,$2)
    menos|abaixo de <unit>? <number> => $1 bounded(<,$2)
    <number> + !<number> => bounded(≥,$1)
    <number> ou mais => bounded(≥,$1)
    <number> ou menos => bounded(≤,$1)
    <number> <word>|<unit> ou mais => bounded(≥,$1) $2
    <number> <word>|<unit> ou menos => bounded(≤,$1) $2
"""

DETAILS = Details(
    courtesies=Courtesies(
        openings="""olá, oi, oie, opa, bom dia, boa tarde, boa noite, prezado, prezada, prezados,
            prezadas, prezados senhores, caros senhores, olá a todos, bom dia a todos, oi pessoal,
            olá pessoal, oi gente""",
        closings="""obrigado, obrigada, obg, brigado, brigada, muito obrigado, muito obrigada, grato,
            grata, valeu, vlw, agradeço, desde já agradeço, agradeço desde já, desde já obrigado,
            desde já obrigada, atenciosamente, att, abs, abraços, cordialmente, cumprimentos,
            aguardo retorno, fico em o aguardo, 🙏, 😊, 🙂""",
        asides="""tudo bem, tudo bom, tudo certo, como vai, como vão, beleza, blz, e aí, pessoal, gente,
            espero que esteja bem, espero que estejam bem, com licença, desculpe, desculpa,
            desculpe incomodar, desculpa incomodar, por favor, por gentileza, abraço, um abraço,
            obrigado por a atenção, obrigada por a atenção, agradeço a atenção, tchau, até logo""",
    ),
    question_openers=frozenset(),
    fillers=words("o a os as um uma uns umas que"),
    small_words=small_words(
        preposition="para à às; de; por; com; em; entre; sobre",
        modal="""deve devo devem devemos deverá deveria deveriam
            precisa preciso precisam precisamos; necessita;
            pode posso podem podemos podia poderá poderia poderiam; talvez""",
        question="""quem; qual quais; quando; onde aonde; porque porquê; como;
            quanto quanta quantos quantas""",
        quantifier="""todo toda todos todas cada tudo; algum alguma alguns algumas vários várias;
            muitos muitas; poucos poucas; qualquer; ambos ambas; só apenas somente; sempre;
            raramente; exceto excepto salvo; quase""",
        connective="e; ou; mas porém; antes; depois após; durante; até; desde",
        pronoun="""eu me mim; meu minha meus minhas; você tu te ti; vocês vós; teu tua teus tuas;
            seu sua seus suas; ele; ela; nós; nosso nossa nossos nossas; eles; elas""",
    ),
    in_english=table("""
        para = to; de = from; por = by; com = with; em = in; sobre = about; deve = must;
        talvez = may; pode = can; necessita = need; quem = who; qual = what; quando = when;
        onde = where; porque = why; como, quanto = how; todo = all; algum = some; muitos = many;
        poucos = few; qualquer = any; ambos = both; só = only; sempre = always; raramente = rarely;
        exceto = except; quase = almost; e = and; ou = or; mas = but; antes = before;
        depois = after; durante = during; até = until; desde = since; eu = i; meu = my;
        você, vocês = you; teu, seu = your; ele = he; ela = she; nós = we; nosso = our;
        eles, elas = they
    """),
    alike_prepositions=(words("para em"), words("por com"), words("por em")),
    directions=words("para por com"),
    tense_words=forms(
        past="""foi foram fui era eram estava estavam esteve tinha tinham teve tiveram havia houve
            fiz fez fizeram disse disseram veio vieram pôde quis deu dei deram viu pôs trouxe""",
        # The last three are polite ways to ask for something now.
        present="""é são sou somos está estão estou estamos tem têm tenho temos há sei dou
            queria gostaria podia""",
        future="será serão terá terão vai vão vou vamos irá irão",
        conditional="seria seriam teria",
    ),
    tense_of=_tense,
    version="versão",
    range_word="a",
    numbered=words("guerra parte capítulo fase tipo classe nível grau volume século inciso anexo"),
    before_numbers=_BEFORE_NUMBERS,
    before_dates=_BEFORE_DATES,
    after_units=_AFTER_UNITS,
)
