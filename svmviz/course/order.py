"""The course's order. A lesson is named by its address, and its folder has _ in place of -."""

START = "start"

PARTS: dict[str, list[str]] = {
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

# Lessons outside the chapter, on how an SVM is used.
PRACTICE: list[str] = []

NAMES = [START, *(name for names in PARTS.values() for name in names), *PRACTICE]
