"""Lists of entrants, as people really have them."""

import datetime
import io
import zipfile
from types import SimpleNamespace

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from spoof_table.sheets.columns import WhichColumnError
from spoof_table.sheets.entrants import read_entrants
from spoof_table.sheets.reading import Sheet, read_sheet

NAMES = ["Ann Lee", "Zoë O'Neil", "Bob Ray"]
NOT_PLAYERS = [
    "Sorry, can't make it",
    "Sam can’t come",
    "Sam (dropped out)",
    "Sam - maybe",
    "Sam & Kim",
    "Sam Fox and Kim Wu",
    "Bring a fiver on the night",
    "12 players so far",
    "TBC",
]
TOTALS = ["Total paid", "GRAND TOTAL", "Subtotal:", "Sum", "Average fee"]
REGRETS = [
    ("Can you attend?", '"Yes, I\'ll be there"', '"Sorry, can\'t make it"'),
    ("Are you in?", "Yes", "Washing my hair"),
    ("RSVP", "Count me in", "Not this time"),
    ("Comments", "See you there", "Won't be there after all"),
    ("Status", "Valid", "Ticket refunded"),
    ("Coming?", "Y", "N"),
]


def entrants_on(sheet, columns=()):
    """As the command line takes them."""
    listed, _ = read_entrants(sheet, columns)
    notes = [*sheet.notes, *(str(line) for line in listed if line.remark)]
    return SimpleNamespace(names=[line.name for line in listed if line.ticked], notes=notes)


def read(lines, *columns):
    return entrants_on(Sheet(lines.replace("|", "\n")), columns)


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_ending(encoding, ending):
    saved = ending.join(["Name", *NAMES]).encode(encoding)
    assert entrants_on(read_sheet(saved)).names == NAMES


