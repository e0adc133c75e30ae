ARG BASE=debian:12

# Compiles it.
FROM --platform=$BUILDPLATFORM ${BASE} AS build
ENV MODE=release JOBS=2
RUN make \
    install

FROM scratch
COPY --from=build /app /app
ENTRYPOINT ["/app"]
