from svmviz.hosts.streamlit.lesson import show_board, show_words

show_board("hulls")
show_words("hulls")