@pytest.mark.parametrize(
    "lines",
    [
        "Ann Lee|Zoë O'Neil|Bob Ray",
        "|  Ann   Lee ||Zoë O'Neil|Bob\xa0Ray||",
        "Ann Lee, Zoë O'Neil, Bob Ray",
        "```|Ann Lee|Zoë O'Neil|Bob Ray|```",
        "NAME|Ann Lee|Zoë O'Neil|Bob Ray",
        "Attendee|Ann Lee|Zoë O'Neil|Bob Ray",
        "No,Name|1,Ann Lee|2,Zoë O'Neil|3,Bob Ray|4,|5,",
        "Player,Name|1,Ann Lee|2,Zoë O'Neil|3,Bob Ray",
        "Ann Lee,yes|Zoë O'Neil,y|Bob Ray,Paid",
        "Ann Lee,£5|Zoë O'Neil,|Bob Ray,12/03/2026 8:01 pm",
        "1\tAnn Lee\t07700 900001|2\tZoë O'Neil\tz@example.org|3\tBob Ray\t",
        # Forms.
        "Timestamp,What is your name?,Paid|1,Ann Lee,yes|2,Zoë O'Neil,no|3,Bob Ray,no",
        "When,Name (first & last) *,Pub|1,Ann Lee,Crown|2,Zoë O'Neil,Ship|3,Bob Ray,Ship",
        "Name of your pub,Name of entrant|Crown,Ann Lee|Ship,Zoë O'Neil|Ship,Bob Ray",
        "Email,Who is playing?|a@b.c,Ann Lee|z@b.c,Zoë O'Neil|b@b.c,Bob Ray",
        "Id,Name,Your full name|1,,Ann Lee|2,,Zoë O'Neil|3,,Bob Ray",
        'Timestamp,Surname,First name,Email|1,Lee,Ann,a@b|2,"O\'Neil",Zoë,|3,Ray,Bob,"x, y"',
        "Name;Surname|Ann;Lee|Zoë;O'Neil|Bob;Ray",
        "Full name,Surname|Ann Lee,Lee|Zoë O'Neil,O'Neil|Bob Ray,Ray",
        "Name,First name|Ann Lee,Ann|Zoë O'Neil,Zoë|Bob Ray,Bob",
        "Name of your local,Who are you?|Crown,Ann Lee|Ship,Zoë O'Neil|Bell,Bob Ray",
        "Name your local,Player|Crown,Ann Lee|Ship,Zoë O'Neil|Bell,Bob Ray",
        "Your dog's name,Your name|Rex,Ann Lee|Tess,Zoë O'Neil|Pip,Bob Ray",
        "Preferred name,Town|Ann Lee,Ely|Zoë O'Neil,Ayr|Bob Ray,Rye",
        "Contact name,Town|Ann Lee,Ely|Zoë O'Neil,Ely|Bob Ray,Rye",
        "Name,Did you play last year?|Ann Lee,Yes|Zoë O'Neil,No|Bob Ray,No",
        "Name,Comments|Ann Lee,Can't wait|Zoë O'Neil,Invited by Ann|Bob Ray,Sorry I paid late",
        # Other languages.
        "Teilnehmer|Ann Lee|Zoë O'Neil|Bob Ray",
        "Enw|Ann Lee|Zoë O'Neil|Bob Ray",
        "Name;Vorname|Lee;Ann|O'Neil;Zoë|Ray;Bob",
        "Nom,Prénom|Lee,Ann|O'Neil,Zoë|Ray,Bob",
        "Nombre,Apellidos|Ann,Lee|Zoë,O'Neil|Bob,Ray",
        "Bar,Imię i nazwisko|Crown,Ann Lee|Ship,Zoë O'Neil|Ship,Bob Ray",
        # Ticket sellers.
        "Buyer name,Ticket holder|Ann Lee,Ann Lee|Ann Lee,Zoë O'Neil|Ann Lee,Bob Ray",
        "Buyer first name,Buyer last name,Attendee first name,Attendee last name,Ticket name"
        "|Ann,Lee,Ann,Lee,Entry|Ann,Lee,Zoë,O'Neil,Entry|Ann,Lee,Bob,Ray,Entry",
        "Order name,Guest full name,Guest first name,Guest surname"
        "|Ann Lee,Ann Lee,Ann,Lee|Ann Lee,Zoë O'Neil,Zoë,O'Neil|Ann Lee,Bob Ray,Bob,Ray",
        # Chats.
        "1. Ann Lee|2. Zoë O'Neil|3. Bob Ray|4.|5.",
        "1.\u2060 \u2060Ann Lee|2.\u2060 \u2060Zoë O'Neil|3.\u2060 \u2060Bob Ray\u200e",
        "1.Ann Lee ✅|2 - Zoë O'Neil|3) Bob Ray - paid",
        "1 Ann Lee|2 Zoë O'Neil|3 Bob Ray",
        "1\ufe0f\u20e3 Ann Lee|• Zoë O'Neil|- Bob Ray",
        "[12/03/2026, 19:04:11] Sam: 1. Ann Lee|2. Zoë O'Neil|3. Bob Ray",
        "🍺 Ann Lee|🎲Zoë O'Neil|👍🏽 Bob Ray",
        "1. Ann Lee 🍺🍺|2. *Zoë O'Neil*|(3) @Bob Ray",
        "*Ann Lee*|*Zoë O'Neil*|_Bob Ray_",
        "19:04 Ann Lee|19:05 Zoë O'Neil|19:06 Bob Ray",
        "-Ann Lee|-Zoë O'Neil|- [x] Bob Ray",
        "[19:04] Ann Lee|19:05 - Zoë O'Neil|Bob Ray 7:06 PM",
        "Ann Lee - paid £5|Zoë O'Neil £5|Bob Ray",
        "Ann Lee - yes|Zoë O'Neil - £5|Bob Ray - yes",
        "Ann Lee (paid)|Zoë O'Neil 07700 900123|Bob Ray bob@example.org",
    ],
)
def test_a_list_reads_like_a_clean_one(lines):
    entrants = read(lines)
    assert (entrants.names, entrants.notes) == (NAMES, [])


