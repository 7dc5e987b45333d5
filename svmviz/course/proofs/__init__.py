"""Four proofs, line by line on the student's own points."""
