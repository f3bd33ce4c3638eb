"""English."""

import re
from collections.abc import Callable

from .en_values import VALUE_RULES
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

_ARTICLES = words("a an the")
_PREPOSITIONS = words("of in on at to into onto for from by with about as than upon")
_DEMONSTRATIVES = words("this that these those there it its")
_TO_BE = words("be am is are was were been being")
_AUXILIARIES = _TO_BE | words("have has had having do does did will would shall 's")
_CONJUNCTIONS = words("and but so if which")
_DETERMINERS = _ARTICLES | words("this that my your his her our their no any some each every which")

_SUFFIXES = table("n't = not; 'm = am; 're = are; 've = have; 'll = will; 'd = would; 's = 's")
_CONTRACTED = re.compile(rf"(\w+?)({'|'.join(_SUFFIXES)})")
_SHORTENED = table("ca = can; wo = will; sha = shall; ai = is")
_NO_APOSTROPHE = words("do does did is are was were has have had could would should ca wo")


def _split_contraction(word: str) -> list[tuple[str, int]] | None:
    if word == "cannot":
        return [("can", 3), ("not", 3)]
    if word.endswith("nt") and word[:-2] in _NO_APOSTROPHE:
        return [(_SHORTENED.get(word[:-2], word[:-2]), len(word) - 2), ("not", 2)]
    match = "'" in word and _CONTRACTED.fullmatch(word)
    if not match:
        return None
    host, suffix = match.groups()
    full = _SHORTENED.get(host, host) if suffix == "n't" else host
    return [(full, len(host)), (_SUFFIXES[suffix], len(suffix))]


_NUMBER_WORDS = words("""
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fourty fifty sixty seventy eighty ninety
    thousand million billion first second third fourth fifth sixth seventh eighth ninth tenth
    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth
    twentieth thirtieth fortieth fiftieth seventieth eightieth ninetieth hundredth
    thousandth millionth billionth
""")


def _is_number(previous: str, word: str, following: str, following_class: str) -> bool:
    if word == "one":
        counts = following_class in ("NOUN", "ADJ", "unit") and following not in ("can", "may")
        return counts and previous not in _DETERMINERS
    if word == "second":
        return previous != "a" if following_class == "NOUN" else previous == "the"
    if word == "first":
        return previous in _DETERMINERS or previous in _MONTHS or following_class == "NOUN"
    return not word.endswith("s")  # hundreds, dozens


_MONTHS = months("""
    january jan, february feb, march mar, april apr, may, june jun, july jul, august aug,
    september sep sept, october oct, november nov, december dec
""")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})(?: \.(?= \d))?"
_DAY = r"(?P<day>\d\d?)º?"
_YEAR = r"(?:(?: ,)?(?: ')? (?P<year>\d{4}|(?<=' )\d\d))?"
_HOUR = r"(?P<hour>\d\d?|one|noon|midnight)"
_CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?"
_PERIOD = r"(?: ?| in the | at )(?P<period>am|pm|morning|afternoon|evening|night)"
_VERSE = (
    r"(?:genesis|exodus|leviticus|deuteronomy|psalms?|proverbs|isaiah|jeremiah|matthew|mark|luke|"
    r"john|acts|romans|corinthians|galatians|ephesians|hebrews|"
    r"revelation|verse) [1-9]\d?:\d\d(?! ?[ap]m)"
)
_PART = r"\d\d?|half|quarter"


def _tense(form: str, lemma: str, can_be_verb: Callable[[str], bool]) -> str:
    if form.endswith(("ing", "er", "est")) and form != lemma:
        return ""
    if form == lemma or form.endswith("s"):
        return "past" if form.endswith("ed") and not can_be_verb(form) else "present"
    return "past" if can_be_verb(lemma) else ""


