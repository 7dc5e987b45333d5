"""What makes a static site a SCORM 1.2 package. web/homework/platform.js talks to the platform."""

from collections.abc import Iterable
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from svmviz.course.homework.sheets import Sheet
from svmviz.engine.homework_page import HOMEWORK
from svmviz.hosts.site.documents import folder_of

MANIFEST = "imsmanifest.xml"
_NAMESPACES = {
    "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
    "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
}


def manifest(sheet: Sheet, paths: Iterable[str]) -> bytes:
    """One item, which opens the sheet. `paths` are those of all the package's other files."""
    root = Element(
        "manifest", {"identifier": f"svmviz-{sheet.name}", "version": "1", **_NAMESPACES}
    )
    metadata = SubElement(root, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"

    organizations = SubElement(root, "organizations", default="course")
    organization = SubElement(organizations, "organization", identifier="course")
    title = "".join(filter(str.isprintable, sheet.title))  # XML has no way to write the others
    SubElement(organization, "title").text = title
    item = SubElement(organization, "item", identifier="sheet", identifierref="site")
    SubElement(item, "title").text = title

    launch = f"{folder_of(HOMEWORK)}index.html"
    kind = {"type": "webcontent", "adlcp:scormtype": "sco"}
    resources = SubElement(root, "resources")
    resource = SubElement(resources, "resource", kind, identifier="site", href=launch)
    for path in sorted(paths):
        SubElement(resource, "file", href=quote(path))
    indent(root)
    content: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return content
