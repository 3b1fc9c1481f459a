# Example rules for Prometheus. The gauges come from the tables and are the same on every node, hence max.
groups:
  - name: hendelse
    rules:
      - alert: HendelseDeadLetters
        expr: max by (subscriber, topic) (hendelse_deliveries{environment="live", state="dead"}) > 0
        labels: {severity: page}
        annotations:
          summary: "{{ $value }} dead letters for {{ $labels.subscriber }} on {{ $labels.topic }}"

      - alert: HendelseConnectionDown
        expr: hendelse_connection_up{environment="live"} == 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} cannot reach the {{ $labels.to }}"

      - alert: HendelseBridgeDown
        expr: min by (bridge, direction) (hendelse_bridge_up{environment="live"}) == 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "The bridge {{ $labels.bridge }} cannot {{ $labels.direction }}"

      - alert: HendelseImportBehind
        expr: max by (bridge) (hendelse_bridge_lag{environment="live", direction="import"}) > 10000
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $value }} messages wait at the broker of {{ $labels.bridge }}"

      - alert: HendelseImportMissedMessages
        expr: max by (bridge) (increase(hendelse_bridge_messages_total{environment="live", outcome="missed"}[1h])) > 0
        labels: {severity: page}
        annotations:
          summary: "The broker of {{ $labels.bridge }} has removed messages before the bridge had read them"

      # A token from the console is checked in the database, so with one of those an outage there fails the scrape.
      - alert: HendelseNotScraped
        expr: up{job="hendelse"} == 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} or its database does not answer"

      - alert: HendelseSubscriberBehind
        expr: >
          max by (subscriber) (hendelse_lag_seconds{environment="live"}) > 300
          unless on (subscriber) hendelse_subscriber_paused{environment="live"} == 1
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.subscriber }} is {{ $value | humanizeDuration }} behind"

      - alert: HendelseBreakerOpen
        expr: max by (subscriber) (hendelse_subscriber_breaker_open{environment="live"}) == 1
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "The breaker of {{ $labels.subscriber }} has stopped it"

      - alert: HendelseAttemptsFailing
        expr: >
          sum by (subscriber) (rate(hendelse_attempts_total{environment="live", outcome="failed"}[10m]))
          / sum by (subscriber) (rate(hendelse_attempts_total{environment="live"}[10m])) > 0.2
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the attempts of {{ $labels.subscriber }} fail"

      - alert: HendelseSubscriberLeftPaused
        expr: max by (subscriber) (hendelse_subscriber_paused{environment="live"}) == 1
        for: 4h
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.subscriber }} has been paused for four hours"

      - alert: HendelseSubscriberRemoved
        expr: max by (subscriber) (hendelse_subscriber_unhandled_topics{environment="live"}) > 0
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "No running node handles some topics of {{ $labels.subscriber }}"
