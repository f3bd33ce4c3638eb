"""Portuguese: the ways to write a value, in the notation of `text/grammar.py`.

The rules see contractions undone: "ao mês" is "a o mês", and "daqui" is "de aqui".
"""

from .language import ValueRules

_BEFORE_NUMBERS = """
    & => e
    não e => não é
    eu? gostaria|gostava de saber (como|onde|quando|quanto|qual|quais|quem|se|por|o) => $1
    eu? queria|quero|preciso saber (como|onde|quando|quanto|qual|quais|quem|se|por|o) => $1
    gostaria|gostava de => quero
    a? que horas => quando
    por gentileza =>
    não tem|têm|tenho|temos que|de => não necessita
    não precisa|preciso|precisam|precisamos => não necessita
    tem|têm|tenho|temos que|de => deve
    por que|quê => porque
    livre de => sem
    (um|uma) vez (por|a) => number(1) vezes $2
    um terço => ratio(1,3)
    um quarto de <unit> => number(0.25) $1
"""
_BEFORE_DATES = """
    <plain> x !<number>|<code> => $1 vezes
    <plain> dia|dias útil|úteis|util|uteis => $1 diasúteis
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
    <plain> graus abaixo de 0 => product($1,-1) graus
    <plain> graus? celsius|centígrados => $1 °c
    # Times of day
    às|à <plain> menos um quarto => às before_hour($1,15)
    às|à <plain> menos <plain> minutos? => às before_hour($1,$2)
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

VALUE_RULES = ValueRules(_BEFORE_NUMBERS, _BEFORE_DATES, _AFTER_UNITS)
