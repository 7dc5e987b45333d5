from svmviz.hosts.streamlit.lesson import show_board, show_words

show_board("margin-bounds")
show_words("margin-bounds")
