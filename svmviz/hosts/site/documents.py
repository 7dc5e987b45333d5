"""The HTML file at each page's address. They differ only in their titles and their depth."""

import html
import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from svmviz.course.order import START
from svmviz.hosts.assets import WEB, page_title, tab_title, theme_style

_IMPORT = re.compile(r'^(?:import |export |\} from ).*?"(\.[^"]+)";$', re.MULTILINE)


def folder_of(page: str) -> str:
    """The page's address, relative to the site's."""
    return "" if page == START else f"{page}/"


def document(page: str, app_folder: str) -> str:
    """`app_folder` holds the scripts, and is relative to the site's address."""
    app = app_folder if page == START else f"../{app_folder}"
    # Left to the imports, each level of modules would wait for a round trip of its own.
    preloads = [f'<link rel="modulepreload" href="{app}/{module}">' for module in _modules()]
    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    return template.substitute(
        title=html.escape(tab_title(page_title(page))),
        app=app,
        preloads="\n".join(preloads),
        theme=theme_style(),
    )


@cache
def _modules() -> list[str]:
    """The shell and all that it imports, as paths within web/."""
    web = WEB.resolve()
    found: list[Path] = [web / "site" / "shell.js"]
    for module in found:  # it grows on the way
        for target in _IMPORT.findall(module.read_text(encoding="utf-8")):
            if (imported := (module.parent / target).resolve()) not in found:
                found.append(imported)
    return [module.relative_to(web).as_posix() for module in found]
