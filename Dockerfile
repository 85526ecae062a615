# The product alone, for docker-compose.yml. Neo4j runs in its own container.
FROM python:3.13-slim
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[cluster,text,web]" \
    && rm -r /source
ARG MODELS=""
RUN for model in $MODELS; do python -m spacy download "$model" || exit; done
WORKDIR /data
ENTRYPOINT ["verbgraph"]
