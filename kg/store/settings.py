"""The settings that choose and configure a server. docker-compose.yml is tested against them."""

import os

LOOPBACK = "127.0.0.1"

URI_VARIABLE = "VERBGRAPH_NEO4J_URI"
USER_VARIABLE = "VERBGRAPH_NEO4J_USER"
PASSWORD_VARIABLE = "VERBGRAPH_NEO4J_PASSWORD"
MIRROR_VARIABLE = "VERBGRAPH_MAVEN_MIRROR"
FOLDER_VARIABLE = "VERBGRAPH_NEO4J_JARS"
HEAP_VARIABLE = "VERBGRAPH_NEO4J_HEAP"

# By default Neo4j reports usage, announces itself on the network, and lets LOAD CSV read
# files and hosts.
PRIVACY = {
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    "dbms.fleet_manager.enabled": "false",
    "server.fleet_discovery.enabled": "false",
    "dbms.security.allow_csv_import_from_file_urls": "false",
    "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",
}

CYPHER_VERSION = 5

TUNING = {
    # Docker's image would make Cypher 25 the default, and our queries are written in Cypher 5.
    "db.query.default_language": f"CYPHER_{CYPHER_VERSION}",
    "server.memory.pagecache.size": "512m",
    # By default a query outlives its timeout by up to two seconds.
    "db.transaction.monitor.check.interval": "250ms",
    # Stop in under a second, not ten.
    "internal.dbms.bolt.netty_server_shutdown_quiet_period_duration": "0s",
    # An empty store takes megabytes, not hundreds of them.
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.retention_policy": "keep_none",
    # The log is pruned only at a checkpoint, by whole files: by default of 256 MB, every 15 min.
    "db.checkpoint.interval.time": "10s",
    "db.tx_log.rotation.size": "16m",
}


def browser_policy(bolt_port: int) -> dict[str, str]:
    """Keep Neo4j Browser from asking outside hosts for analytics and fonts."""
    return {
        "dbms.security.http_static_content_security_policy_header": (
            "default-src 'self' 'unsafe-inline' data: blob:; "
            f"connect-src 'self' ws://{LOOPBACK}:{bolt_port}; frame-ancestors 'none'"
        )
    }


def configuration(bolt_port: int, http_port: int) -> str:
    """Return the text of `neo4j.conf`."""
    network = {
        "server.default_listen_address": LOOPBACK,
        "server.default_advertised_address": LOOPBACK,
        "server.bolt.listen_address": f":{bolt_port}",
        "server.bolt.advertised_address": f":{bolt_port}",
        "server.http.listen_address": f":{http_port}",
        "server.http.advertised_address": f":{http_port}",
        "server.bolt.enabled": "true",
        "server.http.enabled": "true",
        "dbms.security.auth_enabled": "true",
    }
    settings = network | PRIVACY | browser_policy(bolt_port) | TUNING
    lines = (f"{name}={value}\n" for name, value in settings.items())
    return "# verbgraph writes this file anew at each start.\n" + "".join(lines)


def java_options() -> list[str]:
    opened = ("java.nio", "java.io", "sun.nio.ch", "java.util.concurrent")
    return [
        f"-Xmx{os.environ.get(HEAP_VARIABLE) or '2g'}",
        # Bulk writes on few cores want throughput more than short pauses.
        "-XX:+UseParallelGC",
        "--enable-native-access=ALL-UNNAMED",
        *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in opened),
    ]
