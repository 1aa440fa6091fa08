"""Question files, in the shapes that people publish."""

import json
from base64 import b64encode
from urllib.parse import quote

import pytest

from pibuzz.core.questions import CHOICE, NUMBER, OPEN, TRUTH, Question
from pibuzz.core.text import Refused
from pibuzz.files.questions import read_set, set_name
from pibuzz.files.questions.limits import LARGEST_TEXT, MOST_QUESTIONS
from tests.files.workbooks import ods, xlsx

ASKED, COLOURS = "Colour of grass?", ("Red", "Green", "Blue")
GRASS = Question(ASKED, "Green", CHOICE, COLOURS)
APART = Question(ASKED, "Green", CHOICE, ("Green", "Red", "Blue"))
HEADED = "Question,Answer 1,Answer 2,Answer 3,Correct\n"


@pytest.fixture
def read(tmp_path):
    def read(content, name="quiz.csv"):
        text = json.dumps(content, indent=1) if isinstance(content, list | dict) else content
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        found, remarks = read_set(tmp_path / name)
        return list(found.questions), "\n".join(map(str, remarks))

    return read


def answers(reading):
    return [question.answer for question in reading[0]]


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADED}{ASKED},Red,Green,Blue,B",
        f"{HEADED}{ASKED},Red,Green,Blue,green",
        f"{HEADED}{ASKED},Red,Green,Blue,Answer 2",
        f"{HEADED}{ASKED},Red,*Green,Blue,",
        f"{HEADED}{ASKED},A) Red,B) Green,C) Blue,B) Green",
        f"Mon quiz\n\nÉNONCÉ;Choix A;Choix B;Choix C;Bonne réponse\n{ASKED};Red;Green;Blue;b",
        f"Question #,Question,C,A,B,Answer\n1,{ASKED},Blue,Red,Green,B",
        f"Questions\tOptions\tCorrect (from 0)\n{ASKED}\tRed|Green|Blue\t1",
        f'question,choices,answer (1-3)\n{ASKED},"Red\nGreen\nBlue",2',
        f"question,options,answer\n{ASKED},\"['Red', 'Green', 'Blue']\",Green",
        f"Question,Choices,,,Answer\n{ASKED},Red,Green,Blue,Green",
        f"{ASKED},Red,Green,Blue,Green",
        f"{ASKED}\nA. Red\nB. Green\nC. Blue\nANSWER: B",
        f"1. {ASKED}\na) Red\n*b) Green\nc) Blue",
        f"{ASKED}\nA: Red\nB: Green\nC: Blue\nRéponse : B",
        f"\n#Q {ASKED}\n^ Green\nA Red\nB Green\nC Blue\n",
        f"// mine\n::One::{ASKED} {{~Red#No =Green#Correct! ~Blue}}",
        [{"question": ASKED, "options": COLOURS, "answer": "Green"}],
        [{"question": ASKED, "answers": COLOURS, "correct": [False, True, False]}],
        {"quiz": [{"text": ASKED, "choices": dict(zip("123", COLOURS, strict=True)), "answer": 2}]},
        [{"q": ASKED, "answers": [{"text": c, "isCorrect": c == "Green"} for c in COLOURS]}],
    ],
)
def test_the_right_choice_is_found_however_it_is_given(read, text):
    assert read(text, "quiz.txt")[0] == [GRASS]


@pytest.mark.parametrize(
    "text",
    [
        f"Gimkit,,,\nQuestion,Correct Answer,Incorrect Answer 1,Incorrect Answer 2 (Optional)\n"
        f"{ASKED},Green,Red,Blue",
        f'Question;Réponse;Mauvaises réponses\n{ASKED};Green;"Red, Blue"',
        [{"question": {"text": ASKED}, "correctAnswer": "Green", "incorrectAnswers": COLOURS[::2]}],
    ],
)
def test_the_answer_may_stand_apart_from_the_wrong_ones(read, text):
    assert read(text, "quiz.txt")[0] == [APART]


