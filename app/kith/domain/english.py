"""The English word lists behind `kith.domain.words`."""

# "Will", "may" and "us" are left out because they are also a name, a month and a country.
_STOP_WORDS = """
    a about after again all also am an and any are as at be because been before being between both but by can could
    did do does doing during each for from had has have having he her here hers herself him himself his how i if in
    into is it its itself just me might more most my myself no nor not of on or other our ours ourselves shall she
    should so some such than that the their theirs them themselves then there these they this those through to too
    until very was we were what when where which while who whom whose why with would you your yours yourself
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())
