from svmviz.ui.reference import show_corrections

show_corrections()
