"""The names that people give to columns, and which row of a table holds them."""

import re
from collections.abc import Callable, Sequence
from statistics import median
from typing import Any

from ..text.terms import unaccented
from .cells import Row, Uncomputed, as_number, as_text, is_absent, is_blank, is_counter

IsHeader = Callable[[Row, Sequence[Row]], bool]  # judges a row, given the rows below it

_TEXT = (
    "sentence|sentenca|sent|frase|text|texto|question|pergunta|questao|query|consulta|"
    "mensagem|message|descricao|description"
)
_ITEM = "ticket|issue|case|request|respon(?:se|dent)|record|pair|par|faq|chamado|caso|registro"
_ID = "id|codigo|cod|code|key|chave|n|no|nº|num|numero|number"
_ROLES = {
    "first": rf"(?:{_TEXT}|s|t|q)(?:1|a)|t|a|premise|premissa",
    "second": rf"(?:{_TEXT}|s|t|q)(?:2|b)|h|b|hypothesis|hipotese",
    "text": rf"(?:{_TEXT})s?",
    "gold": r"gold|goldscore|goldlabel|score|(?:similarity|relatedness)(?:score)?|"
    r"similaridade|semelhanca|nota|pontuacao|label|rotulo|sim|isduplicate|duplicate|duplicad[oa]|match",
    "id": rf"{_ID}|index|indice|protocolo|(?:{_ITEM})(?:{_ID})|(?:{_ID})(?:d[aeo])?(?:{_ITEM})",
    "title": r"(?:titulo|title|subject|assunto|summary|resumo)s?\d?",
    "attribute": r"status|estado|situacao|categoria|category|tipo|type|tags?|data|date|timestamp|"
    r"canal|channel|autor|author|nome|name|cliente|customer|solicitante|area|email|url|"
    r"intent|intencao|relation|relacao|entailment|prioridade|priority|"
    r"idioma|lang|language|peso|weight",
    "other": r"(?:resposta|answer|(?:openended)?response|fonte|source|target|origem|destino|"
    r"original|reference|referencia|review|avaliacao|comment|comentario|ticket|chamado|content|"
    r"conteudo|body|feedback|motivo|product|produto|duvida|utterance|note|notas|obs|observacao|"
    r"observacoes|translation|traducao|paraphrase|parafrase)s?\d?",
}
_TYPED = re.compile(
    r"(?i)[-+\d][\d.,:/ %TZ+-]*(?:[ap]m)? ?(?:(?:gmt|utc)[-+\d:]*)?|true|false|verdadeiro|falso"
)
_TOTAL = re.compile(
    r"(?i)(?:sub-?|grand )?(?:total|totais|soma|sum|m[eé]dia|average|mean|count|contagem)"
    r"(?: geral| global| (?:de|of) \w+)?:?(?: (\d[\d.,]*)(?: \w+)?)?"
)
_HEADING_WORDS = re.compile(rf"(?:{_TEXT}|resposta|answer|comentario|comment|review|motivo)s?\d?")
_PLEASANTRIES = frozenset("ola oi obrigado obrigada ok sim nao hi hello thanks yes no".split())


def plain_name(cell: Any) -> str:
    return re.sub(r"[\W_]", "", unaccented(str(cell)[:100]).lower())


def role_of(cell: Any) -> str:
    name = plain_name(cell)
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, name)), "")


def is_heading(cell: Any) -> bool:
    return bool(role_of(cell)) and str(cell)[-1] not in "?!"


def column_of(rows: Sequence[Row], i: int) -> list[Any]:
    """A column's filled cells."""
    return [row.cells[i] for row in rows if i < len(row.cells) and not is_blank(row.cells[i])]


def is_typed(cells: Sequence[Any]) -> bool:
    """Whether these are mostly numbers, dates or truth values."""
    texts = (as_text(cell).strip() for cell in cells if not is_absent(cell))
    typed = [as_number(text) is not None or bool(_TYPED.fullmatch(text)) for text in texts]
    return sum(typed) > len(typed) / 2 or (len(typed) == 2 and any(typed))


def has_phrases(cells: Sequence[Any]) -> bool:
    return any(len(as_text(cell).split(maxsplit=1)) > 1 for cell in cells)


def is_total(row: Row) -> bool:
    """Whether a row holds only a word such as "Total", and then numbers."""
    first, *rest = row.filled()
    label = _TOTAL.fullmatch(str(first).strip())
    are_numbers = (isinstance(cell, Uncomputed) or is_typed([cell]) for cell in rest)
    return bool(label and (rest or label[1])) and all(are_numbers)