def test_choices_that_never_hold_the_answer_are_the_wrong_ones(read):
    rows = f"{ASKED},Red,Blue,,Green\nSky?,Red,Pink,,Blue\nSun?,Red,Pink,,Gold\n1+1?,3,4,5,2"
    questions, remarks = read(HEADED + rows)
    assert (questions[0], questions[3].answer) == (APART, "2")
    assert "those are the wrong ones" in remarks


@pytest.mark.parametrize(
    "text",
    [
        f"{ASKED}\tGreen",
        f"{ASKED}*Green",
        f"1;{ASKED};Green",
        f"Q: {ASKED}\nA: Green",
        f"Q,A\n{ASKED},Green",
        f"Réponses;Questions\nGreen;{ASKED}",
        f"{ASKED} {{=Green}}",
        f'{{"question": "{ASKED}", "answer": "Green"}}\n',
    ],
)
def test_open_questions(read, text):
    assert read(text, "quiz.txt")[0] == [Question(ASKED, "Green")]


@pytest.mark.parametrize(("last", "expected"), [("0", ["b", "d"]), ("3", ["a", "f"])])
def test_one_row_shows_where_the_numbers_start(read, last, expected):
    assert answers(read(f"{HEADED}One?,a,b,c,1\nTwo?,d,e,f,{last}")) == expected


def test_the_files_habit_settles_a_number_among_numbers(read):
    assert answers(read(f"{HEADED}1+1?,2,3,4,2\n5+5?,9,10,11,10")) == ["2", "10"]
    assert answers(read(f"{HEADED}1+2?,2,3,4,2\nSky?,Red,Pink,Blue,3")) == ["3", "Blue"]


def test_a_title_in_a_typed_list_is_no_part_of_the_next_question(read):
    text = "Pub night\n1. One?\nAnswer: a\nRound 2: Maps\n1. Two?\nAnswer: b"
    questions, remarks = read(text, "quiz.txt")
    assert [(each.text, each.round) for each in questions] == [
        ("One?", ""),
        ("Two?", "Round 2: Maps"),
    ]
    assert remarks.startswith('line 1: "Pub night" is left out')


def test_a_mistyped_number_is_not_taken_for_a_place(read):
    questions, remarks = read(f"{HEADED}{ASKED},Red,Green,Blue,Green\n4+4?,7,8,9,3")
    assert questions == [GRASS]
    assert remarks.startswith('line 3: "4+4?" is left out')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEADED}One?,a,b,c,1\nTwo?,d,e,f,2", "counts from 0 or from 1"),
        (f"{HEADED}One?,a,b,c,0\nTwo?,d,e,f,3", "counts from 0 or from 1"),
        (f"{HEADED}1+2?,2,3,1,3", "may be a choice or its place"),
        (f"{HEADED}1+1?,3,5,7,2\n2+1?,4,6,8,3", "may be a choice or its place"),
        (f"{HEADED}One?,a,b,c,\nTwo?,d,e,f,\nSix?,g,h,i,", "no right answer.*line 3-4"),
        ("Question,Eins,Zwei,Answer\nOne?,x,y,B", "seem to point at choices"),
        ("Question,Option,Correct\nOne?,x,0\nOne?,y,0", "none of its choices"),
        ("Question,Answer,Answer\nOne?,x,y", "line 1: two columns"),
        ("Question,Answer\nOne, two?,x", "too many cells"),
        ("One?,x,y,z\nTwo?,x,y,z", "no headings"),
        ("One?\nA. x\nand more\nB. y\nANSWER: B", "no question can be played"),
        ("In Emma, who marries? - Knightley\nIn Kim, who walks? - A lama", "no headings"),
        ("What is 2*3*6", "needs one"),
        ("Dear all, hello.\nSee you soon.\nBye.", "no questions found"),
        ('[{"frage": "One?", "x": [{"text": "y", "correct": true}]}]', "no questions found"),
        ('[\n{"question": "One?" "answer": "x"}]', "line 2: this is not valid JSON"),
        ("", "no questions found"),
    ],
)
def test_nothing_is_guessed(read, text, cause):
    with pytest.raises(Refused, match=f"^quiz.txt: .*{cause}"):
        read(text, "quiz.txt")


