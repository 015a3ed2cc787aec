"""The English wordings that state a relation, as patterns over a sentence's template.

A template is the sentence in lower case, with one private-use character for each entity. A pattern comes with its
readings: types, each with `<` if it runs from the second entity to the first. The first that fits their kinds counts.
"""

from functools import cache

import regex

from kith.relations.models import FAMILY, PART_OF, REPORTS_TO, WORKS_AT

MANAGES, WORKS_ON = "manages", "works_on"
KIN = (
    *("sister", "brother", "sibling", "twin", "mother", "father", "parent", "daughter", "son", "child", "wife"),
    *("husband", "spouse", "cousin", "aunt", "uncle", "niece", "nephew", "grandmother", "grandfather"),
    *("granddaughter", "grandson"),
)
FAMILIAR = {"mum": "mother", "mom": "mother", "dad": "father", "grandma": "grandmother", "grandpa": "grandfather"}
FAMILIAR |= {"married": "spouse"}
GROUPS = "team|department|squad|unit|committee|board|desk|office"
"""What a group's name ends in."""
FIRST_ENTITY = 0xE000

_RELATIVE = "|".join([*KIN, *FAMILIAR])
_JOB, _LEADS = f"{WORKS_AT} {PART_OF}", f"{MANAGES} <{REPORTS_TO}"
_POST = r"(?: as (?:an? |the )?[\w -]{1,30}| in \w+(?: \w+)?| \w+[ -]time| \w+ly| nights| with ENTITY)?"
_VERBS = {
    rf"(?:works?|BE working|HAS worked(?=.* since ))(?:{_POST}) (?:at|for)": f"{_JOB} {REPORTS_TO}",
    r"BE (?:employed|hired) (?:by|at)|BE (?:now|still) (?:with|at)|BE (?:with|at)(?= ENTITY (?:now|these days)\b)"
    r"|HAS been (?:with|at)(?= ENTITY (?:since \d{4}|for [\w ]{1,12} (?:years?|months)))"
    r"|(?:HAS )?(?:started|got|took|taken)(?: work| an?(?: new)? (?:job|role|position))(?: as an? [\w -]{1,30})? at"
    r"|(?:was|HAS been) (?:promoted to|appointed|named) (?:the )?(?:[\w-]+ ){1,4}(?:at|of)"
    r"|(?:runs?|leads?|heads?(?: up)?|manages?|BE in charge of) (?:[a-z]+ ){1,3}at": WORKS_AT,
    r"(?:HAS )?(?:joined|started at|joins(?=.* today))"
    r"(?! (?:the )?ENTITY (?:for|on (?:a|the)|at|in (?:a|the))\b)": _JOB,
    r"employs|(?:HAS )?hired": f"<{WORKS_AT}",
    r"(?:reports?|BE reporting)(?: directly| straight)? (?:in)?to|answers to|works? under": REPORTS_TO,
    r"(?:line[ -])?manages?|supervises?|oversees?|BE managing": _LEADS,
    r"leads?|runs?(?! (?:the )?ENTITY (?:on|in|at|from)\b)|heads?(?: up)?|(?:HAS )?(?:took|taken) over"
    r"|BE (?:leading|running|heading(?: up)?|in charge of|responsible for)": MANAGES,
    r"BE (?:line[ -])?(?:managed|supervised|overseen) by": f"<{MANAGES} {REPORTS_TO}",
    r"BE (?:led|run|headed) by": f"<{MANAGES}",
    r"(?:works?|BE working) (?:on|in)|BE assigned to": f"{WORKS_ON} {PART_OF}",
    r"(?:BE|sits) (?:on|in)(?= the )|(?:HAS )?(?:moved|transferred)(?: over)? to(?= the )": PART_OF,
    r"owns|(?:HAS )?(?:acquired|bought)": f"<{PART_OF} {MANAGES}",
    r"BE (?:(?:wholly )?owned by|(?:a )?part of)|(?:was|HAS been) (?:acquired|bought) by|belongs to": PART_OF,
    r"(?:BE )?(?P<noun>married)(?: to)?": FAMILY,
}
_CHIEF = r"c[efiotm]o|[se]?vp|president|director|head|chief|officer|(?:co-?)?founder|owner|chair(?:man|woman)?|employee"
_TRADE = (
    r"(?!(?:[\w-]+ )*(?:customer|visitor|applicant|member|\w+holder|investor|supplier|vendor|user|subscriber|tenant"
    r"|shopper|passenger|donor|participant|speaker|competitor|regular|sponsor|reseller|diner|volunteer|partner)\b)"
    r"(?:[\w-]+ ){0,2}(?:\w{2,}(?:er|or|ist|ant|ian|yst)|nurse|chef|clerk|intern|rep|representative|executive|architect"
    r"|associate|counsel|secretary|lead|contact|champion|mechanic)"
)
_NOUNS = {
    _RELATIVE: FAMILY,
    r"(?:line )?manager|boss|supervisor": f"{_LEADS} {WORKS_AT}",
    r"direct report": REPORTS_TO,
    r"employer": f"<{WORKS_AT}",
    r"parent(?: company)?|owner": f"<{PART_OF}",
    r"subsidiary|division|unit|branch|arm|member": PART_OF,
    r"(?:(?:team|tech|technical|project|product|program|programme|engineering) )?"
    r"(?:lead|leader|manager|owner|head)": MANAGES,
    rf"(?!account|former|ex\b)(?:\w+ ){{0,2}}(?:{_CHIEF}|counsel)(?: of [\w ]{{1,25}}?)?": _JOB,
    rf"{_TRADE}(?= (?:at|with) )": WORKS_AT,
}
"""What the first entity is to the second."""
_FRAMES = (
    r"(?:SUBJECT BE |APPOSED)(?:the )?<b>'s MODIFIER(?P<noun>NOUN)CLOSES",
    r"(?:SUBJECT (?:BE|became) |APPOSED)(?:an? |the |our )?MODIFIER(?P<noun>NOUN) (?:of|at|for|with|on) OBJECTS",
    r"OPENS(?:the )?<b>'s MODIFIER(?P<noun>NOUN)s?(?: BE|:) (?:the )?<a>(?:(?:, <a>)*,? and <a>)?CLOSES",
    r"<b>'s MODIFIER(?P<noun>NOUN)(?: <a>ALONE|(?:, | \()<a>(?=[,.)!]|$)(?!,? (?:and )?ENTITY))",
    r"(?:OPENS|(?<=(?:with|to|from|by|met) ))(?:the|our) MODIFIER(?P<noun>NOUN) (?:of|at|for) "
    r"(?:the )?<b>(?:,| BE) <a>CLOSES",
)
_OTHERS = {
    r"OPENS<a> and <b> BE (?P<noun>married|(?:sibling|cousin|twin)(?=s))s?(?! to)CLOSES": FAMILY,
    r"(?:OPENS|(?<=(?:with|w/|met|(?:spoke|talked) to|(?:call|email|mail) from|this is) ))<a> (?:(?:of|from) <b>"
    r"ALONE(?! to )|\(<b>\))": WORKS_AT,
    rf"APPOSED(?:{_TRADE}|(?:\w+ )?(?:{_CHIEF})(?: of [\w ]{{1,25}})?)(?:,| @) <b>(?=\)|,| [-–—]|\.?$)": WORKS_AT,
    rf"(?:OPENS|(?<=(?:with|to|from|by|met) ))<b> (?:{_CHIEF}) <a>ALONE": WORKS_AT,
    r"(?:SUBJECT BE |APPOSED)an? MODIFIER<b> (?:subsidiary|employee)CLOSES": _JOB,
}
_PARTS = {
    "SUBJECT": r"(?:OPENS(?:the )?<a>(?:(?:, <a>)*,? and <a>)?(?:, [^,]{1,50},| \([^)]{1,50}\))?"
    r"(?: (?:works?|is|am|has|lives?|joined|leads?|heads|runs|manages?|reports?) [^,;]{1,40}?,? and)?"
    r"|<a>,? (?:who|which))ADVERB",
    "APPOSED": r"<a>(?<!(?:ENTITY, |ENTITY and ).)(?:, | \(| [-–—] )",
    "OBJECTS": r"(?:the )?<b>(?:(?:, <b>)*,? and (?:the )?<b>)?(?: project| rollout| migration)?CLOSES",
    "OPENS": r"(?<=^\W*|[,;:(–—] ?| - |\b(?:and|but|so|that|because|since|as|while|says|said|confirmed|mentioned|now"
    rf"|turns out|fyi|btw|yes|yep|yeah|contact|colleague|friend|manager|boss|{_RELATIVE}) )",
    "CLOSES": r"(?=\s*(?:$|[.,;:!()–—|]|- )| (?:and|but|as|in|on|at|since|for|with|from|now|these|this|last|today|so"
    r"|who|which|where|because|after|too|here|btw|\w+ly|\w+[ -]time)\b)",
    "BE": r"(?:is|are|am|HAS been(?= \w+ing))ADVERB",
    "HAS": r"(?:has|have)ADVERB",
    "ADVERB": r"(?: (?:now|still|also|currently|just|recently|both|all|actually|officially|already))?",
    "MODIFIER": r"(?:(?:new|current|direct|older|younger|elder|eldest|youngest|oldest|little|big|twin|senior|late"
    r"|wholly[ -]owned) ){0,2}",
    "ALONE": r"(?!'s|-)",
    "<a>": r"(?P<a>ENTITY)",
    "<b>": r"(?P<b>ENTITY)",
    "ENTITY": r"[\ue000-\ue0ff]",
}

