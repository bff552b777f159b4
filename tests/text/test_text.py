import pytest

from hetsim import text
from hetsim.text import words
from hetsim.text.terms import terms


def test_strings_are_split_and_lists_are_left():
    assert text.tokenize("The cafe\u0301's H2O-bar!", stop={"the"}) == ["café", "s", "h2o", "bar"]
    assert text.tokenize("हिन्दी भाषा") == ["हिन्दी", "भाषा"]
    assert text.tokenize(["New York", "The"]) == ["New York", "The"]


def test_plain_text_is_split_as_any_other():
    plain = "".join(f"{chr(code)}a{chr(code) * 2}B1" for code in range(128))
    assert [*words.split(plain), "é"] == words.split(f"{plain} é")


@pytest.mark.parametrize(
    "raw",
    [
        "9400041 Surname We study fish. ***",
        "Surname 9400041 We study fish. %%%",
        "1336478 (Surname). We study &#64257;sh.",
        "PI: Surname<br/>Proposal Number: 1228076<br/>Some University<br/><br/>We study fish.",
        "We study<br/>fish.",
    ],
)
def test_clean_leaves_the_prose(raw):
    assert text.clean(raw) == "We study fish."


def test_clean_keeps_numbers_in_prose():
    assert (
        text.clean("In 1990\nwe counted 1234567 fish\nin p < 5 lakes")
        == "In 1990 we counted 1234567 fish in p < 5 lakes"
    )


def test_lemmas():
    assert text.lemmatize(["The mice were studying 3 galaxies in H2O", ""]) == [
        ["mouse", "study", "galaxy"],
        [],
    ]
    assert text.lemmatize(["Los gatos"], "es") == [["gato"]]
    with pytest.raises(ValueError, match="klingon"):
        text.lemmatize(["x"], "klingon")


@pytest.mark.parametrize("language", ["en", "es", "de", "fr", "tr", "zh", "nb", "xx"])
def test_stop_words_are_spacys(language):
    from spacy.util import get_lang_class

    assert text.stop_words(language) == get_lang_class(language).Defaults.stop_words


@pytest.mark.parametrize(
    "written, language, expected",
    [
        ("L'eau et l'agriculture", "fr", ["eau", "agriculture"]),
        ("L’armée qu'il aime", "fr", ["armée", "aimer"]),
        ("dell'università", "it", ["università"]),
        ("O'Brien's cat won't, we'll see", "en", ["brien", "cat", "not"]),
        ("qu'il jusqu'à d'un lorsqu'elle quelqu'un", "fr", []),
        ("L'EAU, lʼeau, l´eau, puisqu’Anne", "fr", ["eau", "eau", "eau", "anne"]),
        ("nell'acqua DELL'ACQUA quell'isola D'Angelo", "it", ["acqua", "acqua", "isola", "angelo"]),
        ("D'Angelo DOESN'T", "en", ["angelo", "not"]),
        ("snake_case", "en", ["snake", "case"]),
    ],
)
def test_the_word_after_an_apostrophe_is_a_term(written, language, expected):
    assert terms([written], language) == [expected]


def test_the_options_differ_only_in_what_parts_two_words():
    written = "The KX-450B isn't Zoe\u0308's"
    assert words.split(written) == ["The", "KX", "450B", "isn", "t", "Zoë", "s"]
    assert words.split(written, contractions=True) == ["The", "KX", "450B", "isn't", "Zoë"]
    assert words.split(written, joined=True) == ["The", "KX450B", "isnt", "Zoës"]
    assert words.count(written) == 4 and words.count("自然语言处理") == 3
