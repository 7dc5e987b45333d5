"""When one class is rare: class weights, the decision threshold and the ROC curve."""

from svmviz.kit import text_of

TEXT = text_of("imbalance")