@pytest.mark.parametrize(
    ("lines", "left_out"),
    [
        ("Spoof championship 2026||1. Ann Lee|2. Zoë O'Neil|3) Bob Ray", "line 1, 'Spoof champ"),
        (
            "Spoof Queen Sue|Ann Lee|Zoë O'Neil|Bob Ray",
            "'Spoof Queen Sue', which looks like a title",
        ),
        ("Right, Friday it is|1. Ann Lee|2. Zoë O'Neil|3. Bob Ray", "Friday it is"),
        ("1. Ann Lee|2. Zoë O'Neil|3. Bob Ray|Add yourselves!", "line 4"),
        ("Ann Lee|Zoë O'Neil|Bob Ray|Total: 3", "Total: 3"),
        ("sep=;|Club night;;|;;|No;Name;Paid|1;Ann Lee;yes|2;Zoë O'Neil;1,50|3;Bob Ray;", "Club"),
        ("Name,Pub|Ann Lee,Crown|,Ship|Zoë O'Neil,Ship|Bob Ray,", "line 3, 'Ship', which has no"),
        ("Drinker,Stake|Ann Lee,5|Zoë O'Neil,5|Bob Ray,2", "'Drinker', which looks like a heading"),
        ("No Name Nick|Ann Lee|Zoë O'Neil|Bob Ray", "'No Name Nick', which looks like a heading"),
        (
            "The Crown Open|Guest list|Ann Lee|Zoë O'Neil|Bob Ray",
            "'Guest list', which looks like a title",
        ),
        ("Event name,The Open|Name,Pub|Ann Lee,Crown|Zoë O'Neil,Ship|Bob Ray,Ship", "Event name"),
        ("Id,Your name|,Open-Ended Response|1,Ann Lee|2,Zoë O'Neil|3,Bob Ray", "Open-Ended"),
        (
            "1. Ann Lee|2. Zoë O'Neil|3. Bob Ray|Reserves:|1. Sam",
            "Sam', which is under 'Reserves:'",
        ),
        ("1. Ann Lee|2. ~Sam Fox~|3. Zoë O'Neil|4. Bob Ray", "Sam Fox"),
        ("1. Ann Lee|2. Zoë O'Neil|3. Bob Ray|Add your name", "line 4"),
        *((f"Ann Lee|Zoë O'Neil|{talk}|Bob Ray", "line 3") for talk in NOT_PLAYERS),
        *((f"Name,Fee|Ann Lee,5|Zoë O'Neil,5|Bob Ray,5|{sum_},15", "line 5") for sum_ in TOTALS),
        *(
            (
                f"Name,{asked}|Ann Lee,{yes}|Sam,{no}|Zoë O'Neil,{yes}|Bob Ray,",
                "'Sam', which says",
            )
            for asked, yes, no in REGRETS
        ),
        ("Name|Ann Lee|Sam Fox, Kim Wu|Zoë O'Neil|Bob Ray", "may be two players"),
        ('No,Name|1,Ann Lee|2,"Sam\nKim"|3,Zoë O\'Neil|4,Bob Ray', "may be two players"),
        ("Ann Lee,yes|Sam,no|Zoë O'Neil,yes|Bob Ray,yes", "'Sam', which says 'no'"),
        ("Ann Lee, Sam (cancelled), Zoë O'Neil, Bob Ray", "Sam"),
        ("Ann Lee|~Bob Ray~|Zoë O'Neil|Bob Ray", "line 2, 'Bob Ray', which is struck out"),
        ("Member|Ann Lee|Zoë O'Neil|Bob Ray", "'Member', which looks like a heading"),
    ],
)
def test_it_says_what_it_has_left_out(lines, left_out):
    entrants = read(lines)
    assert entrants.names == NAMES
    assert [note for note in entrants.notes if note.startswith("left out") and left_out in note]


