from svmviz.ui.lesson import show_board, show_words
from svmviz.ui.navigation import lesson_map

show_board("start")
lesson_map()
show_words("start")