LANGUAGE = Language(
    code="en",
    stemmer="english",
    stop_words=_ARTICLES | _PREPOSITIONS | _DEMONSTRATIVES | _AUXILIARIES | _CONJUNCTIONS,
    negations=words("not no never without nor neither none nobody nothing nowhere non"),
    pronouns=table("""
        i, me, myself = i; you, yourself = you; he, him, himself = he; she, her, herself = she;
        we, us, ourselves = we; they, them, themselves = they
    """),
    abbreviations=words("mr mrs ms dr prof st jr sr vs fig gen gov sen rep lt col sgt mt")
    | (frozenset(name for name in _MONTHS if len(name) == 3) - {"may"}),
    expansions=table("""
        e-mail = email; e-mails = emails; wi-fi = wifi; on-line = online; pls, plz = please;
        im = i am; ive = i have; gonna = going to; wanna = want to; o'clock = oclock
    """),
    split=_split_contraction,
    phrases=table("""
        please = ; good morning, good afternoon, good evening = hello;
        prior to = before; in order to = to; no longer = not;
        able to = can; unable to = not can; a lot of, lots of = many; due to = because;
        turn on, switch on = enable; turn off, switch off = disable; in favor of = favorable;
        in favour of = favorable; log in, sign in, log on = login; log out, sign out = logout;
        united states of america, usa = united states; uk = united kingdom
    """),
    name_links=words("of the"),
    numerals=Numerals(
        decimal_mark=".",
        connector="and",
        point="point",
        minus=words("minus"),
        range_openers=words("between"),
        halves=(("a", "half"), ("half", "a"), ("half", "an")),
        scales={"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6}
        | {"billion": 10**9, "trillion": 10**12},
        short_scales={"k": 10**3, "mn": 10**6, "bn": 10**9},
        percent=(("%",), ("percent",), ("per", "cent"), ("pct",)),
        ordinal_suffixes=words("st nd rd th"),
        units=units("""
            workdays = wd;
            milligram, milligrams = mg; gram, grams = g; kilo, kilos, kilogram, kilograms = kg;
            tonne, tonnes = t; millilitres, milliliters = ml; litre, litres, liter, liters = l;
            millimetres, millimeters = mm; centimetres, centimeters = cm;
            metre, metres, meter, meters = m; kilometre, kilometres, kilometer, kilometers = km;
            second, seconds = s; minute, minutes = min; hour, hours = h; day, days = d;
            week, weeks = wk; month, months = mo; year, years = yr; dollar, dollars = usd;
            mile, miles = mile; foot, feet, ft = ft; inch, inches = inch; lb, lbs = lb;
            ounce, ounces, oz = oz
        """),
        of="",
        version="version",
        range_word="to",
        numbered=words("war part chapter phase type stage class level grade volume section act"),
        words=_NUMBER_WORDS,
        is_number=_is_number,
    ),
    calendar=Calendar(
        date_order="MDY",
        months=_MONTHS,
        weekdays=words("monday tuesday wednesday thursday friday saturday sunday"),
        date_cues=words("on by until since from before after due in of"),
        ambiguous_months=words("may march mar jan sep dec"),
        dates=(
            # In March 20 people came, but on March 20 it rained.
            rf"(?!in \S+ \d\d? [a-z]{{3}})\S+ (?P<it>{_MONTH}(?: the)? {_DAY}{_YEAR})",
            rf"\S+ (?P<it>{_DAY}(?: of)? {_MONTH}{_YEAR})",
            rf"\S+ (?P<it>{_MONTH}(?: of| ,)? (?P<year>\d{{4}}))",
        ),
        times=(
            rf"\S+ (?P<it>(?P<minute>{_PART})(?: minutes)? past {_HOUR}(?:{_PERIOD})?)",
            rf"\S+ (?P<it>(?P<before>quarter) to {_HOUR}(?:{_PERIOD})?)",
            rf"at (?P<it>(?P<before>5|10|20|25)(?: minutes)? to {_HOUR}(?:{_PERIOD}|(?= \W|$)))",
            rf"(?!{_VERSE})\S+ (?P<it>{_CLOCK}(?:{_PERIOD})?)",
            rf"\S+ (?P<it>{_HOUR}(?:[ .](?P<minute>\d\d))?(?: oclock)?{_PERIOD})"
            r"(?<!\d night)(?<!\d morning)(?<!\d afternoon)(?<!\d evening)(?<!one night)"
            r"(?<!one morning)(?<!one afternoon)(?<!one evening)",
            rf"\S+ (?P<it>{_HOUR} oclock)",
            r"\S+ (?P<it>(?:12 )?(?P<hour>noon|midday|midnight))",
        ),
        time_cues=words("past oclock at"),
        clock_words={"one": 1, "half": 30, "quarter": 15, "noon": 12, "midday": 12, "midnight": 0},
        periods={"am": "am", "morning": "am", "pm": "pm", "afternoon": "pm", "evening": "pm"}
        | {"night": "night"},
    ),
    cues=Cues(
        implicit_negations=words("""
            fail refuse deny reject decline prevent stop avoid lack miss missing forbid ban
            impossible absent absence free empty forget hardly barely rarely error trouble problem
        """),
        false_negations=words("only just doubt matter wonder"),
        negative_prefixes=("un", "in", "im", "il", "ir", "dis", "de", "non", "anti"),
        opposed_prefixes=(("hyper", "hypo"), ("micro", "macro"), ("over", "under")),
        conjunctions=words("and or"),
        clause_breaks=words(", ; : . ! ? ( ) and or but so because although while when"),
        sources=words("from"),
        targets=words("to into onto"),
        agents=words("by"),
        prepositions=_PREPOSITIONS,
        articles=_ARTICLES,
        singulars=words("a an"),
        passive_auxiliaries=_TO_BE,
        participle=r"(?:ed|en|wn|[ai]id|[eo]ld|ught|[lnp]t|ung|uck|ound|ade|one|ost|[hb]it|[cp]ut"
        r"|[hg]ot|won|hurt)$",
        symmetric=words("meet marry equal match resemble face versus vs date join say"),
        opposed_stop_words={"off": "on", "against": "for", "out": "in"},
        question_openers=words(
            "am is are was were do does did can could may will would should has have"
        ),
        fillers=words("a an the do does that which so"),
        small_words=small_words(
            preposition="""to into onto; from; by; for; with; in; on upon; at; of 's; about; than;
                as""",
            modal="must; should; can could; may might; need needs",
            question="who whom; what which; when; where; why; how; whose",
            quantifier="""all every each everyone everybody everything; some several; many;
                much; few; most; any; both; only; always; sometimes; often; usually; rarely;
                except; almost nearly""",
            connective="and; or; but; if; because; unless; before; after; during; until; since",
            pronoun="""i me myself; my mine; you yourself; your yours; he him himself; his;
                she her herself hers; we us ourselves; our ours; they them themselves;
                their theirs""",
        ),
        in_english={},
        alike_prepositions=(
            words("to for"),
            words("from of"),
            words("by with"),
            words("to with"),
            words("to of"),
        ),
        directions=words("to from by"),
        tense_words=forms(
            past="was were did had been",
            present="am is are do does",
            future="will shall",
            conditional="would",
        ),
        condition=(
            r"\b(?<!even )(?<!as )(if|unless|except|only when|provided that|as long as)\b"
            r"|\b(for|on) \w+ (over|above) [$£€\d]"
        ),
        persons=(),
        tense_of=_tense,
        synonyms="""
            lift elevator; flat apartment; lorry truck; petrol gasoline; mobile cellphone phone
            holiday vacation; rubbish garbage trash; postcode zip; film movie; shop store
            parcel package; bill invoice; fee charge; price cost; app application
            change modify edit update alter; fix repair; need require; get obtain receive
            company firm business; keep store; not no never without non nothing none nobody
        """,
        opposites="""
            before earlier prior | after later; above over | below under beneath
            inside indoor indoors internal | outside outdoor outdoors external; early | late
            more | less fewer; most | least; maximum max | minimum min; better | worse
            best | worst; favorable favourable | against unfavorable; always | never rarely
            many | few; all everything everyone | none nothing nobody; near close | far distant
            left | right; north | south; east | west; front | back behind rear; up | down
            top upper | bottom lower; yesterday | tomorrow; today | yesterday tomorrow
            until | since; > | <; day morning | night; 1º first | last
            rise rose increase grow climb raise gain soar | fall drop decrease decline reduce lower
            accept approve grant | reject refuse deny decline veto; confirm admit | deny
            allow permit authorize | forbid prohibit ban block prevent
            enable activate | disable deactivate; login | logout; upload | download
            open | close closed shut; start begin resume | stop end finish pause
            add include insert | remove delete exclude; create build | delete destroy
            hire employ recruit | fire dismiss sack; renew confirm keep book | cancel terminate
            buy purchase | sell; buyer | seller; lend | borrow; send | receive; give | take
            deposit | withdraw withdrawal; credit | debit; profit gain | loss; income | expense
            win | lose; victory | defeat; find | lose; remember | forget; pass succeed | fail
            enter arrive | exit leave depart; arrival | departure; import | export
            improve | worsen; upgrade | downgrade; convict | acquit; guilty | innocent
            arrest capture | release; live survive | die; alive | dead; attack | defend
            love like enjoy | hate dislike; agree support | disagree oppose; push | pull
            fill | empty drain; full | empty; sit | stand; show reveal | hide conceal
            success | failure; heat warm | cool chill; tighten | loosen; expand | shrink
            good great excellent | bad poor terrible; correct right | wrong incorrect
            true | false; positive | negative; present | absent; big large huge | small little tiny
            high tall | low; long tall | short; wide | narrow; fast quick | slow; quickly | slowly
            easy simple | hard difficult; expensive costly | cheap; new young | old; rich | poor
            hot warm | cold; dry | wet; clean | dirty; light bright | dark; strong | weak
            heavy | light; happy glad | sad; safe | dangerous; loud noisy | quiet; public | private
            mandatory required compulsory | optional; permanent | temporary; benign | malignant
            hourly | daily | weekly | fortnightly | monthly | quarterly | annual annually yearly
            healthy | sick ill; majority | minority; online | offline; asleep | awake
        """,
    ),
    courtesies=Courtesies(
        openings="""hello, hi, hey, hiya, good morning, good afternoon, good evening, kindly,
            hi there, hello there, hey there, hi all, hello all, hi everyone, hello everyone,
            hi team, hello team, hi guys, hey guys, dear team, dear all, dear sir,
            dear sir or madam""",
        closings="""thanks, thank you, thx, many thanks, thanks a lot, thanks so much, thanks again,
            thank you so much, thank you very much, thanks in advance, thank you in advance, cheers,
            kind regards, best regards, 🙏, 😊, 🙂""",
        asides="""how are you, hope you are well, i hope you are well, excuse me, sorry, please,
            sorry to bother you, regards, sincerely, best wishes, much appreciated,
            thanks for your help, thank you for your help, thank you for your time, bye, goodbye""",
    ),
    value_rules=VALUE_RULES,
    levels=(
        "different topics",
        "the same topic, but unrelated",
        "some details in common",
        "differ only in details",
        "the same meaning",
    ),
    labels={},
)
