import pytest

from kith.ml.noticing import gist, repeats


@pytest.mark.parametrize(
    ("new", "noted"),
    [
        ("i have two kids", "I have two kids."),
        ("I've got 2 children.", "I have two kids."),
        ("I have a peanut allergy.", "I'm allergic to peanuts."),
        ("Like I said, I'm vegetarian.", "I am a vegetarian."),
        ("I don't have any children.", "I have no children."),
        ("I'm allergic to peanuts.", 'Asked "Do you have any allergies?": Peanuts.'),
    ],
)
def test_a_fact_said_again_is_a_repeat(new, noted):
    assert repeats(new, noted, 0.85)
    assert gist(new) == gist(noted)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("I have three kids.", "I have two kids."),
        ("I'm not allergic to nuts.", "I'm allergic to nuts."),
        ("I dont eat meat.", "I eat meat."),
        ("I'm allergic to penicillin.", "I'm allergic to peanuts."),
        ("I prefer Tuesdays.", "I prefer Thursdays."),
        ("Come at 9 am.", "Come at 9 pm."),
        ("My budget is $1.50.", "My budget is $150."),
        ("I fly from London to Paris.", "I fly from Paris to London."),
        ("I have two cats and one dog.", "I have one cat and two dogs."),
        ("I like tea, not coffee.", "I like coffee, not tea."),
        ("I'm allergic to nuts and eggs.", "I'm allergic to nuts."),
        ("I used to smoke.", "I smoke."),
        ("I had a dog.", "I have a dog."),
        ("I want a dog.", "I have a dog."),
        ("I like cats.", "I have cats."),
        ("I hate mornings.", "Mornings."),
        ("I have twenty two staff.", "I have two staff."),
        ("My blood group is A+.", "My blood group is A-."),
        ('Asked "Do you have kids?": No.', 'Asked "Do you have kids?": Yes.'),
        ('Asked "Mornings or evenings?": Mornings.', 'Asked "Mornings or evenings?": Evenings.'),
    ],
)
def test_a_changed_fact_is_never_a_repeat_however_close_the_vectors(one, other):
    assert not repeats(one, other, 1.0)
    assert not repeats(other, one, 1.0)


def test_shared_words_are_not_enough():
    assert not repeats("I train dogs.", "My dog is on the train.", 0.5)
