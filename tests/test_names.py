import pytest

from senseshift.senses.names import labels


@pytest.mark.parametrize(
    ("substitutes", "expected"),
    [
        (["coin bill bond", "notice remember know"], ["coin, bill", "notice, remember"]),
        (["letter notice report", "notice remember know"], ["letter, notice", "notice, remember"]),
        (
            ["need desire lack wish", "need desire like wish", "need desire love fear like"],
            ["need, lack", "need, like", "need, love"],
        ),
        (["sea shore river", "shore sea beach"], ["sea, river", "shore, beach"]),
        (["need desire wish lack", "need desire wish hope"], ["need, lack", "need, hope"]),
        (
            ["need desire lack use", "need desire like", "lack need want"],
            ["need, use", "need, like", "lack, need"],
        ),
        (["need desire wish", "need desire wish"], ["need, desire", "need, desire, wish"]),
    ],
)
def test_a_label_says_what_tells_its_sense_from_the_others(substitutes, expected):
    assert labels([words.split() for words in substitutes], [[]] * len(substitutes)) == expected


def test_senses_without_substitutes_are_labelled_by_their_collocates_or_number():
    assert labels([[], [], []], [["river", "mud", "reed"], ["loan"], []]) == [
        "near river, mud",
        "near loan",
        "sense 2",
    ]
