# Built from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.11-bookworm AS build
# For a worker that trains: postgres,redis,forecast,language,negotiator
ARG EXTRAS=postgres,redis
COPY . /source
RUN python -m venv /opt/negolab \
    && /opt/negolab/bin/pip install --no-cache-dir -c /source/requirements.txt "/source[$EXTRAS]"

FROM python:3.11-slim-bookworm
# libsvm needs OpenMP.
RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 negolab \
    && install -d -o negolab -m 700 /data
COPY --from=build /opt/negolab /opt/negolab
ENV PATH=/opt/negolab/bin:$PATH NEGOLAB_HOME=/data HF_HOME=/data/hub
USER negolab
VOLUME /data
EXPOSE 8000
CMD ["negolab", "serve", "--host", "0.0.0.0"]
