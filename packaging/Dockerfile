# From the top of the checkout: docker build -f packaging/Dockerfile -t dnaperiod.localhost/dnaperiod:0.1.0 .
# For the GPU, set BUILDER to an image with nvcc, and RUNNER to the release of Debian or Ubuntu that it is made from.
ARG BUILDER=debian:12-slim
ARG RUNNER=debian:12-slim

FROM ${BUILDER} AS builder
RUN apt-get update && apt-get install -y --no-install-recommends make
COPY . /source
RUN make -C /source deb

FROM ${RUNNER}
COPY --from=builder /source/build/packages/*.deb /tmp/
# Nextflow needs ps in a container.
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/*.deb procps \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/*
CMD ["dnaperiod", "--help"]
