import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from importing.desk import Desk
from warledger.template import empty
from warledger_rules.house import Game


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path, empty)


def test_a_symbol_tells_the_terrain_and_a_colour_does_where_there_is_none(desk):
    terrains = {
        "green forest-hill": "Hills",
        "white fir-mountains": "Mountain",
        "dark-green fir-forest": "Forest",
        "grey swamp2": "Swamp",
        "light-green bushes": "Plains",
        "sand hill": "Hills",
        "dust desert": "Desert",
        "water": "Sea",
        "coast": "Coast",
        "green thorp": "Forest",
        "light-grey keep": "Hills",
        "castle": "Plains",
    }
    desk.take("\n".join(f"01{row:02} {words}" for row, words in enumerate(terrains, 1)))
    assert [hex.terrain for hex in desk.campaign.hexes.values()] == list(terrains.values())


def test_labels_and_other_words_are_kept(desk):
    desk.take('0101 soil town "=Old Mill" 30\n0102 hill size="7" name=“Tor”\n0101 shrine "Second" rotate(30)')
    assert [hex.label for hex in desk.campaign.hexes.values()] == ["=Old Mill", "Tor"]
    assert desk.column("Hexes", "Features") == {"0101": "town shrine", "0102": None}


def test_an_include_is_never_followed_and_drawing_lines_are_passed_over(desk, tmp_path):
    (tmp_path / "more.txt").write_text("0909 forest")
    said = desk.take(
        f'# mine\ngrass attributes fill="green"\n0101 grass\n0101-0203 road\ninclude {tmp_path}/more.txt'
    )
    assert list(desk.campaign.hexes) == ["0101"]
    assert "1 road, river or border line, 1 include line" in said


def test_a_map_leaves_the_owners_of_known_hexes_alone(tmp_path):
    desk = Desk(tmp_path)
    desk.take("0101 forest")
    assert (desk.campaign.hexes["0101"].terrain, desk.campaign.hexes["0101"].owner) == ("Forest", "Ashby")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0102 lava", '"lava" names no terrain'),
        ("-0102 forest", "from 0 to 999"),
        ("010201 forest", "another level"),
        ("102 forest", "not a hex"),
        ('0102 forest "Old Wood', "quotation marks"),
    ],
)
def test_a_line_in_doubt_is_named(desk, line, cause):
    message = desk.refuse(f"0101 grass\n{line}")
    assert message.startswith("source.txt, line 2: ")
    assert cause in message


def test_malaan_takes_no_map(tmp_path):
    assert "played without one" in Desk(tmp_path, game=Game.MALAAN).refuse("0101 grass")


@settings(max_examples=20)
@given(st.sets(st.tuples(st.integers(0, 120), st.integers(0, 120)), min_size=1, max_size=5))
def test_any_hexes_keep_their_columns_and_rows(tmp_path_factory, spots):
    desk = Desk(tmp_path_factory.getbasetemp(), empty)
    desk.take("\n".join(f"{column:02}.{row:02} forest" for column, row in spots))
    width = 3 if max(map(max, spots)) > 99 else 2
    assert set(desk.campaign.hexes) == {f"{column:0{width}}{row:0{width}}" for column, row in spots}
