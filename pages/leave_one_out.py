from svmviz.hosts.streamlit.lesson import show_board, show_words

show_board("leave-one-out")
show_words("leave-one-out")
