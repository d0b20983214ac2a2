"""Norwegian and English words that decide whether a full stop ends a sentence. All in lower case."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# These lead on to something, so no sentence ends with them.
LEADING = word_set("""
    mr mrs ms dr prof rev sgt capt lt mt vs e.g i.e cf approx appx aprox incl excl esp viz
    f.eks feks bl.a m.a t.d ca pga p.g.a mht m.h.t mtp ifm ifb ifbm ift iht dvs d.v.s evt inkl ekskl eks jf jfr hhv
    vha ang vedr frk hr adm f.o.m t.o.m fom pr kl nr tlf sml ref
""")

# These may end a sentence: they do before a capital.
TRAILING = word_set("""
    etc inc ltd co corp bros jr sr ave blvd rd hwy dept apt ft oz lb lbs hrs mins yr yrs sq pcs qty misc avg est
    jan feb apr jun jul aug sep sept oct okt nov dec des tues thurs
    osv mm mv ol el kr stk mill mrd mnd sek ev pkt mva dir ph.d kap tilsv forb maks temp utg red kgl st
""")

# These are ordinary words too, and abbreviations only beside a number.
NUMBERED = word_set("no vol fig pp min max sec gen ver op mar art alt")

# After an initial or "St.", a capitalised word is a name unless it is one of these.
SENTENCE_OPENERS = word_set("""
    the this that these those it its i we you he she they there my our his her their a an and but so if when what
    very not no great good also however after as at in on for all
    den det dette denne disse desse de dei der her jeg eg vi me du han hun ho man en ei et ein eit og men så hvis
    når da då nå ikke ikkje også med på til av om etter alt alle både dermed derfor selv hva
""")

MONTHS = word_set("januar februar mars april mai juni juli august september oktober november desember")

# "Hvorfor? spør hun" is one sentence.
SPEECH_VERBS = word_set(
    "sa sier seier spør spurte spurde svarte svarer ropte roper ropar tenkte skriver skriv said asked"
)

DOMAINS = word_set("com no net org io se dk de uk co edu gov exe pdf jpg")
