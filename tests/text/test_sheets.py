"""The splitter that every table goes through."""

import csv
import io
import random
import time

import pytest

from soapwort.base.source import Source
from soapwort.text.sheets import (
    Delimiter,
    Line,
    aligned,
    delimiter_of_header,
    grid_lines,
    split,
    split_grid,
)

HEADINGS = {"id", "#", "|", ",", ";", "-"}


def grid(text):
    lines = grid_lines(Source(text, "text"))
    delimiter = delimiter_of_header(lines[0], HEADINGS.__contains__)
    return [[cell.text for cell in row] for row in split_grid(lines, delimiter)]


@pytest.mark.parametrize(
    "text",
    [
        "\tid\t#\t,\nS\t\t{a,b}\tS -> x ; y",
        ',id,#,","\r\nS,,"{a,b}",S -> x ; y\r\n,,,\r\n',
        'sep=;\n;;id;#;,;\n;S;;{a,b};"S -> x ; y";',
        '"","id","#",","\n"S","","{a,b}","S -> x ; y"',
        "```\n| | id | # | , |\n| - | :-: | - | - |\n| S | | {a,b} | S -> x ; y |\n```",
        "  | id | # | ,\n--+----+---+--\nS |    | {a,b} | S -> x ; y",
        "┌─┬──┐\n│ │id│#│,│\n├─┼──┤\n│S│ │{a,b}│S -> x ; y│\n└─┴──┘",
    ],
)
def test_every_layout_gives_the_same_cells(text):
    assert grid(text) == [["", "id", "#", ","], ["S", "", "{a,b}", "S -> x ; y"]]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("\tid\t|\t;\nS\t|", [["", "id", "|", ";"], ["S", "|"]]),
        ("| id | \\| |\n| a '|' b | \"|\" |", [["id", "\\|"], ["a '|' b", "|"]]),
        ("id  ,  #\nS -> a  b", [["id", ",", "#"], ["S -> a", "b"]]),
        ("| id | - |\n|-|-|\n| - | - |", [["id", "-"], ["-", "-"]]),
        (',id\nS,"S -> a\nS -> b"\nT,x', [["", "id"], ["S", "S -> a\nS -> b"], ["T", "x"]]),
        ('\tid\nS\t"a", "b"', [["", "id"], ["S", '"a", "b"']]),
    ],
)
def test_symbols_that_look_like_delimiters(text, rows):
    assert grid(text) == rows


def test_a_mask_hides_delimiters():
    cells = split(Line("p,{p,q}", 10, "p,_____"), Delimiter.COMMA)
    assert [(cell.text, *cell.span) for cell in cells] == [("p", 10, 11), ("{p,q}", 12, 17)]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_what_the_csv_module_writes_is_read_back_with_its_places(delimiter, quoting):
    rng = random.Random(0)
    for _ in range(300):
        row = ["".join(rng.choices('ab ,;|#"', k=rng.randint(0, 4))).strip() for _ in range(4)]
        file = io.StringIO()
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([["x"], ["y", *row]])
        source = Source(file.getvalue(), "text")
        cells = split(grid_lines(source)[1], Delimiter(delimiter))[1:]
        assert [cell.text for cell in cells] == row
        assert [source.text[slice(*cell.span)].replace('""', '"') for cell in cells] == row


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("E -> T        E -> F", ["E -> T", "", "E -> F"]),
        ("        x", ["", "x", ""]),
        ("    x", None),
        ("E -> T E' F G", None),
    ],
)
def test_aligned_cells_keep_their_columns(row, cells):
    source = Source(f"id      +       (\n{row}", "text")
    found = aligned(source, *split_grid(grid_lines(source), Delimiter.GAP))
    assert (found and [cell.text for cell in found]) == cells


@pytest.mark.parametrize("piece", ['"', ',"a', '""', " ", "-|", "| -", '"a\n', "\\", ' "a""'])
def test_a_long_line_of_junk_is_split_quickly(piece):
    started = time.process_time()
    for line in grid_lines(Source(f"|a\n{piece * 30_000}x", "text")):
        for delimiter in Delimiter:
            split(line, delimiter)
    assert time.process_time() - started < 3
