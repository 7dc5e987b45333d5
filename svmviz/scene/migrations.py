"""What users stored in an earlier release, brought to today's form as it is read.

Each function takes parsed JSON that has not been validated. No other module knows the old forms.
"""

from typing import Any


def migrated_scene(stored: dict[str, Any]) -> dict[str, Any]:
    """Of a link or a scene file, which a course file may name.

    A scene that lacks a setting gets its opening value, unless that would change how it looks.
    """
    params = stored.get("params", {})
    if stored.get("lesson") == "start" and isinstance(params, dict):
        return stored | {"params": {"new_point": False} | params}
    return stored


def migrated_hand_in(stored: dict[str, Any]) -> dict[str, Any]:
    """Version 1 has one answer for each exercise, and no list around it."""
    if stored.get("version") != 1:
        return stored
    answers = stored.get("answers")
    if isinstance(answers, dict):
        answers = {key: [answer] for key, answer in answers.items()}
    return stored | {"version": 2, "answers": answers}
