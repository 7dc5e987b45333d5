from svmviz.hosts.streamlit.reference import show_statements

show_statements()
