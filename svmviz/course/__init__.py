"""What makes the lessons one course: guided steps, exercises, proofs, an index and an order."""
