from svmviz.hosts.streamlit.lesson import show_board, show_words

show_board("path")
show_words("path")
