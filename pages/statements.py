from svmviz.ui.reference import show_statements

show_statements()
