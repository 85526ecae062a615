import yaml

from tests.support.corpora import ROOT
from verbgraph.kg.base.extras import EXTRAS
from verbgraph.kg.store import settings
from verbgraph.kg.store.jars import NEO4J_VERSION

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def test_compose_runs_the_pinned_version_with_the_local_servers_settings():
    assert SERVICES["neo4j"]["image"] == f"neo4j:{NEO4J_VERSION}-community"
    tuning = {name: value for name, value in settings.TUNING.items() if name.startswith("db.")}
    for name, value in (settings.PRIVACY | settings.browser_policy(7687) | tuning).items():
        variable = "NEO4J_" + name.replace("_", "__").replace(".", "_")
        assert SERVICES["neo4j"]["environment"][variable] == value


def test_compose_publishes_on_loopback_and_has_no_default_password():
    ports = [port for service in SERVICES.values() for port in service.get("ports", [])]
    assert {port.split(":")[0] for port in ports} == {"127.0.0.1"}
    required = f"${{{settings.PASSWORD_VARIABLE}:?"
    assert SERVICES["neo4j"]["environment"]["NEO4J_AUTH"].startswith(f"neo4j/{required}")


def test_the_image_has_every_extra_and_a_worker_has_a_memory_limit():
    assert f"[{','.join(sorted(EXTRAS))}]" in (ROOT / "Dockerfile").read_text()
    assert SERVICES["worker"]["mem_limit"].endswith(":-3g}")
