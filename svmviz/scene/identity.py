"""The site's name and its mark. A course's own title takes the name's place."""

NAME = "Wide Margin"
# The widest band between a circle and a square, which touch its edges. It suits both themes.
MARK = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">'
    '<rect width="32" height="32" rx="7" fill="#283246"/>'
    '<path d="M0 24L24 0h1a7 7 0 0 1 7 7v1L8 32H7a7 7 0 0 1-7-7z" fill="#56627a"/>'
    '<path d="M3 29L29 3" stroke="#fff" stroke-width="2.4" stroke-linecap="round"/>'
    '<circle cx="8.6" cy="8.6" r="4.8" fill="#62a9ff"/>'
    '<rect x="20" y="20" width="8" height="8" rx="1" fill="#ffa344"/></svg>'
)
