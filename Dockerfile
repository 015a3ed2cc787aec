FROM python:3.11-slim AS build
RUN pip install --no-cache-dir "uv>=0.14,<0.15"
ENV VIRTUAL_ENV=/opt/kith UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /src

# Dependencies come first, so that a change of code keeps this layer. The pins are constraints and not requirements,
# which leaves out the development tools. EXTRA=models adds PyTorch, without its CUDA libraries.
ARG EXTRA
COPY pyproject.toml requirements.txt README.md ./
RUN uv venv "$VIRTUAL_ENV" \
    && uv pip install --torch-backend cpu --constraints requirements.txt --requirements pyproject.toml \
        ${EXTRA:+--extra "$EXTRA"}

COPY app app
COPY cypher cypher
RUN uv pip install --no-deps .


FROM python:3.11-slim
RUN useradd --uid 10001 --create-home kith \
    && install --directory --owner kith --group kith --mode 700 /data /cache
COPY --from=build /opt/kith /opt/kith
COPY --chmod=644 scripts/ready.py /opt/kith/ready.py
ENV PATH=/opt/kith/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    XDG_CACHE_HOME=/cache \
    HF_HUB_DISABLE_TELEMETRY=1 \
    KITH_DATA_DIR=/data \
    KITH_HOST=0.0.0.0 \
    KITH_PORT=8700
USER 10001
WORKDIR /home/kith
VOLUME ["/data", "/cache"]
EXPOSE 8700

# The long start period covers the first start's downloads.
HEALTHCHECK --interval=10s --timeout=5s --start-period=5m CMD ["python", "/opt/kith/ready.py"]
CMD ["kith", "serve"]
