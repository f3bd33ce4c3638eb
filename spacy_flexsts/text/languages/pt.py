"""Brazilian and European Portuguese."""

import re
from collections.abc import Callable

from .language import (
    Calendar,
    Courtesies,
    Cues,
    Language,
    Numerals,
    forms,
    months,
    small_words,
    table,
    units,
    words,
)
from .pt_values import VALUE_RULES

_ARTICLES = words("o a os as um uma uns umas")
_PREPOSITIONS = words("a à às de em por para com entre sobre")
_DEMONSTRATIVES = words(
    "este esta estes estas isto esse essa esses essas isso aquele aquela aqueles aquelas aquilo"
)
_TO_BE = words("ser é são era eram foi foram fui será serão seja sejam sido sendo seria seriam")
_AUXILIARIES = _TO_BE | words("""
    sou somos fosse fossem for estar está estão estou estamos estava estavam esteve estiver
    ter tem têm tenho temos tinha tinham teve tiveram terá terão teria tenha tido tendo
    haver há havia houve vai vão vou vamos irá irão ia
""")
_CONJUNCTIONS = words("e mas que se pois porém")
_DETERMINERS = _ARTICLES | _DEMONSTRATIVES | words("meu minha seu sua nosso nossa em")

_FUSING = _DEMONSTRATIVES | words("o a os as um uma uns umas ele ela eles elas outro outra")
_CONTRACTIONS = {
    start + word: f"{preposition} {word}"
    for start, preposition in (("d", "de"), ("n", "em"))
    for word in _FUSING
} | table("""
    ao = a o; aos = a os; pelo = por o; pela = por a; pelos = por os; pelas = por as;
    àquele = a aquele; àquela = a aquela; àqueles = a aqueles; àquelas = a aquelas;
    àquilo = a aquilo; daqui = de aqui; dali = de ali; daí = de aí; comigo = com mim;
    contigo = com ti; conosco, connosco = com nós; pra = para; pras = para as; pros = para os
""")
_INFORMAL = table("""
    vc = você; vcs = vocês; pq = porque; q = que; tbm = também; n, ñ, naum = não; tá, ta = está;
    tô, to = estou; hj = hoje; qdo, qnd = quando; qto = quanto; msg = mensagem; mto, mt = muito;
    cmg = com mim; td = tudo; dps = depois; eh = é; cadê, kd = onde; pfv, pf = por favor;
    e-mail = email; e-mails = emails; wi-fi = wifi; on-line = online; nº = número
""")

_CLITIC = "me|te|se|lhes?|[nv]os|[ln]?[oa]s?|mos?|mas?|lh[oa]s?"
_ENDING = "ei|ás|á|emos|eis|ão|ia|ias|íamos|íeis|iam"
_WITH_CLITICS = re.compile(rf"(\w{{2,}})-({_CLITIC})(?:-({_CLITIC}))?(?:-({_ENDING}))?")
_LOST_ENDINGS = table("á = ar; ê = er; í, i = ir; ô = or; mo = mos")
_IRREGULAR = table("fê = fez; fi = fiz; qui = quis; di = diz; trá = traz; fá = faz")


def _split_clitics(word: str) -> list[tuple[str, int]] | None:
    """devolvê-lo is devolver + o, and enviar-lhe-á is enviará + lhe."""
    match = "-" in word and _WITH_CLITICS.fullmatch(word)
    if not match:
        return None
    host, first, second, ending = match.groups("")
    verb = host
    if first.startswith("l") and not first.startswith("lh"):
        lost = next((end for end in _LOST_ENDINGS if host.endswith(end)), "")
        verb = host.removesuffix(lost) + _LOST_ENDINGS.get(lost, "")
        verb = verb if ending else _IRREGULAR.get(host, verb)
    elif first == "nos" and host.endswith("mo"):
        verb += "s"
    pieces = [(verb + ending, len(host))]
    for clitic in filter(None, (first, second)):
        norm = "nós" if clitic == "nos" else re.sub("^[ln](?=[oa])", "", clitic)
        pieces.append((norm, len(clitic) + 1))
    return pieces