@pytest.mark.parametrize(
    ("lines", "columns"),
    [
        ("Member,Pub|Ann Lee,Crown|Zoë O'Neil,Ship|Bob Ray,Ship", ["member"]),
        ("Member,Pub|Ann Lee,Crown|Zoë O'Neil,Ship|Bob Ray,Ship", ["1"]),
        ("Drinker,Local|Ann Lee,Crown|Zoë O'Neil,Ship|Bob Ray,Ship", ["Drinker"]),
        ("Drinker,Name of your local|Ann Lee,Crown|Zoë O'Neil,Ship|Bob Ray,Bell", ["1"]),
        ("Drinker,Local's name|Ann Lee,Crown|Zoë O'Neil,Ship|Bob Ray,Bell", ["1"]),
        ("Ann Lee - Crown|Zoë O'Neil - Ship|Bob Ray - Ship", ["1"]),
        ("Lee,Ann|O'Neil,Zoë|Ray,Bob", ["2", "1"]),
        ("Name,Player name|Sam Fox,Ann Lee|Sam Fox,Zoë O'Neil|Sam Fox,Bob Ray", ["Player name"]),
        ("Order,Buyer name|1,Ann Lee|2,Zoë O'Neil|3,Bob Ray", ["2"]),
        ("[1/3/26, 9:04] Ann Lee: me|[1/3/26, 9:05] Zoë O'Neil: in|[1/3/26, 9:06] Bob Ray: +", "1"),
    ],
)
def test_where_it_is_not_plain_the_columns_are_shown_and_can_be_picked(lines, columns):
    with pytest.raises(WhichColumnError, match=r"columns are 1 '.*; 2 '"):
        read(lines)
    assert read(lines, *columns).names == NAMES


def test_headings_that_it_does_not_know_are_pointed_out():
    lines = "Drinker,Local|Ann Lee,Crown|Zoë O'Neil,Ship|Bob Ray,Ship"
    assert "'Drinker', is entered; if it is a heading" in read(lines, "1").notes[0]


def test_a_row_that_adds_up_the_others_is_a_total_in_any_language():
    entrants = read("Name;Fee|Ann;2,50|Bob;2,5|Cat;£5|Dan;5|Eve;|Yhteensä;15,00")
    assert entrants.names == ["Ann", "Bob", "Cat", "Dan", "Eve"]


def test_rows_that_a_workbook_hides_or_strikes_out_are_unticked_and_keep_their_names():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name in ("Name", "Ann", "Hid", "Bob", "Struck", "Cat", "Half"):
        book.active.append([name, "Fee" if name == "Name" else 5])
    book.active.row_dimensions[3].hidden = True
    book.active["A5"].font = book.active["B6"].font = Font(strike=True)
    book.active["A7"] = CellRichText(TextBlock(InlineFont(strike=True), "Half"), " Gone")
    book.save(saved)
    listed, _ = read_entrants(read_sheet(saved.getvalue()))
    assert [entry.name for entry in listed if entry.ticked] == ["Ann", "Bob", "Cat"]
    assert [entry.name for entry in listed if not entry.ticked] == ["Hid", "Struck", "Half Gone"]


