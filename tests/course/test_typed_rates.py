"""A rate is accepted in the same forms in every exercise that asks for one."""

import pytest

from svmviz.course.tutor import Task, exercise_in
from svmviz.kit.answers import read_number
from tests.course.test_guides import verdict


@pytest.mark.parametrize(
    ("lesson", "exercise", "field"),
    [
        ("imbalance", "rates", "recall"),
        ("transductive", "by-hand", "B"),
        ("margin-bounds", "by-hand", "B"),
    ],
)
def test_a_rate_is_a_decimal_or_a_percentage_with_or_without_its_sign(lesson, exercise, field):
    task = Task(kind="exercise", name=exercise)
    _, problem = exercise_in(task, lesson)
    rate = float(read_number(problem.solution[field], field))

    def passes(typed):
        return verdict(problem.start, task.but(answers={**problem.solution, field: typed})).passed

    assert all(map(passes, [f"{rate:.4f}", f"{100 * rate:.2f}%", f"{100 * rate:.2f}"]))
    assert not any(map(passes, [f"{rate:.4f}%", f"{10 * rate:.3f}"]))
