from kith.search.excerpts import shortened

LONG = "We walked along the harbour for most of the afternoon, and then took the slow train home through the hills."


def test_a_short_statement_that_answers_beats_a_long_one_that_does_not():
    assert shortened(f"{LONG} I am vegan.", "Am I vegan?", 110) == "I am vegan."
    assert shortened(f"{LONG}\n## Vegan", "Am I vegan?", 110) == LONG


def test_sentences_end_in_other_scripts_too():
    cat = "मेरी बिल्ली का नाम मिट्ठू है।"

    assert shortened(f"आज मौसम बहुत अच्छा है। {cat} कल बारिश होगी।", "बिल्ली", 35) == cat