def continues_header(names: Sequence[str], row: Row, below: Sequence[Row]) -> bool:
    """Whether a row under the header has no number or date, and mostly names for columns."""
    cells = {i: as_text(cell).strip() for i, cell in enumerate(row.cells) if not is_absent(cell)}
    typed = {i for i in range(len(row.cells)) if is_typed(column_of(below, i))}
    repeats = {i for i, name in enumerate(names) if cells.get(i) == name}
    labels = sum(i in typed | repeats or is_heading(cell) for i, cell in cells.items())
    is_named = labels > len(cells) / 2 or min(labels, len(typed)) > 1
    return bool(typed or repeats) and is_named and not any(is_typed([c]) for c in cells.values())


def find_start(rows: Sequence[Row], is_header: IsHeader) -> tuple[int, bool]:
    """Where a table starts among its first filled rows, past any title, and if with a header."""
    widths = [len(row.filled()) for row in rows]
    names = [list(filter(is_heading, row.filled())) for row in rows[:10]]
    for i, row in enumerate(rows[:10]):  # Names of several kinds outrank whatever stands above.
        is_named = len({*map(role_of, names[i])}) > 1 and len(names[i]) > widths[i] / 2
        is_under_data = any(is_typed(above.filled()[:1]) for above in rows[:i])
        if is_named and not is_under_data and is_header(row, rows[i + 1 :]):
            return i, True
    usual = sorted(widths)[len(rows) * 3 // 4]
    for i, row in enumerate(rows[:10]):
        # A title is narrower than the header, or is set off from known names by an empty row.
        is_after_gap = 0 < i <= 3 and row.number > rows[i - 1].number + 1
        is_set_off = is_after_gap and len(names[i]) >= min(usual, 2)
        is_top = is_set_off or max(widths[:i], default=0) < (widths[i] if names[i] else 2)
        is_wide = widths[i] >= min(usual, 2) or (usual == 2 and is_blank(row.cells[0]))
        if is_top and is_wide and is_header(row, rows[i + 1 :]):
            return i, True
    start = 0
    while widths[start] == 1 < usual and (usual > 2 or len(rows[start].cells) == 1):
        start += 1
    return start, False


def looks_like_header(row: Row, below: Sequence[Row]) -> bool:
    """Known names make a header, and so do labels that are unlike all that stands under them."""
    filled, names = row.filled(), list(filter(is_heading, row.filled()))
    if len(names) >= 2 and len(names) > len(filled) / 2:
        return True
    if as_text(filled[0]) == "0" and is_counter(filled):  # as pandas writes
        return any(has_phrases(column_of(below, i)) for i in range(len(row.cells)))
    labels = [(as_text(c).strip(), column_of(below, i)) for i, c in enumerate(row.cells)]
    labels = [(label, cells) for label, cells in labels if not is_absent(label)]
    if not labels or any(is_typed([label]) for label, _ in labels):
        return False
    over_texts = [(x, cells) for x, cells in labels if has_phrases(cells) and not is_typed(cells)]
    if over_texts and all(names_a_text(label) and _stands_out(label, c) for label, c in over_texts):
        return True
    has_sentence = any(len(x.split()) > 4 or (" " in x and x[-1] in ".?!") for x, _ in labels)
    if over_values := [label for label, cells in labels if is_typed(cells)]:
        # A form's columns are headed by its questions.
        words = [word for label in over_values for word in re.split(r"[\W_]", label[:100])]
        return not has_sentence or any(len(word) > 1 and role_of(word) for word in words)
    if has_sentence or not _PLEASANTRIES.isdisjoint(map(plain_name, filled)):
        return False
    if len(names) >= min(len(filled), 2):
        return True
    is_lone_phrase = len(filled) == 1 and has_phrases(filled)
    return bool(over_texts) and not is_lone_phrase and all(_stands_out(*e) for e in over_texts)


def names_a_text(label: str) -> bool:
    """Whether a label is such as "Student answer" or "Descrição do problema"."""
    words = re.split(r"[\W_]", label[:100])
    is_named = any(_HEADING_WORDS.fullmatch(plain_name(word)) for word in words[:2])
    return is_named and len(words) <= 8 and label[-1:] not in ".?!"


def _stands_out(label: str, cells: Sequence[Any]) -> bool:
    """Whether a label is a known name, or is far barer than nearly all of the cells under it."""
    texts, size = [as_text(cell).strip() for cell in cells], len(label.split())
    bare = [text for text in texts if text[-1] not in ".?!"]
    alike = [t for t in bare if len(t.split()) <= size and t[0].isupper() == label[0].isupper()]
    is_shorter = 2 * size <= median(len(text.split()) for text in texts)
    is_like_all = label.islower() and all(text.islower() for text in texts)  # a terse message
    is_barer = (is_shorter and not is_like_all) or len(bare) < len(texts) / 2 or names_a_text(label)
    return is_heading(label) or "_" in label or (is_barer and len(alike) <= len(texts) / 10)
