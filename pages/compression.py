from svmviz.hosts.streamlit.lesson import show_board, show_words

show_board("compression")
show_words("compression")
