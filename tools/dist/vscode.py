"""Packs the VS Code extension, which is a manifest with no code."""

import json
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

MANIFEST = Path(__file__).resolve().parent / "vscode/package.json"
CONTENT_TYPES = """<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
"""
PACKAGE = """<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="{name}" Version="{version}" Publisher="{publisher}"/>
    <DisplayName>{displayName}</DisplayName>
    <Description>{description}</Description>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json"/>
  </Assets>
</PackageManifest>
"""


def pack(path: Path, version: str) -> None:
    manifest = json.loads(MANIFEST.read_text("utf-8")) | {"version": version}
    fields = {key: escape(value) for key, value in manifest.items() if isinstance(value, str)}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", CONTENT_TYPES)
        archive.writestr("extension.vsixmanifest", PACKAGE.format_map(fields))
        archive.writestr("extension/package.json", json.dumps(manifest, indent=2))
