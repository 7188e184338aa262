id: concurrency-blocks-scaling
cause: concurrency_blocks_scaling
guide_scenarios: [2]
about: composer_workers
when: >
  workers < max_workers and wanted <= workers and worker_concurrency > suited
  and (each >= 1.5 * suited or (each > suited and cpu >= 0.8))
binding: active > 0 and not cpu < 0.5
verdict: throttled
rank: 41
supersedes: [worker-cpu, workers-not-taking-tasks]
forbids: [worker_concurrency]
headline:
  en: "`worker_concurrency` of {worker_concurrency} keeps Composer from scaling: {running} tasks crowd onto {workers} of at most {max_workers} workers, and the autoscaler sees no queue."
  ja: "`worker_concurrency` が{worker_concurrency}と大きいため、Composer がスケールしません。最大{max_workers}台のうち{workers}台に{running}件が集中し、オートスケーラーからはキューが見えません。"
notes:
  - en: Each runs {each}, where a worker of this size usually takes {suited}.
    ja: 1台あたり{each}件を実行しています。このサイズの標準は{suited}件です。
  - worker_load
advice:
  - when: not cpu < 0.5
    changes:
      - {setting: worker_concurrency, from: worker_concurrency, to: suited}
      - {setting: max_workers, from: max_workers, to: "max(max_workers, ceil(peak / suited))"}
    en: Lower `worker_concurrency` from {from} to {to}, so that tasks queue and workers are added.
    ja: "`worker_concurrency` を{from}から{to}に引き下げます。タスクがキューに入り、ワーカーが増設されるようになります。"
  - label: lasting
    when: cpu < 0.5
    en: The tasks are light, so lower it towards {suited} only if they run slowly.
    ja: タスクは軽いため、実行が遅い場合に限り{suited}程度まで引き下げてください。
details: [autoscaler_model, usual_concurrency, by_workload_name]
examples:
  - name: the guide's numbers
    facts: {workers: 2, max_workers: 10, worker_concurrency: 100, suited: 24, running: 200, each: 100, peak: 200, wanted: 2, active: 200}
    binding: true
    changes: {worker_concurrency: 24, max_workers: 10}
  - name: light tasks
    facts: {worker_concurrency: 24, running: 20, each: 20, active: 20, cpu: 0.2}
    binding: false
    changes: {}
  - {name: high but unused, facts: {worker_concurrency: 24, running: 8, each: 8, active: 8}, fires: false}
  - {name: the autoscaler sees a need, facts: {worker_concurrency: 24, running: 24, each: 24, wanted: 2}, fires: false}
