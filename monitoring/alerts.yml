# Prometheus alert rules for jompt. Test them with: promtool test rules alerts_test.yml
groups:
  - name: jompt
    rules:
      - alert: JomptApplicationStuck
        expr: jompt_findings{kind=~"lock_deadlock|pool_starvation|barrier_missing_party|abandoned_lock|lock_upgrade|class_init_deadlock"} > 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} has threads that cannot go on: {{ $labels.kind }}"
          description: "Run `java -jar jompt.jar doctor PID` there for the chain of waits."

      - alert: JomptSilentFault
        expr: jompt_findings{kind=~"unobserved_failure|periodic_task_died|queue_growth|blocked_workers|pinned_virtual_thread|leaked_pool|compensation_storm|lock_order_inversion"} > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} has a fault that throws nothing: {{ $labels.kind }}"
          description: "The agent's report page and its standard error name the site."

      - alert: JomptLockContention
        expr: sum without (site) (rate(jompt_lock_blame_seconds_total[5m])) > 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "On {{ $labels.instance }}, {{ $value | humanize }} threads on average wait for {{ $labels.lock }}"
          description: "The site label of jompt_lock_blame_seconds_total names who holds it."

      - alert: JomptTasksQueueTooLong
        expr: rate(jompt_task_queue_seconds_sum[5m]) / rate(jompt_task_queue_seconds_count[5m]) > 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "On {{ $labels.instance }}, tasks queue {{ $value | humanizeDuration }} on average in {{ $labels.pool }}"
          description: "jompt_threads shows whether the pool's workers are busy or blocked."

      - alert: JomptTasksFailing
        expr: |
          sum without (outcome) (rate(jompt_tasks_finished_total{outcome="failed"}[5m]))
            / sum without (outcome) (rate(jompt_tasks_finished_total[5m])) > 0.05
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "On {{ $labels.instance }}, {{ $value | humanizePercentage }} of the tasks in {{ $labels.pool }} throw"
          description: "The report's table of tasks names their sites."

      - alert: JomptTasksRejected
        expr: rate(jompt_tasks_finished_total{outcome="rejected"}[5m]) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "On {{ $labels.instance }}, {{ $labels.pool }} keeps rejecting tasks"
          description: "Its queue is full, or it has been shut down."

      - alert: JomptRuleOff
        expr: jompt_rule_active == 0 and max_over_time(jompt_rule_active[1d]) == 1
        for: 10m
        labels:
          severity: info
        annotations:
          summary: "jompt on {{ $labels.instance }} no longer watches {{ $labels.rule }}"
          description: "A new JDK or an exclude option switched the rule off. The agent says why at start."

      - alert: JomptDroppingData
        expr: rate(jompt_dropped_total[5m]) > 0
        for: 30m
        labels:
          severity: info
        annotations:
          summary: "jompt on {{ $labels.instance }} has reached its bound on {{ $labels.what }}"
          description: "The application is unaffected, but some detail is missing from the metrics."
