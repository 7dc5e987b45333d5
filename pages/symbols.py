from svmviz.hosts.streamlit.reference import show_symbols

show_symbols()