@pytest.mark.parametrize(("book", "name"), [(xlsx, "quiz.xlsx"), (ods, "quiz.ods")])
def test_kahoots_template_counts_from_one(read, book, name):
    choices = [f"Answer {n} - max 75 characters" for n in (1, 2, 3)]
    header = ["", "Question - max 120", *choices, "Time limit (sec) – 5, 10", "Correct answer(s)"]
    rows = [
        ["", "A title"],
        header,
        [1, "1+1?", 2, 3, 4, 20, 1],
        [2, "Odd?", 1, 3, 4, 5, "1,2"],
        [3],
    ]
    assert read(book(rows), name)[0] == [
        Question("1+1?", "2", CHOICE, ("2", "3", "4"), seconds=20),
        Question("Odd?", "1", CHOICE, ("1", "3", "4"), ("3",), seconds=5),
    ]


def test_quizizz_has_kinds(read):
    questions, remarks = read(
        "Question Text,Question Type,Option 1,Option 2,Correct Answer,Time in seconds\n"
        "One?,Multiple Choice,x,y,1,\nTwo?,Fill-in-the-Blank,two,2,,\nLike it?,Poll,x,y,,"
    )
    assert [(each.kind, each.answer) for each in questions] == [(CHOICE, "x"), (OPEN, "two")]
    assert remarks.startswith("line 4:")


def test_true_comes_first_in_the_files_own_words(read):
    questions, _ = read(f"{HEADED}One?,,,,FAUX\nTwo?,False,True,,B")
    assert [(each.kind, each.answer, each.choices) for each in questions] == [
        (TRUTH, "FAUX", ("VRAI", "FAUX")),
        (TRUTH, "True", ("True", "False")),
    ]


def test_a_number_is_one_only_when_the_file_says_so_and_leaves_no_doubt(read):
    rows = "a?;12;\nb?;2,5;nombre\nc?;1,000;number\nd?;1,000,000;closest\ne?;many;number"
    questions, remarks = read(f"Question;Answer;Type\n{rows}")
    found = [(each.kind, each.answer) for each in questions]
    assert found == [(OPEN, "12"), (NUMBER, "2,5"), (NUMBER, "1 000 000")]
    assert remarks.startswith("line 4:")
    assert remarks.endswith("line 6)")


@pytest.mark.parametrize("names", ["Clue,Response", "Answer,Question"])
def test_jeopardy(read, names):
    questions, remarks = read(f'Category,Value,{names}\nPETS,"$1,200",It purrs on your lap,A cat')
    assert questions == [Question("It purrs on your lap", "A cat", topic="PETS", points=1000)]
    assert "points from 0 to 1000" in remarks


def test_a_tag_that_is_asked_about_stays(read):
    text = "question,a,b,answer\nWhich makes <i>bold</i> &amp; big?,<b>,<br>,A"
    assert read(text)[0] == [Question("Which makes bold & big?", "<b>", CHOICE, ("<b>", "<br>"))]


def test_openquizzdb_gives_one_language(read):
    rows = "1;fr;Un ?;c\x9cur;b;c;d;Débutant;Dit.;;\n1;en;One?;heart;b;c;d;Beginner;Said.;;"
    expected = Question("Un ?", "cœur", CHOICE, ("cœur", *"bcd"), round="Débutant", note="Dit.")
    assert read(rows) == ([expected], "of several languages, only fr is read")


def test_openquizzdbs_broken_json_is_mended(read):
    questions, remarks = read(
        '{"quizz": {"fr": {"facile": [{\n"question": "Dit-on "oui" ?",\n"réponse": "Oui",\n}],\n'
        '"expert": [\n{"question": "Deux ?"}]},\n"en": [{"question": "x", "answer": "y"}]},\n'
        '"difficulté": 2 / 5\n}',
        "quiz.json",
    )
    assert questions == [Question('Dit-on "oui" ?', "Oui", round="facile")]
    assert remarks.startswith('line 6: "Deux ?" is left out')


