"""For scikit-learn's users. The classifier needs the extra `lab`."""
