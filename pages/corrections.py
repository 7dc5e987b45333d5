from svmviz.hosts.streamlit.reference import show_corrections

show_corrections()
