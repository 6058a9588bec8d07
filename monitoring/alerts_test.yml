# In each test, instance a has the fault and b has not. No alert fires before its time,
# or once its cause has gone.
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'jompt_findings{instance="a",kind="lock_deadlock"}', values: '0 1x40'}
      - {series: 'jompt_findings{instance="b",kind="hot_lock"}', values: '1x40'}
    alert_rule_test:
      - {alertname: JomptApplicationStuck, eval_time: 1m, exp_alerts: []}
      - alertname: JomptApplicationStuck
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a, kind: lock_deadlock}
            exp_annotations:
              summary: "a has threads that cannot go on: lock_deadlock"
              description: "Run `java -jar jompt.jar doctor PID` there for the chain of waits."

  - interval: 1m
    input_series:
      - {series: 'jompt_findings{instance="a",kind="periodic_task_died"}', values: '1x40'}
      - {series: 'jompt_findings{instance="b",kind="periodic_task_died"}', values: '0x40'}
    alert_rule_test:
      - {alertname: JomptSilentFault, eval_time: 4m, exp_alerts: []}
      - alertname: JomptSilentFault
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, kind: periodic_task_died}
            exp_annotations:
              summary: "a has a fault that throws nothing: periodic_task_died"
              description: "The agent's report page and its standard error name the site."

  - interval: 1m
    input_series:
      - {series: 'jompt_lock_blame_seconds_total{instance="a",lock="at",name="L",site="x"}', values: '0+45x40'}
      - {series: 'jompt_lock_blame_seconds_total{instance="a",lock="at",name="L",site="y"}', values: '0+45x40'}
      - {series: 'jompt_lock_blame_seconds_total{instance="b",lock="at",name="L",site="x"}', values: '0+45x40'}
    alert_rule_test:
      - {alertname: JomptLockContention, eval_time: 9m, exp_alerts: []}
      - alertname: JomptLockContention
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, lock: at, name: L}
            exp_annotations:
              summary: "On a, 1.5 threads on average wait for L"
              description: "The site label of jompt_lock_blame_seconds_total names who holds it."

  - interval: 1m
    input_series:
      - {series: 'jompt_task_queue_seconds_sum{instance="a",pool="at",name="P"}', values: '0+120x40'}
      - {series: 'jompt_task_queue_seconds_count{instance="a",pool="at",name="P"}', values: '0+60x40'}
      - {series: 'jompt_task_queue_seconds_sum{instance="b",pool="at",name="P"}', values: '0x40'}
      - {series: 'jompt_task_queue_seconds_count{instance="b",pool="at",name="P"}', values: '0x40'}
    alert_rule_test:
      - {alertname: JomptTasksQueueTooLong, eval_time: 9m, exp_alerts: []}
      - alertname: JomptTasksQueueTooLong
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, pool: at, name: P}
            exp_annotations:
              summary: "On a, tasks queue 2s on average in P"
              description: "jompt_threads shows whether the pool's workers are busy or blocked."

  - interval: 1m
    input_series:
      - {series: 'jompt_tasks_finished_total{instance="a",pool="at",name="P",outcome="failed"}', values: '0+60x40'}
      - {series: 'jompt_tasks_finished_total{instance="a",pool="at",name="P",outcome="completed"}', values: '0+180x40'}
      - {series: 'jompt_tasks_finished_total{instance="b",pool="at",name="P",outcome="failed"}', values: '0+1x40'}
      - {series: 'jompt_tasks_finished_total{instance="b",pool="at",name="P",outcome="completed"}', values: '0+180x40'}
    alert_rule_test:
      - {alertname: JomptTasksFailing, eval_time: 9m, exp_alerts: []}
      - alertname: JomptTasksFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, pool: at, name: P}
            exp_annotations:
              summary: "On a, 25% of the tasks in P throw"
              description: "The report's table of tasks names their sites."

  - interval: 1m
    input_series:
      - {series: 'jompt_tasks_finished_total{instance="a",pool="at",name="P",outcome="rejected"}', values: '0+1x40'}
      - {series: 'jompt_tasks_finished_total{instance="b",pool="at",name="P",outcome="rejected"}', values: '0 9x40'}
    alert_rule_test:
      - {alertname: JomptTasksRejected, eval_time: 9m, exp_alerts: []}
      - alertname: JomptTasksRejected
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, pool: at, name: P, outcome: rejected}
            exp_annotations:
              summary: "On a, P keeps rejecting tasks"
              description: "Its queue is full, or it has been shut down."

  - interval: 4m
    input_series:
      - {series: 'jompt_rule_active{job="j",instance="old",rule="phaser"}', values: '1 stale'}
      - {series: 'jompt_rule_active{job="j",instance="a",rule="phaser"}', values: '_ 0x400 1x9'}
      - {series: 'jompt_rule_active{job="k",instance="b",rule="phaser"}', values: '0x410'}
    alert_rule_test:
      - {alertname: JomptRuleOff, eval_time: 9m, exp_alerts: []}
      - alertname: JomptRuleOff
        eval_time: 26h
        exp_alerts:
          - exp_labels: {severity: info, job: j, instance: a, rule: phaser}
            exp_annotations:
              summary: "jompt on a no longer watches phaser"
              description: "A new JDK or an exclude option switched the rule off. The agent says why at start."
      - {alertname: JomptRuleOff, eval_time: 27h, exp_alerts: []}

  - interval: 1m
    input_series:
      - {series: 'jompt_findings{instance="a",kind="gc_bound"}', values: '1x20 0x20'}
      - {series: 'jompt_findings{instance="b",kind="gc_bound"}', values: '1x5 0x35'}
    alert_rule_test:
      - {alertname: JomptSlowCode, eval_time: 9m, exp_alerts: []}
      - alertname: JomptSlowCode
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: info, instance: a, kind: gc_bound}
            exp_annotations:
              summary: "a is slower than it need be: gc_bound"
              description: "The agent's report page names the method and says what to change."
      - {alertname: JomptSlowCode, eval_time: 21m, exp_alerts: []}

  # One long hold, which has no blame yet.
  - interval: 1m
    input_series:
      - {series: 'jompt_lock_waiters{instance="a",lock="at",name="L"}', values: '3x20 0x20'}
      - {series: 'jompt_lock_waiters{instance="b",lock="at",name="L"}', values: '1x40'}
    alert_rule_test:
      - {alertname: JomptLockContention, eval_time: 9m, exp_alerts: []}
      - alertname: JomptLockContention
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, lock: at, name: L}
            exp_annotations:
              summary: "On a, 3 threads on average wait for L"
              description: "The site label of jompt_lock_blame_seconds_total names who holds it."
      - {alertname: JomptLockContention, eval_time: 21m, exp_alerts: []}

  # Many short waits, which no scrape meets.
  - interval: 1m
    input_series:
      - {series: 'jompt_resource_wait_seconds_sum{instance="a",resource="at",name="R",kind="semaphore"}', values: '0+180x20 3600x20'}
      - {series: 'jompt_resource_in_use{instance="a",resource="at",name="R",kind="semaphore"}', values: '2x40'}
      - {series: 'jompt_resource_wait_seconds_sum{instance="b",resource="at",name="R",kind="semaphore"}', values: '0+180x40'}
      - {series: 'jompt_resource_in_use{instance="b",resource="at",name="R",kind="semaphore"}', values: '0x40'}
    alert_rule_test:
      - {alertname: JomptResourceSaturated, eval_time: 9m, exp_alerts: []}
      - alertname: JomptResourceSaturated
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, resource: at, name: R, kind: semaphore}
            exp_annotations:
              summary: "On a, 3 threads on average wait for a unit of R"
              description: "The site label of jompt_resource_blame_seconds_total names who takes the units."
      - {alertname: JomptResourceSaturated, eval_time: 25m, exp_alerts: []}

  # Waits that do not end.
  - interval: 1m
    input_series:
      - {series: 'jompt_resource_waiters{instance="a",resource="at",name="R",kind="semaphore"}', values: '18x20 0x20'}
      - {series: 'jompt_resource_in_use{instance="a",resource="at",name="R",kind="semaphore"}', values: '2x40'}
    alert_rule_test:
      - {alertname: JomptResourceSaturated, eval_time: 9m, exp_alerts: []}
      - alertname: JomptResourceSaturated
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, resource: at, name: R, kind: semaphore}
            exp_annotations:
              summary: "On a, 18 threads on average wait for a unit of R"
              description: "The site label of jompt_resource_blame_seconds_total names who takes the units."
      - {alertname: JomptResourceSaturated, eval_time: 21m, exp_alerts: []}

  - interval: 1m
    input_series:
      - {series: 'jompt_pool_queued_tasks{instance="a",pool="at",name="P"}', values: '80x20 0x20'}
      - {series: 'jompt_pool_queued_tasks{instance="b",pool="at",name="P"}', values: '2x40'}
      - {series: 'jompt_state_seconds_total{instance="b",pool="at",name="P",state="idle"}', values: '0+120x40'}
    alert_rule_test:
      - {alertname: JomptPoolSaturated, eval_time: 9m, exp_alerts: []}
      - alertname: JomptPoolSaturated
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, pool: at, name: P}
            exp_annotations:
              summary: "On a, every worker of P is busy and tasks wait"
              description: "The report's bottleneck says what the workers wait for."
      - {alertname: JomptPoolSaturated, eval_time: 23m, exp_alerts: []}

  - interval: 1m
    input_series:
      - {series: 'jompt_dropped_total{instance="a",what="sites"}', values: '0+1x40'}
      - {series: 'jompt_dropped_total{instance="b",what="sites"}', values: '7x40'}
    alert_rule_test:
      - {alertname: JomptDroppingData, eval_time: 29m, exp_alerts: []}
      - alertname: JomptDroppingData
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: info, instance: a, what: sites}
            exp_annotations:
              summary: "jompt on a has reached its bound on sites"
              description: "The application is unaffected, but some detail is missing from the metrics."
