FROM python:3.11-slim-bookworm

# PDFs take other scripts than Latin from these.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt /source \
    && rm -rf /source \
    && useradd --system --create-home battleline \
    && install -d -o battleline /data

USER battleline
ENV BATTLELINE_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["battleline", "serve", "--host", "0.0.0.0"]
