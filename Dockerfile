# The product alone, for docker-compose.yml. Neo4j runs in its own container.
FROM python:3.13-slim
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source && rm -r /source
WORKDIR /data
ENTRYPOINT ["verbgraph"]
