"""Exits with 0 if the app in this container answers, on whatever port and base path it has."""

import os
import sys
from http.client import HTTPConnection

port = int(os.environ.get("STREAMLIT_SERVER_PORT", "8501"))
base = f"/{os.environ.get('STREAMLIT_SERVER_BASE_URL_PATH', '').strip('/')}".rstrip("/")
connection = HTTPConnection("127.0.0.1", port, timeout=4)
connection.request("GET", f"{base}/_stcore/health")
sys.exit(connection.getresponse().status != 200)
