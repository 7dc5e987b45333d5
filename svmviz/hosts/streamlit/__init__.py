"""The Streamlit app: its pages, its socket, its workers and its guards."""
