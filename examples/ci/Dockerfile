# An image that builds and tests CUDA projects without a GPU. In cucc's checkout:
#
#   ./dev package
#   docker build -t cucc -f examples/ci/Dockerfile build/packages
FROM debian:12
COPY cucc_*.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends /tmp/cucc_*.deb cmake make ninja-build \
    && rm -rf /tmp/cucc_*.deb /var/lib/apt/lists/*
ENV PATH=/opt/cucc/bin:$PATH CMAKE_TOOLCHAIN_FILE=/opt/cucc/share/cucc/toolchain.cmake
