# Arcani's server. server/compose.yaml puts HTTPS in front of it; see docs/hosting.md.
ARG PYTHON=docker.io/library/python:3.11-slim-bookworm
FROM ${PYTHON}

COPY pyproject.toml constraints.txt README.md LICENSE /tmp/arcani/
COPY src /tmp/arcani/src
RUN python3 -m venv /opt/arcani \
    && /opt/arcani/bin/pip install --no-cache-dir --constraint /tmp/arcani/constraints.txt /tmp/arcani \
    && rm -r /tmp/arcani \
    && useradd --system --uid 999 --create-home --home-dir /data arcani

USER arcani
WORKDIR /data
ENV PATH=/opt/arcani/bin:$PATH ARCANI_DB=/data/arcani.db PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["arcani"]
CMD ["serve", "--host", "0.0.0.0", "--nightly-backups", "14"]
