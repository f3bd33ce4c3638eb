"""Model-labelled triples: an anchor, a paraphrase of it, and a look-alike that contradicts it."""

import json
from statistics import fmean

import pytest

from spacy_flexsts import Index

TRIPLES = """
pt negation: O sistema não reconhece a minha digital. | A minha digital não é reconhecida pelo sistema. | O sistema reconhece a minha digital.
pt negation: O pedido não foi aprovado. | O pedido foi recusado. | O pedido foi aprovado.
pt negation: Quero um café sem açúcar. | Quero um café que não tenha açúcar. | Quero um café com açúcar.
pt negation: Ninguém atendeu o telefone. | O telefone não foi atendido. | Alguém atendeu o telefone.
pt negation: O elevador não funciona. | O elevador parou de funcionar. | O elevador funciona.
pt negation: Não é possível alterar a reserva. | É impossível alterar a reserva. | É possível alterar a reserva.
pt negation: Recebi a fatura, mas não recebi o produto. | Não recebi o produto, mas recebi a fatura. | Recebi o produto, mas não recebi a fatura.
pt negation: ainda nao recebi meu cartao | meu cartão ainda não chegou | ja recebi meu cartao
pt antonym: As vendas cresceram em outubro. | As vendas aumentaram em outubro. | As vendas diminuíram em outubro.
pt antonym: Como bloquear o cartão? | Como faço o bloqueio do cartão? | Como desbloquear o cartão?
pt antonym: A assinatura é legível. | Dá para ler a assinatura. | A assinatura é ilegível.
pt antonym: Mantenha o frasco acima de dez graus. | Conserve o frasco a mais de dez graus. | Mantenha o frasco abaixo de dez graus.
pt antonym: O réu foi absolvido. | O réu foi inocentado. | O réu foi condenado.
pt antonym: A porta ficou aberta. | Deixaram a porta aberta. | A porta ficou fechada.
pt number: O prazo é de trinta dias. | O prazo dura 30 dias. | O prazo é de treze dias.
pt number: Tome um comprimido por dia. | Tome 1 comprimido diariamente. | Tome dois comprimidos por dia.
pt number: O pedido 48213 atrasou. | O pedido 48213 está atrasado. | O pedido 48231 atrasou.
pt number: Reservei para 2 adultos e 3 crianças. | Fiz a reserva para 3 crianças e 2 adultos. | Reservei para 3 adultos e 2 crianças.
pt unit: A dose é de 5 ml. | A dose indicada é de cinco mililitros. | A dose é de 5 mg.
pt unit: A multa é de 200 euros. | A multa custa € 200. | A multa é de 200 dólares.
pt date: A entrega será na terça-feira. | Vão entregar na terça. | A entrega será na quinta-feira.
pt date: As aulas começam em fevereiro. | O início das aulas é em fevereiro. | As aulas começam em agosto.
pt time: O voo sai às 7h15. | O avião parte às sete e quinze da manhã. | O voo sai às 19h15.
pt name: A reunião será no Porto. | O encontro vai ser no Porto. | A reunião será em Braga.
pt name: Mariana assinou o contrato. | O contrato foi assinado por Mariana. | Juliana assinou o contrato.
pt role: O cachorro mordeu o carteiro. | O carteiro foi mordido pelo cachorro. | O carteiro mordeu o cachorro.
pt role: A filial comprou a matriz. | A filial adquiriu a matriz. | A filial foi comprada pela matriz.
pt role: Transferir da poupança para a conta corrente. | Fazer transferência para a conta corrente a partir da poupança. | Transferir da conta corrente para a poupança.
pt role: Pedro deve dinheiro a Carla. | Pedro está devendo dinheiro a Carla. | Carla deve dinheiro a Pedro.
pt role: O Benfica venceu o Sporting. | O Sporting foi vencido pelo Benfica. | O Sporting venceu o Benfica.
pt role: Converter PDF para Word | Transformar um PDF em Word | Converter Word para PDF
pt antonym: Válido até 10 de maio. | Vale até o dia 10 de maio. | Válido desde 10 de maio.
pt name: Falta vitamina A. | Há falta de vitamina A. | Falta vitamina E.
en role: Sales rose in 2020 and fell in 2021. | Sales fell in 2021 and rose in 2020. | Sales fell in 2020 and rose in 2021.
en role: Tom paid $5 and Ann paid $7. | Ann paid $7 and Tom paid $5. | Tom paid $7 and Ann paid $5.
en negation: The app does not save my settings. | The app fails to save my settings. | The app saves my settings.
en negation: The request was not approved. | The request was denied. | The request was approved.
en negation: I want a room without a balcony. | I want a room with no balcony. | I want a room with a balcony.
en negation: The server is not available. | The server is unavailable. | The server is available.
en negation: She never signed the lease. | She did not sign the lease. | She signed the lease.
en negation: I can't open the attachment. | I am unable to open the attachment. | I can open the attachment.
en negation: Nobody answered my email. | My email was not answered. | Somebody answered my email.
en antonym: The door was locked. | Someone had locked the door. | The door was unlocked.
en antonym: Profits went up last year. | Profits rose last year. | Profits went down last year.
en antonym: How do I add a user? | How can I create a user? | How do I remove a user?
en antonym: Turn the alarm on at night. | Switch on the alarm at night. | Turn the alarm off at night.
en antonym: The test came back positive. | The test result was positive. | The test came back negative.
en antonym: The senator voted for the bill. | The senator supported the bill. | The senator voted against the bill.
en antonym: The water is safe to drink. | It is safe to drink the water. | The water is unsafe to drink.
en number: Give 5 ml every morning. | Administer five ml each morning. | Give 50 ml every morning.
en number: The fee is 3% of the total. | The charge is three percent of the total. | The fee is 30% of the total.
en number: It was -5 degrees outside. | Outside it was minus five degrees. | It was 5 degrees outside.
en unit: The warranty lasts 2 years. | The warranty is good for 24 months. | The warranty lasts 2 months.
en date: The office is closed on Monday. | On Monday the office is shut. | The office is closed on Friday.
en time: The call starts at 9 am. | The call begins at nine in the morning. | The call starts at 9 pm.
en name: Our supplier is based in Sweden. | Our vendor is located in Sweden. | Our supplier is based in Switzerland.
en name: The World Health Organization issued a warning. | The WHO published a warning. | The World Trade Organization issued a warning.
en role: The bank sued the builder. | The builder was sued by the bank. | The builder sued the bank.
en role: The cat chased the dog. | The cat ran after the dog. | The cat was chased by the dog.
en role: Convert the file from PDF to Word. | Change the file to Word from PDF. | Convert the file from Word to PDF.
en role: Alice paid Robert. | Robert was paid by Alice. | Robert paid Alice.
en role: I need a flight to Boston. | I am looking for a flight to Boston. | I need a flight from Boston.
en role: The teacher gave the student a book. | The teacher handed a book to the student. | The student gave the teacher a book.
"""


