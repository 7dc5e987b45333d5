"""What makes the lessons one course: steps, exercises, proofs, an index and an order."""
