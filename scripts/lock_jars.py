"""Print the lock of the local server's jars. Needs Maven.

python scripts/lock_jars.py 2026.08.1 > kg/store/jars.lock
"""

import hashlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BROWSER = ("org.neo4j.client", "neo4j-browser", "5.24.0")
# A line of `mvn dependency:list`: group:artifact:jar[:classifier]:version:scope:path
LISTED = re.compile(r"(\S+?):(\S+?):jar:(?:(\S+?):)?(\S+?):(?:compile|runtime):(.+?\.jar)")


def pom(version: str) -> str:
    dependencies = "".join(
        f"<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
        f"<version>{pinned}</version></dependency>"
        for group, artifact, pinned in [("org.neo4j", "neo4j", version), BROWSER]
    )
    return (
        "<project><modelVersion>4.0.0</modelVersion><groupId>verbgraph</groupId>"
        "<artifactId>server</artifactId><version>1</version>"
        f"<dependencies>{dependencies}</dependencies></project>"
    )


def main(version: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(pom(version))
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename=true"]
        command = ["mvn", "-q", "-B", "dependency:list", "-DoutputFile=list.txt", *options]
        subprocess.run(command, cwd=folder, check=True, stdout=sys.stderr)
        listed = LISTED.findall(Path(folder, "list.txt").read_text())
    print("# group:artifact:classifier:version:sha256, written by scripts/lock_jars.py")
    for *coordinates, path in sorted(listed):
        print(*coordinates, hashlib.sha256(Path(path).read_bytes()).hexdigest(), sep=":")


if __name__ == "__main__":
    main(sys.argv[1])
