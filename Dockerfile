# Any Debian with Python 3.11 or later, and its venv module, will do.
ARG BASE=python:3.11-slim

FROM $BASE AS build
COPY . /source
RUN python3 -m venv /opt/kozel \
    && /opt/kozel/bin/pip install --quiet --no-cache-dir '/source[hosting]' \
    && /opt/kozel/bin/pip uninstall --quiet --yes pip setuptools

FROM $BASE
RUN useradd --uid 1000 --user-group --create-home kozel \
    && install --directory --owner kozel --group kozel --mode 700 /data
COPY --from=build /opt/kozel /opt/kozel
COPY deploy/entrypoint /opt/kozel/bin/entrypoint
ENV PATH=/opt/kozel/bin:$PATH LANG=C.UTF-8 KOZEL_DATA=/data PORT=8120
# By default glibc gives busy threads heaps of their own, which a thousand waiting ones do not need.
ENV MALLOC_ARENA_MAX=1
USER 1000:1000
WORKDIR /home/kozel
VOLUME /data
EXPOSE 8120
HEALTHCHECK --timeout=10s --start-period=2m CMD ["python3", "-c", "import os, urllib.request as web; web.build_opener(web.ProxyHandler({})).open('http://127.0.0.1:%s/health' % os.environ['PORT'])"]
ENTRYPOINT ["sh", "/opt/kozel/bin/entrypoint"]
CMD ["gunicorn", "--config", "python:referee.gunicorn_config"]
