"""The words that `minimal_pairs` exchanges. They were written for this project, by a model."""

from typing import NamedTuple

Groups = list[list[str]]


class Phrasebook(NamedTuple):
    joiner: str
    contrasts: Groups  # the members of a group mean different things
    tenses: Groups
    modals: Groups
    denials: Groups
    rewordings: Groups  # the members of a group mean the same
    values: Groups  # the same, with {} for a digit
    frames: list[str]  # courtesy around a message


def _groups(text: str) -> Groups:
    """Groups end at a semicolon, and their members at a comma. A dash stands for no word."""
    groups = (group.split(",") for group in text.split(";") if group.strip())
    return [[" ".join(member.split()).strip("-") for member in group] for group in groups]


PHRASEBOOKS = {
    "en": Phrasebook(
        joiner="and",
        contrasts=_groups("""
            to, from; by, to; with, without; for, against; before, after, during; and, or;
            must, can, might, should; will, might; where, when, why, how, who; how much, how long,
            how many, how often; all, some, most, few, no; always, sometimes, never, often;
            my, your, his, her, their; he, she, they; me, him, them; more, less; up, down; on, off;
            in, out; only, also; until, since; can, cannot; is, is almost; did, failed to, tried to;
            want to, refuse to, forgot to; including, except; this, another, every; yes, no
        """),
        tenses=_groups("""
            is, was, will be; are, were, will be; am, was, will be; has been, will be; do, did,
            will;
            does, did, will; have, had, will have; can, was able to
        """),
        modals=_groups("""
            must, may; must, can; shall, may; will, may; must not, need not;
            must not, do not have to;
            cannot, need not; can't, doesn't have to; has to, is allowed to; should, might
        """),
        denials=_groups("""
            is, is not; are, are not; was, was not; can, can not; will, will not; i, i never; do, do
            not
        """),
        rewordings=_groups("""
            the, a; the, my, -; a, -; this, the; i want to, i would like to, i need to, i'd like to;
            how do i, how can i, how to; can you, could you, please; must, have to; will, am going
            to;
            do not, don't; i am, i'm; it is, it's; what is, what's, tell me; every, each; that, -;
            help me, help me to; is there, do you have; just, -; really, -; very, really; can i, may
            i;
            how much is, what is the price of; i need, i want; about, regarding; need to, must
        """),
        values=_groups("""
            for {0} days; for {0} weeks; at least {0} times, {0} or more times; at most {0} times,
            up to {0} times;
            for ${0}, for {0} dollars; for {0} euros, for €{0}; {0} days ago; in {0} days; at {0}
            pm, at {0}:00 pm;
            at {0} am, at {0}:00 am; on May {0}, on {0} May; by {0}%, by {0} percent; {0} times a
            day, {0} times per day;
            {0} times a year, {0} times per year; for order AB-120{0}, for order AB120{0}, for order
            AB 120{0};
            in version 2.{0}, in v2.{0}; from {0} to 12 hours, between {0} and 12 hours, {0}-12
            hours
        """),
        frames=[
            "Hi, {}",
            "{} Thanks!",
            "Hello, please {}",
            "Good morning! {} Thank you.",
            "ok {}",
            "so {}",
        ],
    ),
    "pt": Phrasebook(
        joiner="e",
        contrasts=_groups("""
            para o, do, pelo; para a, da, pela; com, sem; para, de; antes, depois; e, ou; pode,
            deve;
            posso, devo; onde, quando, como, quem, por que; quanto, quando; todos, alguns, poucos;
            sempre, nunca, às vezes; meu, seu, nosso; minha, sua, nossa; ele, ela, você; eu, ele;
            mais, menos; muito, pouco; só, também; até, desde; já, ainda não; é, é quase; este,
            outro;
            quero, esqueci de, deixei de, tentei; sim, não; dentro, fora; inclusive, exceto
        """),
        tenses=_groups("""
            é, era, será; foi, será; são, eram, serão; foram, serão; está, estava, estará;
            estou, estava, estarei; tem, tinha, terá; tenho, tive, terei; fez, fará, faz; vai, foi;
            quero, quis; há, houve, haverá; gosto, gostava; sabe, sabia; disse, dirá
        """),
        modals=_groups("""
            deve, pode; devem, podem; deverá, poderá; deverão, poderão; precisa, pode;
            não pode, não precisa; não deve, não precisa; não podem, não precisam; vai, pode
        """),
        denials=_groups("""
            é, não é; está, não está; tem, não tem; eu, eu não; você, você não; ele, ele nunca; foi,
            não foi
        """),
        rewordings=_groups("""
            o, -; a, -; um, o; uma, a; o meu, meu, o; a minha, minha, a; eu, -; você, vc; para, pra;
            quero, gostaria de, queria; preciso, preciso de, necessito; este, esse, o; esta, essa,
            a;
            qual é, qual; está, tá; me diga, me fala, diga; tem que, deve, precisa; será, vai ser;
            como, como é que; o que, o que é que; muito, bem; pode, poderia; há, tem, existe; nós, a
            gente;
            quanto custa, qual é o preço de; onde fica, onde é; farei, vou fazer; terá, vai ter
        """),
        values=_groups("""
            por {0} dias; por {0} semanas; pelo menos {0} vezes, no mínimo {0} vezes, {0} ou mais
            vezes;
            no máximo {0} vezes; por R$ {0}, por {0} reais; por {0} euros, por €{0}; há {0} dias,
            {0} dias atrás;
            daqui a {0} dias; às {0} da manhã, às 0{0}:00; em {0} de maio, no dia {0} de maio; em
            {0}%, em {0} por cento;
            {0} vezes por dia, {0} vezes ao dia; {0} vezes por ano, {0} vezes ao ano; na versão
            2.{0}, na v2.{0};
            do pedido AB-120{0}, do pedido AB120{0}, do pedido AB 120{0}; de {0} a 12 horas, entre
            {0} e 12 horas
        """),
        frames=[
            "Olá, {}",
            "{} Obrigado!",
            "Bom dia, por favor {}",
            "Boa tarde! {} Obrigada.",
            "então {}",
        ],
    ),
}