@pytest.mark.parametrize("encode", [str, quote, lambda text: b64encode(text.encode()).decode()])
def test_open_trivia_dbs_encodings(read, encode):
    record = {"type": "multiple", "question": ASKED, "correct_answer": "Green"}
    record = {key: encode(text) for key, text in record.items()}
    record["incorrect_answers"] = [encode("Red"), encode("Blue")]
    assert read({"results": [record]}, "quiz.json")[0] == [APART]


def test_gift(read):
    questions, remarks = read(
        "$CATEGORY: top/Sums\n\n1+1\\=2 {T}\n\nHalf of 5? {#2.5:0.1####Divide.}\n\n"
        "Ten is {~odd =even#As is 2.} too.\n\nPair. {=a -> b =c -> d}\n\nDiscuss. {}\n\n"
        "Even? {\n~%50%2\n~%50%4\n~%-100%x=5\n}",
        "quiz.gift",
    )
    assert questions == [
        Question("1+1=2", "TRUE", TRUTH, ("TRUE", "FALSE"), topic="Sums"),
        Question("Half of 5?", "2.5", NUMBER, topic="Sums", note="Divide."),
        Question("Ten is ___ too.", "even", CHOICE, ("odd", "even"), topic="Sums", note="As is 2."),
        Question("Even?", "2", CHOICE, ("2", "4", "x=5"), ("4",), topic="Sums"),
    ]
    assert [line.partition(":")[0] for line in remarks.splitlines()] == ["line 9", "line 11"]


def test_anki(read, tmp_path):
    (tmp_path / "a.mp3").touch()
    questions, remarks = read(
        "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n"
        '"#x"\tAll::Birds\tWho sings?[sound:a.mp3]\tAn<div>owl&nbsp;</div>\n'
        "y\tMaths\t10<sup>2</sup> is {{c1::100::a number}}\t\n"
        'z\tArt\t"<img src=""gone.png"">"\tMonet',
        "quiz.txt",
    )
    assert [(each.text, each.answer, each.topic) for each in questions] == [
        ("Who sings?", "An owl", "Birds"),
        ("10^2 is ___", "100", "Maths"),
    ]
    assert questions[0].sound.name == "a.mp3"
    assert remarks.startswith("line 7:")


def test_limits(read):
    with pytest.raises(Refused, match="10000 questions at most"):
        read("Question,Answer\n" + "x,y\n" * (MOST_QUESTIONS + 1))
    with pytest.raises(Refused, match="too large"):
        read("x" * (LARGEST_TEXT + 1))
    assert "more than 500" in read(f"Question,Answer\n{'x' * 501},y\nOne?,y")[1]


def test_a_sets_name_has_no_suffix():
    assert set_name("Noël 2.0.CSV.txt") == "Noël 2.0"


def test_a_garbled_line_costs_only_its_own_question(read):
    lines = [b"Drink?*caf\xe9", "Season?*été".encode(), "Tea?*thÃ©".encode(), *[b"x?*y"] * 60]
    reading = read(b"\n".join(lines), "quiz.txt")
    assert answers(reading)[:3] == ["café", "été", "y"]
    assert reading[1].startswith('line 3: "Tea?" is left out')


@pytest.mark.parametrize("top", ["", "Question\tAnswer\n"])
def test_a_texts_own_quotation_marks_may_be_bare(read, top):
    questions, _ = read(f'{top}"Hamlet" is by?\tShakespeare\n"Sky?"\tBlue', "quiz.txt")
    assert [each.text for each in questions] == ['"Hamlet" is by?', "Sky?"]


def test_a_flashcard_is_not_turned_round_like_jeopardy(read):
    assert answers(read("Question,Answer,Category,Value\nOwl?,A bird,Pets,5")) == ["A bird"]


def test_a_letter_with_no_choices_and_a_total_are_no_questions(read):
    questions, remarks = read(f"{HEADED}{ASKED},Red,Green,Blue,B\nSky?,,,,C\nTotal,,,,12")
    assert questions == [GRASS]
    assert [line.partition(":")[0] for line in remarks.splitlines()] == ["line 3", "line 4"]
