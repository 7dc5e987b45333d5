"""`python -m svmviz.cli`, for a copy of the package that has not been installed."""

from svmviz.cli import main

main()
