"""The deployed site on loopback: deploy/'s nginx configuration before real app processes."""

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

from tests.browser.harness import ROOT, Server, free_port, wait_for_health

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


@contextmanager
def site(replicas=2, base="/svm"):
    assert NGINX, "nginx is not installed"
    with ExitStack() as stack:
        flags = ("--server.baseUrlPath", base) if base else ()
        apps = [stack.enter_context(Server(*flags, base=base)) for _ in range(replicas)]
        folder, port = stack.enter_context(tempfile.TemporaryDirectory()), free_port()
        values = {
            "SITE_LISTEN": f"127.0.0.1:{port}",
            "SITE_REPLICAS": "".join(f"server 127.0.0.1:{a.port} fail_timeout=3s;" for a in apps),
            "SITE_FOLDER": folder,
        }
        template = (ROOT / "deploy" / "nginx.conf.template").read_text()
        configuration = Path(folder, "nginx.conf")
        configuration.write_text(re.sub(r"\$\{(\w+)\}", lambda name: values[name[1]], template))
        nginx = subprocess.Popen([NGINX, "-e", "stderr", "-c", configuration])
        stack.callback(nginx.wait)
        stack.callback(nginx.terminate)
        url = f"http://127.0.0.1:{port}{base}"
        wait_for_health(url, nginx)
        yield SimpleNamespace(url=url, apps=apps)