_NUMBER_WORDS = words("""
    zero um uma dois duas três tres quatro cinco seis sete oito nove dez onze doze treze catorze
    quatorze quinze dezesseis dezasseis dezessete dezassete dezoito dezenove dezanove vinte trinta
    quarenta cinquenta cinqüenta sessenta setenta oitenta noventa cem cento
    mil milhão milhões bilhão bilhões bilião biliões
""")
_NUMBER_WORDS |= {
    stem + ending
    for stem in words("duzent trezent quatrocent quinhent seiscent setecent oitocent novecent")
    for ending in ("os", "as")
} | {
    stem + ending
    for stem in words("""
        primeir segund terceir quart quint sext sétim oitav non décim vigésim trigésim quadragésim
        quinquagésim sexagésim septuagésim octogésim nonagésim centésim ducentésim trecentésim
        quadringentésim quingentésim sexcentésim septingentésim octingentésim noningentésim
        setuagésim seiscentésim nongentésim milésim milionésim bilionésim
    """)
    for ending in "oa"
}


def _is_number(previous: str, word: str, following: str, following_class: str) -> bool:
    if word in ("um", "uma"):
        return following_class == "unit" and following not in ("dia", "quarto", "real")
    if word == "segundo":
        return previous in words("o em este esse meu seu nosso") and following_class != ""
    if word in ("segunda", "quarto", "quarta", "quinta", "sexta"):
        return following_class == "NOUN" and following != "feira"
    if word == "primeiro":
        return previous in _DETERMINERS or following_class == "NOUN" or following == "de"
    return word != "cento"


_MONTHS = months("""
    janeiro jan, fevereiro fev, março marco mar, abril abr, maio mai, junho jun, julho jul,
    agosto ago, setembro set, outubro out, novembro nov, dezembro
""")
_MONTH = f"(?P<month>{'|'.join(_MONTHS)})"
_SHORT_YEAR = r"(?: /| de(?= \d\d(?: \W|$))) (?P<year>\d\d)"  # not "em março de 12 a 15"
_HOUR = r"(?P<hour>\d\d?|uma)"
_MINUTES = r"(?: e (?P<minute>\d\d?|meia|um quarto)(?: minutos?| min)?)?"
_PERIOD = r" de a (?P<period>manhã|madrugada|tarde|noite)"
_CLOCK = r"(?P<hour>\d\d?)[h:](?P<minute>\d\d)(?::(?P<second>\d\d))?(?:min|m|hs?| h| horas)?"
_VERSE = (
    r"(?:gênesis|êxodo|levítico|deuteronômio|salmos?|provérbios|isaías|jeremias|mateus|marcos|lucas|"
    r"joão|atos|romanos|coríntios|gálatas|efésios|hebreus|apocalipse|versículo) [1-9]\d?:"
)
_NO_DURATION = r"(?!(?:dur\w+|lev\w+|demor\w+|por|há|em|de|cada|após|faltam?) )\S+"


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


