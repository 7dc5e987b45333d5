from svmviz.hosts.streamlit.lesson import show_board, show_words
from svmviz.hosts.streamlit.navigation import lesson_map

show_board("start")
lesson_map()
show_words("start")
