"""Regenerate the embedded server's jars.lock. Needs Maven, which alone resolves Neo4j's dependencies as its makers do.

Usage: python scripts/lock_neo4j.py
"""

import hashlib
import re
import subprocess
import tempfile
from pathlib import Path

ROOTS = ["org.neo4j:neo4j:2026.08.1", "org.neo4j.client:neo4j-browser:5.24.0"]
LOCK = Path(__file__).parents[1] / "app/kith/runtime/embedded/jars.lock"
HEADER = "# Written by scripts/lock_neo4j.py: group:artifact:version[:classifier], bytes, SHA-256\n"
LISTED = re.compile(
    r"^\s*(?P<name>[^:\s]+:[^:]+):jar(?P<classifier>:[^:]+)?:(?P<version>[^:]+):(?:compile|runtime):(?P<file>.+?\.jar)",
    re.MULTILINE,
)


def resolve() -> str:
    """Maven's listing of every jar that the roots need at run time."""
    dependency = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"
    dependencies = "".join(dependency.format(*root.split(":")) for root in ROOTS)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(
            "<project><modelVersion>4.0.0</modelVersion><groupId>kith</groupId><artifactId>lock</artifactId>"
            f"<version>0</version><dependencies>{dependencies}</dependencies></project>"
        )
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename=true", "-DoutputFile=listing.txt"]
        subprocess.run(["mvn", "-B", "-q", "--strict-checksums", "dependency:list", *options], cwd=folder, check=True)
        return Path(folder, "listing.txt").read_text()


def main() -> None:
    lines = []
    for jar in LISTED.finditer(resolve()):
        content = Path(jar["file"]).read_bytes()
        coordinates = f"{jar['name']}:{jar['version']}{jar['classifier'] or ''}"
        lines.append(f"{coordinates} {len(content)} {hashlib.sha256(content).hexdigest()}\n")
    LOCK.write_text(HEADER + "".join(sorted(lines)))
    print(f"Locked {len(lines)} jars in {LOCK}")


if __name__ == "__main__":
    main()
