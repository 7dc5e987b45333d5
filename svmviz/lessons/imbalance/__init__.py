"""When one class is rare: class weights, the decision threshold and the ROC curve."""

from svmviz.kit.document import text_of

TEXT = text_of("imbalance")
