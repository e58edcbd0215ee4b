FROM python:3.13-slim

# pygraphviz brings Graphviz, but not these libraries. It is given no text, so needs no font.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        libexpat1 libglib2.0-0 libx11-6 libxext6 libxrender1 \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml README.md /src/
COPY examples /src/examples
COPY services /src/services
COPY clients/python /src/clients/python
RUN pip install --no-cache-dir /src \
    && useradd --system --no-create-home soapwort \
    && install --directory --owner soapwort /data

USER soapwort
ENV SOAPWORT_BIND=0.0.0.0:8000 SOAPWORT_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["soapwort", "serve"]
