"""The English word lists behind `kith.core.text.words`."""

# "Will", "may" and "us" are left out because they are also a name, a month and a country.
_STOP_WORDS = """
    a about after again all also am an and any are as at be because been before being between both but by can could
    did do does doing during each for from had has have having he her here hers herself him himself his how i if in
    into is it its itself just me might more most my myself no nor not of on or other our ours ourselves shall she
    should so some such than that the their theirs them themselves then there these they this those through to too
    until very was we were what when where which while who whom whose why with would you your yours yourself
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905

_TIMES = """
    yesterday today tonight tomorrow ago last next since recently minute hour day daily week weekly weekend month
    monthly quarter year annual noon midnight pm utc q1 q2 q3 q4
"""
TIME_WORDS = " ".join([_TIMES, *WEEKDAYS, *MONTHS, *map(str, range(1950, 2100))])
"""Words that place an event in time."""

SPOKEN_WORDS = ("i", "me", "my", "you", "your")
"""Words that people use in conversation, and seldom in records."""

# The stemmer only takes endings off, so it cannot see that "bought" answers "what did she buy?". Forms that are as
# often another word (left, saw, rose) are not listed.
_IRREGULAR = """
    become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought catch:caught
    child:children choose:chose,chosen come:came draw:drew,drawn drink:drank drive:drove,driven eat:ate,eaten
    fall:fell,fallen feel:felt fight:fought find:found fly:flew,flown forget:forgot,forgotten freeze:froze,frozen
    get:got,gotten give:gave,given go:went,gone,goes grow:grew,grown hear:heard hold:held keep:kept know:knew,known
    lead:led lend:lent lose:lost make:made man:men mean:meant meet:met pay:paid ride:rode,ridden run:ran say:said
    see:seen seek:sought sell:sold send:sent show:shown sing:sang,sung sleep:slept speak:spoke,spoken spend:spent
    steal:stole,stolen swim:swam take:took,taken teach:taught tell:told think:thought throw:threw,thrown
    understand:understood wear:wore,worn win:won withdraw:withdrew,withdrawn woman:women write:wrote,written
"""
BASE_FORMS = {form: base for base, forms in (row.split(":") for row in _IRREGULAR.split()) for form in forms.split(",")}
