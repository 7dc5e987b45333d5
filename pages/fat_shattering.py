from svmviz.hosts.streamlit.lesson import show_board, show_words

show_board("fat-shattering")
show_words("fat-shattering")
