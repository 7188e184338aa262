FROM python:3.11-slim-trixie AS build
WORKDIR /build
COPY requirements.txt ./
RUN python -m venv /opt/dagdoctor \
    && /opt/dagdoctor/bin/pip install --no-cache-dir --no-deps --only-binary :all: -r requirements.txt
COPY pyproject.toml README.md ./
COPY bot ./bot
COPY playbooks ./playbooks
# `pip check` fails the build when the pins have fallen behind pyproject.toml.
RUN /opt/dagdoctor/bin/pip install --no-cache-dir --no-deps . \
    && /opt/dagdoctor/bin/pip check \
    && /opt/dagdoctor/bin/pip uninstall --yes pip setuptools

FROM python:3.11-slim-trixie
COPY --from=build /opt/dagdoctor /opt/dagdoctor
# The default SQLite file goes in the working directory.
RUN install -d -o 10001 -g 10001 /var/lib/dagdoctor
WORKDIR /var/lib/dagdoctor
ENV PATH=/opt/dagdoctor/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
    DAGDOCTOR_CONFIG=/etc/dagdoctor/dagdoctor.yaml \
    PORT=8080
USER 10001:10001
EXPOSE 8080
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/health'); assert c.getresponse().status == 200"]
ENTRYPOINT ["dagdoctor"]
CMD ["serve", "--host", "0.0.0.0"]