@pytest.mark.parametrize(
    ("lines", "columns", "why"),
    [
        ("Name,Pub|Ann,Crown|Bob,Ship", ["Nmae"], "did you mean 'Name'"),
        ("Name,Pub|Ann,Crown|Bob,Ship", ["3"], "nothing in column '3'"),
        ("x|" * 5001, [], "5000 lines"),
        ("x," * 401, [], "400 columns"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_list_that_cannot_be_used_says_why(lines, columns, why):
    with pytest.raises(ValueError, match=why):
        read(lines, *columns)


@pytest.mark.parametrize(
    ("lines", "doubt"),
    [
        ("Name|Ann, Lee|Cat|Dan", "'Ann Lee', is entered as one name"),
        ("Ann|Bob|| ANN", "line 4, 'ANN', is also on line 1"),
        ("Pat O'Shea|Bob|Pat O’Shea", "is also on line 1"),
        ("Ann\u200b|Bob|An\u00adn", "is also on line 1"),
        ("Ann (the tall one)|Cat|Dan", "is entered as one name"),
        ("1. Ann|2. Cat|Dan", "'Dan', has no number, but is entered"),
    ],
)
def test_an_odd_name_is_kept_and_pointed_out(lines, doubt):
    entrants = read(lines)
    assert len(entrants.names) == 3
    assert doubt in entrants.notes[0]


@pytest.mark.parametrize("top", ["Osallistuja|", "The Crown||"])
def test_a_first_line_that_is_unlike_the_rest_is_pointed_out(top):
    entrants = read(top + "|".join(f"Ann {family}" for family in "UVWXYZ"))
    assert len(entrants.names) == 7
    assert "if it is a heading" in entrants.notes[0]


@pytest.mark.parametrize(
    "names",
    [
        ["Ann 🎲", "Jan van der Berg", "50 Cent", "Average Joe", "dave the rave", "X"],
        [f"Spoof {n}" for n in range(5)],
    ],
)
def test_what_is_part_of_a_name_stays(names):
    assert read("|".join(names)).names == names


def test_a_form_that_nobody_has_answered_has_no_players():
    assert read("Order,Ticket,First name,Surname,Email,Pub").names == []


def test_a_table_drawn_with_bars_has_columns():
    lines = ["| Pub | Name |", "|---|---|", *(f"| Ship | {name} |" for name in NAMES)]
    assert entrants_on(Sheet("\n".join(lines))).names == NAMES


def test_a_spreadsheet_is_read_from_its_first_sheet_with_anything_in_it():
    when = datetime.datetime(2026, 3, 12, 19, 4)
    rows = [["Club night"], [], ["When", "Name", "Fee"], *([when, name, 2.5] for name in NAMES)]
    entrants = entrants_on(read_sheet(workbook(Entries=rows, Rota=[["Sam"]])))
    assert entrants.names == NAMES
    assert entrants.notes == [
        "left out the sheet called 'Rota'",
        "left out line 1, 'Club night', which looks like a heading",
    ]


def test_a_comma_in_a_spreadsheets_cell_makes_no_column():
    saved = workbook(Names=[["Lee, Ann"], ["Ray, Bob"]])
    assert entrants_on(read_sheet(saved)).names == ["Lee, Ann", "Ray, Bob"]


def zipped(size):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/sheet.xml", " " * size)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("saved", "why"),
    [
        (b"PK\3\4\0\0", "Save as CSV"),
        (zipped(10), "Save as CSV"),
        (zipped(4_000_000), "too big"),
        (b"\xd0\xcf\x11\xe0\0\0", "Save as CSV"),
        (b"x" * 200_001, "200 kB"),
        ("Zoë\rRené".encode("mac-roman"), "as UTF-8"),
    ],
    ids=range(6),
)
def test_what_is_not_a_list_is_refused(saved, why):
    with pytest.raises(ValueError, match=why):
        read_sheet(saved)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Zoë", "cp1252"), ("Al\n£5", "cp1252"), ("René’", "cp1252"), ("✓,É", "utf-8"), ("", "utf-8")],
)
def test_a_very_short_file_is_still_read_rightly(text, encoding):
    assert read_sheet(text.encode(encoding)).text == text


def test_a_file_with_no_accents_raises_no_doubt():
    assert read_sheet(b"Ann\nBob").notes == ()


def test_accents_that_might_be_a_macs_are_pointed_out():
    assert "UTF-8" in read_sheet("Björn".encode("mac-roman")).notes[0]


@given(st.text('Name,;\t"\n1. &@é-', max_size=60), st.sampled_from([[], ["1"], ["Name"]]))
def test_any_text_gives_names_or_a_reason(text, columns):
    try:
        names = entrants_on(Sheet(text), columns).names
    except ValueError:
        return
    assert all(names)


def test_a_second_name_after_a_comma_is_never_dropped_in_silence():
    sheet = read_sheet(b"1. Ann\n2. Bob\n3. Mo, Pat\n4. Eve\n5. Kim 7.30pm\n")
    listed, _ = read_entrants(sheet, ["1"])
    assert [each.name for each in listed] == ["Ann", "Bob", "Mo", "Eve", "Kim"]
    assert "'Pat'" in listed[2].remark
