from svmviz.ui.reference import show_symbols

show_symbols()
