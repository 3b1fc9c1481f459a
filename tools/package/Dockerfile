# The archive as an image. No container runtime has built this yet. See docs/application/container.md.
ARG BASE=eclipse-temurin:17-jre

FROM $BASE AS archive
ADD hendelse-*.tar.gz /unpacked/
RUN mv /unpacked/hendelse-* /opt/hendelse

FROM $BASE
COPY --from=archive /opt/hendelse /opt/hendelse
RUN useradd --uid 10001 --create-home --home-dir /var/lib/hendelse hendelse
USER 10001
# With no URL the launcher would start a broker in each container, which the other nodes could not reach.
ENV HENDELSE_HOME=/var/lib/hendelse HENDELSE_HOST=0.0.0.0 HENDELSE_BROKER_URL=none
EXPOSE 9080
ENTRYPOINT ["/opt/hendelse/bin/hendelse"]
