"""Which question a file's name answers."""

import pytest

from soapwort.assignments.downloads.matching import Matcher
from soapwort.assignments.downloads.names import question_key
from soapwort.assignments.downloads.noise import owner_called

PARTS = "q01 q02 q03a q03b q03c q10"
NUMBERS = "1 2 3 10"
DOTTED = "1.1 1.2 2 3"
MIXED = "1 2 1a 10 a even-as even A1 max"

# The sheet, the question or None, and names of John Max Smith's files, separated by |.
CASES = [
    (PARTS, "q03c", "NAME_L01_q03c.jff|name_L01_Q3_C.jff|3c.txt|Question 3 (c).jff|3.c.jff"),
    (PARTS, "q03c", "ex3-c.jff.jff|q3c (1).jff|q3c - Copy.jff|q3c_v2.jff|JohnSmithL01Q3C.jff"),
    (PARTS, "q03c", "Q3/c.jff|Q3/q3c.jff|3c/dfa.jff|q3c.zip/answer.jff|lab1/3/c.jff|3c"),
    (PARTS, "q03c", "Copy of q3c.jff|q3c - Copy (2).jff|q3c copy 2.jff|q3c 2.jff|q3c-1.jff"),
    (PARTS, "q03c", "q3cfinal.jff|q3cv2.jff|q3c2.jff|q3c_final2.JFF|q3c.jff.txt|q3cjff.jff"),
    (PARTS, "q03c", "Questão 3 letra c.jff|Q3 part c.jff|L1Q3c.jff|L01_03c.jff|LO1_qO3c.jff"),
    (PARTS, "q03c", "hw2_3c.jff|20231234_3c.jff|3c_s1234567.jff|johnl01q03c.jff|smith3c.jff"),
    (PARTS, "q03c", "2025-10-02_3c.jff|q3c_J_Smith.jff|CS101_A1_3c.jff|01_q3c.jff|Q3_3c.jff"),
    (PARTS, "q03c", "3c_at_least_2.jff|q3c_even_0s.jff|3)c).jff|Ｑ３Ｃ.jff|Q3_John_c.jff"),
    (PARTS, "q01", "NAME_L01_q01.jff|L02_q1.jff|L01_01.jff|Q1.jff|q1 (2).jff|q1_v2.jff|q1dfa.jff"),
    (PARTS, "q10", "q10.jff|Q010.jff|lab1_10.jff"),
    (PARTS, None, "NAME_L01.jff|lab1.jff|hw2.jff|q3.jff|q3d.jff|q1a.jff|q1_a.jff|c.jff|q100.jff"),
    (PARTS, None, "q3a_q3b.jff|3a 3b.jff|q3ab.jff|q3a_b.jff|q3a and b.jff|q3a&b.jff|3a_2.jff"),
    (PARTS, None, "exactly_3a.jff|Q1/q2.jff|Q2/3c.jff|L01_q4_2.jff|q3c_q9z.jff"),
    (NUMBERS, "2", "2.txt|02.jff|hw1_2.jff|hw1-2.jff|lab 1 - 2.jff|2 (1).jff|2_dfa.jff|#2.jff"),
    (NUMBERS, "2", "jsmith_2.jff|js-2.jff|John Smith 2.jff|20231234_2.jff|Group 3_2.jff|Q.2.jff"),
    (NUMBERS, "2", "Problem Set 1 Problem 2.jff|answer2.txt|2/evens.jff|ex1.zip/2.txt|2_v3.jff"),
    (NUMBERS, None, "q3c.jff|3_c.jff|Q3/c.jff|q1_2.jff|1-2.jff|1.2.jff|ex1_q2.jff|Q1/2.jff"),
    (NUMBERS, None, "untitled1.jff|notes 2.txt|mod3.jff|divisible_by_3.jff|final_2.jff|v2.jff"),
    (NUMBERS, None, "dfa (1).jff|Assignment 1.jff|3 states.jff|John2.jff|2nd.jff|1.jff.2.3"),
    ("2 2a", "2", "2ª questão.jff|nick_L01_02.jff|JOHNQ2.jff"),
    (DOTTED, "1.2", "1.2.jff|q1_2.jff|Q1/2.jff|Q1(2).jff|1.2 (1).jff|ex1_q2.jff|q1 part 2.jff"),
    (DOTTED, "2", "2 (1).jff|q2.jff"),
    (DOTTED, None, "1.3.jff|q12.jff|q1.jff|ex1_q3.jff"),
    ("3 3.1", None, "q3 (1).jff"),
    ("2ai 2aii", "2aii", "2aii.jff|2(a)(ii).jff|q2a_ii.jff|Q2/a/ii.jff"),
    (MIXED, "1a", "1a.jff|q1_a.jff|hw2_1a.jff"),
    (MIXED, "1", "q1.jff|John_Max_Smith_q1.jff|Max_1.jff"),
    (MIXED, "a", "a.jff|qa.jff|Part A.jff|smith_a.jff|lab1a.jff|a (1).jff"),
    (MIXED, "even-as", "even-as.jff|EvenAs.jff|hw1_even_as (2).jff|evenas.jff"),
    (MIXED, "even", "even.jff|smith_even_v2.jff"),
    (MIXED, "A1", "a1.jff|smith_A_01.jff"),
    (MIXED, "max", "max.jff"),
    (MIXED, None, "seven.jff|q1_even.jff|a machine.x.jff|ends in a.jff|3a.jff|A12.jff|A1b.jff"),
]


@pytest.mark.parametrize(("sheet", "question", "names"), CASES)
def test_a_name_answers_its_question_or_none(sheet: str, question: str | None, names: str) -> None:
    matcher, owner = Matcher(sheet.split()), owner_called("John Max Smith")
    found = {name: matcher.match(name.split("/"), owner).id or None for name in names.split("|")}
    assert {name: id for name, id in found.items() if id != question} == {}


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("q1_q2.jff", "its name fits more than one question: 1 and 2"),
        ("q3d.jff", "its name gives 3d, which is not a question of the sheet"),
        ("untitled.jff", "its name gives no question"),
    ],
)
def test_the_reason_says_what_was_read(name: str, reason: str) -> None:
    assert Matcher(PARTS.split()).match([name], owner_called("Ann")).reason == reason


@pytest.mark.parametrize(
    ("one", "other", "are_alike"),
    [
        ("q03c", "3c", True),
        ("ex-3-C", "3.c", True),
        ("even-as", "EvenAs", True),
        ("1.2", "12", False),
        ("1", "10", False),
        ("quilt", "uilt", False),
    ],
)
def test_ids_that_names_confuse_have_one_key(one: str, other: str, are_alike: bool) -> None:
    assert (question_key(one) == question_key(other)) == are_alike
