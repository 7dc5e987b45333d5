"""Section 4.1 of the chapter: kernels, the solver, its solution and the hulls."""
