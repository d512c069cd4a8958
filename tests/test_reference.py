from scripts.reference import PAGE, reference_page


def test_the_manual_has_the_current_commands_and_routes():
    assert PAGE.read_text("utf-8") == reference_page(), "Run: python -m scripts.reference"
