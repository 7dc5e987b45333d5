"""A head start: a place near the optimum of a large problem with a box.

From β = 0 the active-set method takes a step for every point that ends with α > 0. The methods here
place most points at once, and leave it a few steps and the certificate. They only save time: if
one of them fails, the answer is the same.
"""
