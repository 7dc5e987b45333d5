"""The order of the lessons on the two routes. A lesson may be on one of them, or on both.

A lesson is named by its address, and its folder has _ in place of -.
"""

START = "start"

# For a student who has not met duality. Lessons are listed under the titles of their parts.
FIRST_COURSE: dict[str, list[str]] = {
    "The widest band": [
        "margin",
        "why-margin",
        "hulls",
    ],
    "When classes overlap": [
        "box",
        "loss",
    ],
    "Curved boundaries": [
        "lift",
        "gaussian",
    ],
    "Using an SVM": [
        "tuning",
        "imbalance",
        "more-classes",
    ],
}

THE_CHAPTER: dict[str, list[str]] = {
    "Separating": [
        "margin",
        "hulls",
        "dual",
    ],
    "The soft margin": [
        "box",
        "slack",
        "path",
    ],
    "Kernels": [
        "lift",
        "kernels",
        "gaussian",
    ],
    "Generalisation": [
        "leave-one-out",
        "compression",
        "features",
        "shattering",
        "margin-dimension",
        "transductive",
        "fat-shattering",
        "margin-bounds",
    ],
}


def in_order(parts: dict[str, list[str]]) -> list[str]:
    """The lessons of these parts, after the one with which every route starts."""
    return [START, *(name for names in parts.values() for name in names)]


# Every lesson once: the chapter's, and then the others.
NAMES = list(dict.fromkeys(in_order(THE_CHAPTER) + in_order(FIRST_COURSE)))
