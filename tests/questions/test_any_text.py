import pytest

from benchmarks.questions.speed import FLOODS
from tests.questions import fuzz
from tests.questions.asking import ask

LOG = "[2027-01-01 03:00:00] INFO - heartbeat sent\n" * 450


def test_random_messages():
    fuzz.run(seed=0, count=150)


@pytest.mark.parametrize("name", FLOODS)
def test_floods(name):
    fuzz.check(FLOODS[name])


@pytest.mark.parametrize("text", [f"why is ml_train stuck?\n{LOG}{LOG}", f"{LOG}{LOG}why is ml_train stuck?"], ids=len)
def test_the_question_around_a_pasted_log_is_read(text):
    question = ask(text)
    assert (question.intent, question.dag, question.past) == ("diagnose", "ml_train", False)


def test_a_dag_in_the_unread_middle_is_offered():
    question = ask(f"why is this stuck?\n{LOG}ml_train\n{LOG}")
    assert (question.dag, question.unsure, question.candidates) == (None, True, ("ml_train",))
