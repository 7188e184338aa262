id: scheduler-overloaded
cause: scheduler_overloaded
about: composer_part
when: part == "scheduler" and cpu > 0.8
binding: waiting > 0
verdict: throttled
rank: 60
headline:
  en: "The scheduler is overloaded, which lengthens every gap between tasks: it uses {cpu:percent} of {cores} vCPU."
  ja: スケジューラーが過負荷で、タスク間の待ち時間が延びています（{cores} vCPU の{cpu:percent}を使用）。
advice:
  - label: lasting
    changes: [{setting: scheduler_cpu, from: cores, to: 2 * cores}]
    en: Give it {to} vCPU in place of {from}.
    ja: CPU を{from} vCPU から{to} vCPU に増やします。
  - label: or
    when: count == 1
    changes: [{setting: scheduler_count, from: count, to: 2}]
    en: Run a second scheduler.
    ja: スケジューラーを2台にします。
details: [by_workload_name]
examples:
  - {name: overloaded, facts: {cpu: 0.81}, binding: false, changes: {scheduler_cpu: 1}, says: [second scheduler]}
  - {name: and passing tasks over, facts: {cpu: 0.95, count: 2, waiting: 9}, binding: true, never_says: [second]}
  - {name: busy, facts: {cpu: 0.8}, fires: false}