DOUBTED = regex.compile(
    r"(?i)\?|^\W*(?:who|what|why|how|is|are|was|does|do|did|has|can|could|would|should) "
    r"|\b(?:false|untrue|not true|incorrect\w*|wrong\w*|mistak\w+|out of date|outdated|rumou?r\w*|jok\w+|kidding"
    r"|alleged\w*|supposed\w*|apparently|reportedly|maybe|perhaps|probably|possibly|i think|i guess|unconfirmed"
    r"|hypothetic\w+|ideally|role-?play|fiction\w*|resign\w+|quit|retired|fired|laid off|died|divorc\w+|any ?more"
    r"|no longer|(?:and|but|then|has|since) left|back in \d{4}|(?:from|starting|effective|as of) next)\b"
)
"""What, anywhere in a sentence, keeps it from stating what is so."""
UNASSERTED = regex.compile(
    r"\b(?:if|unless|whether|when|once|until|suppos\w+|imagin\w+|assum\w+|doubt\w*|den[iy]\w*|pretend\w*|thought"
    r"|claim(?:s|ed)? (?:that|\p{Co})|thinks?|believe[sd]?|wish\w*|hop(?:e|es|ed|ing|efully)|sure|ensure|propos\w+"
    r"|suggest\w*|recommend\w*|plan|option|idea|confirm|verify|ask(?:s|ed)? that|example|story|scenario|n?either)\b"
    r"|(?:\b(?:not|never|nobody|no)|n't)\b[^,;]*$"
)
"""The same, before a clause."""
BYGONE = regex.compile(r"\b(?:former\w*|ex|previous\w*|future|prospective|potential|then|once|was|not|no)\b")
"""The same, within the words for a post."""
CUE = regex.compile(
    r"(?i)\b(?:work(?:s|ing|ed)?\b.{0,35}\b(?:at|for|on|in|under)\b|employ|hired|join(?:s|ed)|(?:took|taken) over"
    r"|report(?:s|ing)? (?:\w+ )?(?:in)?to|direct report|answers to|manag|supervis|overse|lead(?:s|ing|er)?\b|led by"
    r"|run(?:s|ning)?\b|head(?:s|ed|ing)|in charge|responsible|assigned|own(?:s|ed)|acquired|bought|part of|belongs"
    r"|(?:started|job|role|position|promoted|appointed|named)\b.{0,40} (?:at|of)\b|counsel|boss|member|subsidiary"
    rf"|(?:division|branch|arm|unit) of|(?:{_RELATIVE}|{_CHIEF}|{GROUPS})s?\b"
    r"|(?:is|are|am|been|became|\w+[’'][ms]) (?:[\w-]+ ){0,5}(?:at|with) "
    r"|(?-i:\p{Lu}\w+(?: of | from | \(|(?:, | \(| [-–—] )[\w -]{2,40}(?: at| with|,| @) )\p{Lu}))"
)
"""What a sentence must hold for its names to be worth looking up."""


@cache
def rules() -> list[tuple[regex.Pattern[str], str]]:
    """Each pattern with its readings. Compiling them takes a second, which a start need not wait for."""
    patterns = {f"SUBJECT (?:{verb}) OBJECTS": readings for verb, readings in _VERBS.items()} | _OTHERS
    patterns |= {frame.replace("NOUN", noun): readings for noun, readings in _NOUNS.items() for frame in _FRAMES}
    for name, part in _PARTS.items():
        patterns = {pattern.replace(name, part): readings for pattern, readings in patterns.items()}
    return [(regex.compile(pattern), readings) for pattern, readings in patterns.items()]
