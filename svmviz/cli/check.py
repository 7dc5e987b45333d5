"""`svmviz check`: proves that a lecturer's exercises can be solved. See docs/homework.md."""

from svmviz.cli.course_options import FAILED, course_in, course_parser, failure
from svmviz.course.homework.marking import faults_of
from svmviz.scene.numbers import count
from svmviz.scene.scene import Refusal


def run(arguments: list[str]) -> int:
    """Run `svmviz check` with the words that follow it, and return its exit status."""
    parser = course_parser(
        "check",
        "Read a course file, and check that each of its exercises is solved by its solution, and "
        "not by its opening.",
        f"0 all is well, {FAILED} an exercise is faulty",
    )
    try:
        course = course_in(parser.parse_args(arguments).course)
    except Refusal as refusal:
        return failure("check", refusal)
    faulty = 0
    for exercise in course.exercises:
        faults = faults_of(exercise)
        faulty += bool(faults)
        verdict = " ".join(faults) or "Its solution passes, and its opening does not."
        print(f"{'FAULTY' if faults else 'ok':6} {exercise.name}: {verdict}")
    for sheet in course.sheets:
        size = f"{count(len(sheet.items), 'exercise')}, out of {sheet.marks:g}"
        print(f"sheet  {sheet.name}: {size}, at /homework?sheet={sheet.name}")
    print(f"Faulty exercises: {faulty}." if faulty else "The course file is sound.")
    return FAILED if faulty else 0
