FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags='-s -w' -o /out/onefold ./cmd/onefold \
 && mkdir /out/state

FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/onefold /usr/bin/onefold
COPY --from=build --chown=nonroot:nonroot /out/state /var/lib/onefold
# The key file is made here, and a SQLite database unless ONEFOLD_DB is set.
WORKDIR /var/lib/onefold
VOLUME /var/lib/onefold
# This is off loopback, so serve starts only once it is given TLS or ONEFOLD_PRIVATE_NETWORK.
ENV ONEFOLD_LISTEN=0.0.0.0:8080
EXPOSE 8080
ENTRYPOINT ["/usr/bin/onefold"]
CMD ["serve"]