def explained(pipelines, line):
    """A line's kind, and the explanation of its first text against each of the others."""
    label, texts = line.split(": ", 1)
    lang, kind = label.split()
    anchor, *others = map(pipelines[lang], texts.split(" | "))
    return kind, *map(anchor._.sts_explain, others)


def kinds(explanation):
    return {conflict.kind for conflict in explanation.conflicts}


@pytest.mark.parametrize("line", TRIPLES.strip().splitlines())
def test_a_contradiction_is_named_and_scores_under_a_paraphrase(bare, line):
    kind, near, far = explained(bare, line)
    assert kinds(far) & {kind, "bound", "substitution"}
    assert kinds(near) <= {"substitution", "tense"}
    assert near.score > far.score
    assert far.relation.label != "equivalent"


MINIMAL_PAIRS = """
pt direction: Enviei o documento para o gerente. | Enviei o documento pelo gerente.
pt tense: A encomenda foi enviada. | A encomenda será enviada.
pt modal: Você deve trazer o laudo. | Você pode trazer o laudo.
pt modal: Você não deve trazer o laudo. | Você não precisa trazer o laudo.
pt pronoun: Cancelei a reserva | Cancelaram a reserva
pt question: Onde assino o contrato? | Quando assino o contrato?
pt connective: Traga RG e CPF. | Traga RG ou CPF.
pt bound: Pelo menos 3 testemunhas | No máximo 3 testemunhas
pt unit: São 40 reais por dia | São 40 reais por semana
pt substitution: Sinto dor no cotovelo | Sinto dor no tornozelo
en direction: Copy the photos to the laptop | Copy the photos from the laptop
en quantifier: All seats are taken | Some seats are taken
en pronoun: Send me the keys | Send them the keys
en modal: You must not bring food | You do not have to bring food
en symbol: Use x <= y here | Use x >= y here
en number: Install Django 4.1 | Install Django 4.10
en name: Ask Daniel for the keys | Ask Daniela for the keys
"""


