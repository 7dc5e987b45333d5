"""Section 4.2 and the notes: why a support vector machine generalises."""
