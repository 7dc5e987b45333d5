from svmviz.hosts.streamlit.lesson import show_board, show_words

show_board("margin-dimension")
show_words("margin-dimension")
