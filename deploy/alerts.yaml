# Prometheus alerts for onefold. Every server and worker reports the database's gauges, so each rule
# takes the largest. Scrape each database's processes as one job, whose name starts with "onefold".
groups:
  - name: onefold
    rules:
      - alert: OnefoldDown
        expr: up{job=~"onefold.*"} == 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped"
          description: The process is down, its database does not answer, or the scraper's key has ended. Try /readyz.

      - alert: OnefoldFailsRequests
        expr: |
          sum by (job) (rate(onefold_http_requests_total{status=~"5.."}[5m]))
            / sum by (job) (rate(onefold_http_requests_total[5m])) > 0.01
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests fail"
          description: Look for lines at the levels WARN and ERROR in the log.

      - alert: OnefoldMergesWait
        expr: max by (job) (onefold_merge_wait_seconds) > 60
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "A merge has waited {{ $value | humanizeDuration }} for a worker"
          description: Its accounts take no decisions meanwhile. Check that a worker is running.

      - alert: OnefoldMergesStalled
        expr: max by (job) (onefold_stalled_merges) > 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "Stalled merges: {{ $value }}"
          description: Run "onefold merges list --state stalled", mend what the step's error names, and resume.

      - alert: OnefoldFactHeldTooLong
        expr: max by (job) (onefold_oldest_hold_age_seconds) > 900
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "A fact has been held for {{ $value | humanizeDuration }}"
          description: Run "onefold holds list". Create the account, or retry or reroute the fact.

      - alert: OnefoldAdjustmentsOpen
        expr: max by (job) (onefold_open_adjustments) > 0
        for: 1d
        labels: {severity: ticket}
        annotations:
          summary: "Open adjustments: {{ $value }}"
          description: Run "onefold merges list --state needs_reconciliation", and reconcile each.

      - alert: OnefoldOutboxLags
        expr: max by (job) (onefold_outbox_lag_seconds) > 300
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "A webhook is {{ $value | humanizeDuration }} behind"
          description: Revoked sessions may still be open in your other systems. Run "onefold webhooks list".

      - alert: OnefoldMessagesUnsent
        expr: max by (job) (min_over_time(onefold_unsent_messages[10m])) > 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "Messages to customers have not all gone out for 15 minutes"
          description: Codes and notices of merges may not be arriving. The log has the mail server's or the gateway's error.
