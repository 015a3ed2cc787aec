import pytest

from kith.ml.noticing import Speaker, Turn, anonymize


def anonymous(text, *turns, **known):
    return anonymize([text], *turns, **known)[0]


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("Call (555) 010-1234 about it.", "Call [phone] about it."),
        ("Call +44 20 7946 0958.", "Call [phone]."),
        ("Call,555.010.1234.", "Call,[phone]."),
        ("It's five five five, oh one oh, one two three four.", "It's [phone]."),
        ("Write to ann.lee+x@example.co.uk.", "Write to [email]."),
        ("Write to ann dot lee at example dot com.", "Write to [email]."),
        ("Deliveries to 12 Elm Street are late.", "Deliveries to [address] are late."),
        ("you never reach 221b baker st on time", "you never reach [address] on time"),
        ("Send it to 9 Old Mill Way, Apt 4, Springfield, IL 62704.", "Send it to [address]."),
        ("I live on Elm and the van never comes.", "I live on [address] and the van never comes."),
        ("Parking by my house at 12 Elm is bad.", "Parking by my house at [address] is bad."),
        ("This is Ann Lee and the car park was full.", "This is [name] and the car park was full."),
        ("my name is ann lee and the car park was full", "my name is [name] and the car park was full"),
        ("I'm José O'Neil-Ruiz, the lift is broken.", "I'm [name], the lift is broken."),
        ("I'm Émile, the lift is broken.", "I'm [name], the lift is broken."),
        ("Ann here, the lift is broken.", "[name] here, the lift is broken."),
    ],
)
def test_a_name_number_or_address_is_replaced(said, left):
    assert anonymous(said) == left


@pytest.mark.parametrize(
    "said",
    [
        "Bright Smiles quoted $1,250,000 on 2026-03-14 at 10:30.",
        "I'm unhappy that it is a 10 minute walk from the car park.",
        "I drove 3 times down the road.",
        "This is ridiculous, I paid with [card].",
    ],
)
def test_other_words_and_numbers_survive(said):
    assert anonymous(said) == said


@pytest.mark.parametrize(
    "turns",
    [
        [Turn(Speaker.CONTACT, "Hello, my name's Priya Raman.")],
        [Turn(Speaker.CONTACT, "hi this is priya raman calling about my order")],
        [Turn(Speaker.AGENT, "May I have your name?"), Turn(Speaker.CONTACT, "Sure. priya raman")],
        [Turn(Speaker.AGENT, "Who am I speaking with?"), Turn(Speaker.CONTACT, "It's Priya Raman.")],
        [Turn(Speaker.AGENT, "Good morning, Priya Raman.")],
    ],
)
def test_a_name_given_elsewhere_in_the_conversation_is_replaced(turns):
    assert anonymous("PRIYA says that Mrs Raman's order was late.", turns) == (
        "[name] says that Mrs [name]'s order was late."
    )


def test_an_address_given_elsewhere_in_the_conversation_is_replaced():
    turns = [Turn(Speaker.AGENT, "What's your address?"), Turn(Speaker.CONTACT, "14 Rue Cler, Paris.")]
    assert anonymous("Your van blocks Rue Cler.", turns) == "Your van blocks [address]."


def test_the_contacts_known_names_and_keys_are_replaced():
    cleaned = anonymous("Will Ng (wng42) will complain.", names=["Will Ng", ""], keys=["user:wng42", ""])
    assert cleaned == "[name] ([contact]) will complain."


def test_cleaning_twice_changes_nothing():
    once = anonymous("My name is Ann, I live at 12 Elm Street, call 555 010 1234.")
    assert anonymous(once) == once == "My name is [name], I live at [address], call [phone]."
