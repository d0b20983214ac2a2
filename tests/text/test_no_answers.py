import pytest

from proscons.text.no_answers import is_no_answer

NO_CONS = """None
N/A
n/a.
-
Nope!
No cons.
none so far
So far, none.
Not really.
Nothing to complain about so far!
Nothing, it just works.
There is nothing I don’t like about this kettle.
There isn't anything that I liked least.
I can't think of any.
Honestly, I haven't run into any problems with the chair.
I do not have anything bad to say
Couldn't find any
No major downsides
Ingen
Nei.
Ingenting
ikke noe spesielt
ingenting negativt
Ingen så langt!
Har ikke funnet noen ulemper ennå.
Kommer ikke på noe.
Ingenting å utsette på denne jakken.
Det er ingenting jeg ikke liker.
Vet ikke
Ikkje noko å klage på
I liked everything
No Negative
Nothing.
Not applicable
Ikke noget at udsætte på den
Intet indtil videre
Inga nackdelar än så länge
Jag kommer inte på något""".splitlines()

REAL_CONS = """No backlight
No issue tracker
No, it does not fit
None of the buttons work
Nothing works
Nothing to do after two hours
It did nothing
Hard to see anything
Not for me
Not good
Support does nothing about the problems
No complaints except the price
No real cons, but the lid rattles
Slow, no issues otherwise
I don't like the colour
Ingen fjernkontroll
Ingen av knappene virker
Ingenting fungerer
Ikke noe for meg
Ikke noe særlig god lyd
Ingen, bortsett fra prisen
No lift
Ingen parkering
Intet af det virker
Inget, förutom priset
Inga handdukar""".splitlines()


@pytest.mark.parametrize("text", NO_CONS)
def test_an_answer_that_lists_nothing(text):
    assert is_no_answer(text, "con")


@pytest.mark.parametrize("text", REAL_CONS)
def test_a_con_that_starts_like_one(text):
    assert not is_no_answer(text, "con")


def test_each_side_has_its_own():
    assert all(is_no_answer(text, "pro") for text in ("None", "No pros", "Nothing I like", "Ingenting positivt"))
    assert not any(is_no_answer(text, "pro") for text in ("No problems", "Ingen feil", "Nothing like it on the market"))
    assert not is_no_answer("Nothing good about it", "con")
