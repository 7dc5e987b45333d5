from svmviz.hosts.streamlit.lesson import show_board, show_words

show_board("dual")
show_words("dual")
