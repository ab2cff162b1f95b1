from sds.cli.tables import print_table


def test_columns_line_up_round_wide_letters(capsys):
    print_table(["Unit", "Heat"], [["\u72fc\u72fc Wolf", "3"], ["[b]Ox", "12"]], numbers=True)
    header, _, *rows = capsys.readouterr().out.splitlines()
    assert [header, *rows] == ["Unit        Heat", "\u72fc\u72fc Wolf      3", "[b]Ox         12"]


def test_a_table_that_is_too_wide_is_folded_and_loses_nothing(capsys):
    print_table(["Unit", "Note"], [["Ox", "z" * 450]])
    printed = capsys.readouterr().out
    assert (printed.count("z"), max(map(len, printed.splitlines()))) == (450, 200)
