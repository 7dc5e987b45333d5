"""When one class is rare: class weights, the decision threshold and the ROC curve."""
