# Prometheus alert rules for jompt. Test them with: promtool test rules alerts_test.yml
groups:
  - name: jompt
    rules:
      - alert: JomptApplicationStuck
        expr: jompt_findings{kind=~"lock_deadlock|pool_starvation|barrier_missing_party|abandoned_lock|lock_upgrade|class_init_deadlock|join_deadlock|resource_exhausted|orphaned_wait|event_loop_blocked|stuck_holder|spinning_thread|exit_blocked"} > 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} has threads that cannot go on: {{ $labels.kind }}"
          description: "Run `java -jar jompt.jar doctor PID` there for the chain of waits."

      - alert: JomptSilentFault
        expr: jompt_findings{kind=~"unobserved_failure|periodic_task_died|queue_growth|blocked_workers|pinned_virtual_thread|leaked_pool|compensation_storm|lock_order_inversion|pool_at_limit"} > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} has a fault that throws nothing: {{ $labels.kind }}"
          description: "The agent's report page and its standard error name the site."

      - alert: JomptSlowCode
        expr: jompt_findings{kind=~"hot_lock|barrier_imbalance|low_parallelism|tiny_tasks|serial_code|one_at_a_time|blocking_tasks|short_of_cores|gc_bound|spin_wait"} > 0
        for: 10m
        labels:
          severity: info
        annotations:
          summary: "{{ $labels.instance }} is slower than it need be: {{ $labels.kind }}"
          description: "The agent's report page names the method and says what to change."

      # Blame can lag behind a long hold, and the waiters' gauge misses waits between two scrapes.
      - alert: JomptLockContention
        expr: |
          sum without (site) (rate(jompt_lock_blame_seconds_total[5m])) > 1
            or (avg_over_time(jompt_lock_waiters[5m]) > 1 and jompt_lock_waiters > 0)
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "On {{ $labels.instance }}, {{ $value | humanize }} threads on average wait for {{ or $labels.name $labels.lock }}"
          description: "The site label of jompt_lock_blame_seconds_total names who holds it."

      # A semaphore of which nothing is ever taken is a signal, and its waiters are idle.
      - alert: JomptResourceSaturated
        expr: |
          (rate(jompt_resource_wait_seconds_sum[5m]) > 1
            or (avg_over_time(jompt_resource_waiters[5m]) > 1 and jompt_resource_waiters > 0))
          and max_over_time(jompt_resource_in_use[5m]) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "On {{ $labels.instance }}, {{ $value | humanize }} threads on average wait for a unit of {{ or $labels.name $labels.resource }}"
          description: "The site label of jompt_resource_blame_seconds_total names who takes the units."

      # Three scrapes in four find a queue, and the pool has no worker to spare.
      - alert: JomptPoolSaturated
        expr: |
          quantile_over_time(0.25, jompt_pool_queued_tasks[5m]) >= 1
            unless ignoring (state) rate(jompt_state_seconds_total{state="idle"}[5m]) > 0.5
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "On {{ $labels.instance }}, every worker of {{ or $labels.name $labels.pool }} is busy and tasks wait"
          description: "The report's bottleneck says what the workers wait for."

      - alert: JomptTasksQueueTooLong
        expr: rate(jompt_task_queue_seconds_sum[5m]) / rate(jompt_task_queue_seconds_count[5m]) > 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "On {{ $labels.instance }}, tasks queue {{ $value | humanizeDuration }} on average in {{ or $labels.name $labels.pool }}"
          description: "jompt_threads shows whether the pool's workers are busy or blocked."

      - alert: JomptTasksFailing
        expr: |
          sum without (outcome) (rate(jompt_tasks_finished_total{outcome="failed"}[5m]))
            / sum without (outcome) (rate(jompt_tasks_finished_total[5m])) > 0.05
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "On {{ $labels.instance }}, {{ $value | humanizePercentage }} of the tasks in {{ or $labels.name $labels.pool }} throw"
          description: "The report's table of tasks names their sites."

      - alert: JomptTasksRejected
        expr: rate(jompt_tasks_finished_total{outcome="rejected"}[5m]) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "On {{ $labels.instance }}, {{ or $labels.name $labels.pool }} keeps rejecting tasks"
          description: "Its queue is full, or it has been shut down."

      # A redeploy often changes the instance label, so any JVM of the job counts. Once raised,
      # the alert holds itself for as long as the rule is off.
      - alert: JomptRuleOff
        expr: |
          jompt_rule_active == 0 and on (job, rule)
            (max_over_time(jompt_rule_active[1d]) == 1 or ALERTS{alertname="JomptRuleOff"})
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