@pytest.mark.parametrize("line", MINIMAL_PAIRS.strip().splitlines())
def test_one_small_change_is_found_and_keeps_two_texts_apart(bare, line):
    kind, found = explained(bare, line)
    assert kind in kinds(found)
    assert found.score < 1
    assert found.relation.label != "equivalent"


def test_a_substitution_counts_in_a_long_sentence_too(bare):
    rest = (
        "hurts when I climb the stairs at the office after lunch with my two colleagues from sales"
    )
    found = bare["en"](f"My ankle {rest}")._.sts_explain(bare["en"](f"My elbow {rest}"))
    assert kinds(found) == {"substitution"}
    assert found.relation.label != "equivalent"


@pytest.mark.parametrize(
    ("lang", "a", "b"),
    [
        ("pt", "Ontem ele não veio.", "Ele não veio ontem."),
        ("pt", "Ana e Bruno chegaram.", "Bruno e Ana chegaram."),
        ("pt", "Ana casou com Bruno.", "Bruno casou com Ana."),
        ("pt", "Vamos informar o grupo.", "Vamos formar o grupo."),
        (
            "pt",
            "O IBGE publicou o censo.",
            "O Instituto Brasileiro de Geografia e Estatística publicou o censo.",
        ),
        ("pt", "Nasceu em 4 de maio de 1990.", "Nasceu em 1990."),
        ("pt", "Você vem, não é?", "Você vem?"),
        ("pt", "Bom dia, quero cancelar.", "Boa noite, quero cancelar."),
        ("en", "No, I want a refund.", "I want a refund."),
        ("en", "Bring cups, plates or forks.", "Bring forks, plates or cups."),
        ("en", "It is not only cheap but fast.", "It is cheap and fast."),
        ("en", "In the park, children play football.", "Children play football in the park."),
        ("en", "The bag weighs 2 kg.", "The bag weighs 2000 g."),
    ],
)
def test_rewordings_are_no_conflict(bare, lang, a, b):
    assert kinds(bare[lang](a)._.sts_explain(bare[lang](b))) <= {"substitution", "connective"}


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_equal_after_normalisation_scores_exactly_one(root, sts):
    lines = read(root / "tests/checks/same.jsonl")
    assert [sts(line["lang"], line["a"], line["b"]) for line in lines] == [1.0] * 30


def test_ordering_checks(root, sts):
    right = [
        sts(line["lang"], line["anchor"], line["closer"])
        > sts(line["lang"], line["anchor"], line["farther"])
        for line in read(root / "tests/checks/ordering.jsonl")
    ]
    assert sum(right) >= 58


def test_merging_checks(root, bare):
    merged = {"same": [], "differ": []}
    for line in read(root / "tests/checks/merging.jsonl"):
        found = Index(bare[line["lang"]], [line["a"], line["b"]]).duplicates()
        merged[line["want"]].append(bool(found.clusters))
    assert fmean(merged["differ"]) <= 0.03
    assert fmean(merged["same"]) >= 0.85


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("Paguei 20 euros pelo pedido", "I paid 20 euros for the order", set()),
        ("O pedido custou 20 euros", "The order cost 20 euros", set()),
        ("O pedido foi enviado", "The order will be sent", {"tense"}),
        ("Transferir dinheiro para a conta", "Transfer money from the account", {"direction"}),
    ],
)
def test_small_words_between_two_languages(make, a, b, expected):
    nlp = make("pt", config={"languages": ["pt", "en"]})
    assert kinds(nlp(a)._.sts_explain(nlp(b))) - {"role"} == expected


@pytest.mark.parametrize(
    ("a", "b", "is_same"),
    [
        ("O problema é que a peça é cara.", "o problema e que a peca e cara", True),
        ("Falta vitamina A no leite", "FALTA VITAMINA A NO LEITE", True),
        ("Ver o capítulo VII", "ver o capitulo vii", True),
        ("Veja example.com/AbC", "veja example.com/abc", False),
        ("O plano tem 100 Mb", "O PLANO TEM 100 MB", False),
    ],
)
def test_a_text_typed_in_one_case_is_the_same_unless_that_changes_a_word(bare, a, b, is_same):
    assert (bare["pt"](a)._.sts_relation(bare["pt"](b)).label == "equivalent") == is_same