LANGUAGE = Language(
    code="pt",
    stemmer="portuguese",
    stop_words=_ARTICLES | _PREPOSITIONS | _DEMONSTRATIVES | _AUXILIARIES | _CONJUNCTIONS,
    negations=words("não nunca jamais nem sem nenhum nenhuma ninguém nada tampouco"),
    pronouns=table("""
        eu, me, mim = eu; tu, te, ti = tu; você = você; vocês = vocês; ele, lhe = ele; ela = ela;
        nós = nós; vós, vos = vós; eles, lhes = eles; elas = elas
    """),
    abbreviations=words("sr sra srs dr dra prof profa av art pág ex exmo exma eng tel séc cia vs"),
    expansions=_CONTRACTIONS | _INFORMAL,
    split=_split_clitics,
    phrases=table("""
        por favor = ; bom dia, boa tarde, boa noite = olá;
        a partir de = desde; a favor de, a favor = favorável;
        por causa de, devido a, devido à = devido; casa de banho = banheiro;
        pequeno almoço = café de a manhã; palavra passe = senha; correio eletrônico = email;
        carta de condução, carteira de motorista = carteira de habilitação;
        estados unidos de a américa, eua = estados unidos; segunda feira = segunda;
        terça feira = terça; quarta feira = quarta; quinta feira = quinta; sexta feira = sexta
    """),
    name_links=words("de o a os as"),
    numerals=Numerals(
        decimal_mark=",",
        connector="e",
        point="vírgula",
        minus=frozenset(),
        range_openers=words("entre"),
        halves=(("meio",), ("meia",)),
        scales={"dúzia": 12, "mil": 10**3, "milhão": 10**6, "bilhão": 10**9}
        | {"bilião": 10**12, "trilhão": 10**12, "trilião": 10**18},
        short_scales={"k": 10**3, "mi": 10**6, "bi": 10**9},
        percent=(("%",), ("por", "cento"), ("porcento",)),
        ordinal_suffixes=words("º ª o a"),
        units=units("""
            miligrama, miligramas = mg; grama, gramas = g; quilo, quilos, quilogramas = kg;
            tonelada, toneladas = t; mililitro, mililitros = ml; litro, litros = l;
            milímetro, milímetros = mm; centímetro, centímetros = cm; metro, metros = m;
            quilômetro, quilômetros, quilómetro, quilómetros = km; segundo, segundos = s;
            minuto, minutos = min; hora, horas = h; dia, dias = d; semana, semanas = wk;
            mês, meses = mo; ano, anos = yr; real, reais = brl; dólar, dólares = usd;
            libra, libras = gbp; diasúteis = wd
        """),
        of="de",
        version="versão",
        range_word="a",
        numbered=words(
            "guerra parte capítulo fase tipo classe nível grau volume século inciso anexo"
        ),
        words=_NUMBER_WORDS,
        is_number=_is_number,
    ),
    calendar=Calendar(
        date_order="DMY",
        months=_MONTHS,
        weekdays=words("segunda terça quarta quinta sexta sábado domingo"),
        date_cues=words("dia em até desde data"),
        ambiguous_months=words("marco mar set out ago mai jan"),
        dates=(
            rf"\S+ (?P<it>(?P<day>\d\d?)º?(?: de| /) {_MONTH}{_SHORT_YEAR})",
            rf"\S+ (?P<it>(?P<day>\d\d?)º?(?: de| /)? {_MONTH}"
            r"(?:(?: \.)?(?: de| /)? (?P<year>\d{4}))?)",
            rf"\S+ (?P<it>{_MONTH}(?: de| /)? (?P<year>\d{{4}}))",
            rf"\S+ (?P<it>{_MONTH}{_SHORT_YEAR})",
        ),
        times=(
            rf"\S+ (?P<it>{_CLOCK}{_PERIOD})",
            rf"\S+ (?P<it>{_HOUR}(?:h| h| horas?)?{_MINUTES}{_PERIOD})",
            rf"\S+ (?P<it>(?P<before>\d\d?|um quarto)(?: minutos)? para (?:as|a) {_HOUR}"
            rf"(?:{_PERIOD}|(?= \W|$)))",
            rf"(?!{_VERSE}){_NO_DURATION} (?P<it>{_CLOCK})",
            rf"(?!{_VERSE})\S+ (?P<it>(?=\d\d?:){_CLOCK})",
            rf"(?!em |por )\S+ (?P<it>(?P<hour>meio dia|meia noite){_MINUTES})(?! de trabalho)",
            rf"(?:às|as|à) (?P<it>(?P<hour>1?\d|2[0-3]|uma)(?:hs?| h| horas?){_MINUTES})",
            rf"(?:às|à) (?P<it>{_HOUR}{_MINUTES})(?= \W| em | de | e |$)",
            r"as (?P<it>(?P<hour>\d\d?))(?= às \d)",
            rf"{_NO_DURATION} (?P<it>(?P<hour>1[3-9]|2[0-3])hs?)",
        ),
        time_cues=words("às à hora horas para"),
        clock_words={"uma": 1, "meia": 30, "um quarto": 15, "meio dia": 12, "meia noite": 0},
        periods={"manhã": "am", "madrugada": "am", "tarde": "pm", "noite": "night"},
    ),
    cues=Cues(
        implicit_negations=words("""
            recusar negar rejeitar impedir falhar faltar falta deixar parar evitar proibir
            impossível incapaz ausente ausência isento livre vazio esquecer erro falha problema
        """),
        false_negations=words("só apenas somente obstante dúvida"),
        negative_prefixes=("in", "im", "i", "ir", "des", "dis", "anti"),
        opposed_prefixes=(("hiper", "hipo"), ("micro", "macro"), ("intra", "extra")),
        conjunctions=words("e ou"),
        clause_breaks=words(", ; : . ! ? ( ) e ou mas porém pois porque embora enquanto quando"),
        sources=words("de desde"),
        targets=words("para até a à às"),
        agents=words("por"),
        prepositions=_PREPOSITIONS - _ARTICLES,
        articles=_ARTICLES,
        singulars=words("um uma"),
        passive_auxiliaries=_AUXILIARIES - words("ter tem têm tenho temos tinha tinham havia"),
        participle=r"(?:[aií]d|eit|ert|rit|ost|ist|ort|res|ag|olt|uls|eg|anh|alv)[oa]s?$|gues?$",
        symmetric=words("casar encontrar enfrentar empatar conversar namorar igual contra dizer"),
        opposed_stop_words={},
        question_openers=frozenset(),
        fillers=words("o a os as um uma uns umas que"),
        small_words=small_words(
            preposition="para à às; de; por; com; em; entre; sobre",
            modal="""deve devo devem devemos deverá deveria deveriam
                precisa preciso precisam precisamos; necessita;
                pode posso podem podemos podia poderá poderia poderiam; talvez""",
            question="""quem; qual quais; quando; onde aonde; porque porquê; como;
                quanto quanta quantos quantas""",
            quantifier="""todo toda todos todas cada tudo;
                algum alguma alguns algumas vários várias; muitos muitas; poucos poucas;
                qualquer; ambos ambas; só apenas somente; sempre; raramente;
                exceto excepto salvo; quase""",
            connective="e; ou; mas porém; antes; depois após; durante; até; desde",
            pronoun="""eu me mim; meu minha meus minhas; você tu te ti; vocês vós;
                teu tua teus tuas; seu sua seus suas; ele; ela; nós; nosso nossa nossos nossas;
                eles; elas""",
        ),
        in_english=table("""
            para = to; de = from; por = by; com = with; em = in; sobre = about; deve = must;
            talvez = may; pode = can; necessita = need; quem = who; qual = what; quando = when;
            onde = where; porque = why; como, quanto = how; todo = all; algum = some; muitos = many;
            poucos = few; qualquer = any; ambos = both; só = only; sempre = always;
            raramente = rarely; exceto = except; quase = almost; e = and; ou = or; mas = but;
            antes = before; depois = after; durante = during; até = until; desde = since; eu = i;
            meu = my; você, vocês = you; teu, seu = your; ele = he; ela = she; nós = we;
            nosso = our; eles, elas = they
        """),
        alike_prepositions=(words("para em"), words("por com"), words("por em")),
        directions=words("para por com"),
        tense_words=forms(
            past="""foi foram fui era eram estava estavam esteve tinha tinham teve tiveram havia
                houve fiz fez fizeram disse disseram veio vieram pôde quis deu dei deram viu pôs
                trouxe""",
            # The last three are polite ways to ask for something now.
            present="""é são sou somos está estão estou estamos tem têm tenho temos há sei dou
                queria gostaria podia""",
            future="será serão terá terão vai vão vou vamos irá irão",
            conditional="seria seriam teria",
        ),
        condition=(
            r"(^|[,;] )(se|caso) |\b(só|somente|apenas) (se|quando)\b|\b(excep?to|salvo)\b"
            r"|\b(desde|contanto|a menos) que\b"
            r"|\b(para|em|n[ao]s) \w+ (acima de|superiore?s? a|a partir de) (r\$|€|\d)"
        ),
        persons=(("ei", "i", "mos"), ("ou", "eu", "iu", "ram")),
        tense_of=_tense,
        synonyms="""
            telemóvel celular; autocarro ônibus; comboio trem; frigorífico geladeira; ecrã tela
            sumo suco; gelado sorvete; chávena xícara; talho açougue; passadeira faixa
            rapariga moça garota menina; miúdo garoto menino; equipa equipe time; golo gol
            relvado gramado; adepto torcedor; desporto esporte; camião caminhão; portagem pedágio
            ficheiro arquivo; utilizador usuário; rato mouse; aplicação aplicativo app
            descarregar baixar; morada endereço; renda aluguel aluguer; reforma aposentadoria
            reformado aposentado; ementa cardápio menu; peão pedestre; boleia carona
            paragem parada; travão freio; fato terno; facto fato; registo registro
            registar registrar cadastrar; contacto contato; receção recepção; cancro câncer
            sida aids; propina mensalidade; levantamento saque; levantar sacar; apelido sobrenome
            encomenda pedido; portes frete; fatura factura boleto; bilhete passagem ingresso
            cão cachorro; carro automóvel; remédio medicamento; doente paciente; taxa tarifa
            empresa companhia firma; consertar reparar arranjar; alterar mudar trocar modificar
            preço valor custo; reembolso estorno devolução; precisar necessitar; querer desejar
            conseguir poder; nunca jamais não nem sem nenhum nenhuma
        """,
        opposites="""
            antes anterior previamente | depois após posterior; acima cima | abaixo baixo debaixo
            dentro interno interior | fora externo exterior; cedo adiantado | tarde atrasado
            mais | menos; maior superior | menor inferior; máximo | mínimo; melhor | pior
            favorável | contra contrário desfavorável; sempre | nunca jamais raramente
            muito | pouco; todo tudo | nenhum nada; perto próximo | longe distante
            esquerda esquerdo | direita direito; norte | sul; leste | oeste; frente | trás atrás
            ontem | amanhã; hoje | ontem amanhã; até | desde; > | <
            manhã | noite; dia | noite; 1º primeiro | último; ida | volta
            subir aumentar crescer elevar | cair descer diminuir baixar reduzir recuar
            alta aumento subida crescimento | queda baixa redução descida diminuição
            aceitar aprovar deferir | recusar rejeitar negar reprovar indeferir vetar
            permitir autorizar liberar | proibir impedir bloquear vedar; confirmar | desmentir negar
            ativar activar ligar habilitar | desativar desactivar desligar desabilitar
            abrir inaugurar | fechar encerrar; aberto | fechado; acender | apagar
            começar iniciar | terminar acabar encerrar parar; início começo | fim final término
            adicionar incluir acrescentar inserir | remover excluir retirar apagar eliminar
            criar | excluir apagar destruir; contratar admitir | demitir despedir dispensar
            assinar renovar contratar confirmar manter agendar marcar | cancelar anular rescindir
            comprar adquirir | vender; compra | venda; comprador | vendedor; pagar | receber cobrar
            enviar mandar | receber; depositar | sacar levantar; depósito | saque levantamento
            crédito | débito; credor | devedor; lucro ganho | prejuízo perda; receita | despesa
            ganhar vencer | perder; vitória | derrota; achar encontrar | perder; lembrar | esquecer
            entrar chegar | sair partir; entrada chegada | saída partida; importar | exportar
            importação | exportação; melhorar | piorar; acelerar | frear travar abrandar
            antecipar adiantar | adiar atrasar; condenar | absolver inocentar; culpado | inocente
            prender | soltar libertar; nascer viver sobreviver | morrer falecer; vivo | morto
            amar adorar gostar | odiar detestar; concordar apoiar | discordar opor
            empurrar | puxar; encher | esvaziar; cheio lotado | vazio; sentar | levantar
            mostrar exibir | ocultar esconder; aparecer surgir | desaparecer sumir
            funcionar | falhar; sucesso êxito | fracasso falha; aquecer | esfriar arrefecer
            bom ótimo excelente | mau ruim péssimo; bem | mal; certo correto | errado incorreto
            verdadeiro | falso; verdade | mentira; positivo | negativo; presente | ausente
            grande enorme | pequeno; alto | baixo; longo comprido | curto; largo | estreito
            rápido veloz depressa | lento devagar; fácil simples | difícil complicado
            caro | barato; gratuito grátis | pago; novo jovem | velho antigo idoso; rico | pobre
            quente calor | frio gelado; seco | molhado úmido; limpo | sujo; claro | escuro
            forte | fraco; pesado | leve; feliz alegre contente | triste; seguro | perigoso
            público | privado; obrigatório | opcional facultativo; permanente | temporário
            diário | semanal | quinzenal | mensal | bimestral | trimestral | semestral | anual
            benigno | maligno; saudável | doente; maioria | minoria; online | offline
        """,
    ),
    courtesies=Courtesies(
        openings="""olá, oi, oie, opa, bom dia, boa tarde, boa noite, prezado, prezada, prezados,
            prezadas, prezados senhores, caros senhores, olá a todos, bom dia a todos, oi pessoal,
            olá pessoal, oi gente""",
        closings="""obrigado, obrigada, obg, brigado, brigada, muito obrigado, muito obrigada,
            grato, grata, valeu, vlw, agradeço, desde já agradeço, agradeço desde já,
            desde já obrigado, desde já obrigada, atenciosamente, att, abs, abraços,
            cordialmente, cumprimentos, aguardo retorno, fico em o aguardo, 🙏, 😊, 🙂""",
        asides="""tudo bem, tudo bom, tudo certo, como vai, como vão, beleza, blz, e aí,
            pessoal, gente, espero que esteja bem, espero que estejam bem, com licença,
            desculpe, desculpa, desculpe incomodar, desculpa incomodar, por favor,
            por gentileza, abraço, um abraço, obrigado por a atenção, obrigada por a atenção,
            agradeço a atenção, tchau, até logo""",
    ),
    value_rules=VALUE_RULES,
    levels=(
        "assuntos diferentes",
        "o mesmo assunto, sem relação",
        "alguns detalhes em comum",
        "diferem só em detalhes",
        "o mesmo significado",
    ),
    labels=table("""
        same word = mesma palavra; same lemma = mesmo lema; same stem = mesmo radical;
        same value = mesmo valor; compatible value = valor compatível; synonym = sinônimo;
        spelling = grafia; vector = vetor; acronym = sigla; glossary = glossário;
        pronoun = pronome; related = relacionada; context = contexto; similar = semelhante;
        negated opposite = oposto negado; negation = negação; antonym = antônimo; number = número;
        unit = unidade; date = data; time = hora; name = nome; role = papéis trocados;
        abbreviation = abreviatura; direction = direção; tense = tempo verbal; modal = modalidade;
        question = pergunta; quantifier = quantificador; connective = conectivo; bound = limite;
        symbol = símbolo; substitution = substituição; equivalent = equivalentes;
        entails = A implica B; entailed = B implica A; contradicts = contraditórios;
        different = diferentes; Relation = Relação; phrase = expressão; translation = tradução;
        The score rests on the overall meaning more than on the links =
            A nota vem mais do sentido geral do que das ligações;
        Duplicates = Duplicatas; texts = textos; duplicates = duplicatas; remain = restam;
        clusters = grupos; pairs = pares; pairs to review = pares a revisar; Pairs = Pares;
        Clusters = Grupos; Clusters by size = Grupos por tamanho; row = linha; score = nota;
        Pairs by likelihood = Pares por probabilidade; in its cluster = no seu grupo;
        Filter by any words or ids = Filtrar por palavras ou ids; Show more = Mostrar mais;
        Filter = Filtrar; The filter hides = O filtro oculta; Next = Próximo; Previous = Anterior;
        Merge = Unir; Keep apart = Separar; Take out = Retirar; Undo = Desfazer;
        Decisions = Decisões; Save decisions = Salvar decisões; They conflict = Há conflito;
        Save before you leave: this browser keeps nothing =
            Salve antes de sair: este navegador não guarda nada;
        Not surely the same = Sem certeza de serem iguais;
        Matches a member of the cluster but not its first text =
            Equivale a um membro do grupo, mas não ao seu primeiro texto;
        Each is in its own cluster = Cada um está no seu grupo;
        Conflicts with another text of the cluster = Em conflito com outro texto do grupo;
        contradict each other = contradizem-se; Changes = Mudanças; changed = alterada;
        added = incluída; dropped = removida;
        Links = Ligações; Unmatched = Sem par; Conflicts = Conflitos
    """),
)
