id: pod-ceiling
cause: pod_ceiling
about: composer_environment
when: pods >= 50
binding: pods_pending > 0 and (pods_of_subject > 0 or not live)
verdict: throttled
rank: 42
headline:
  en: Composer 3 runs at most 50 Kubernetes pods at once, and {pods} are wanted.
  ja: Composer 3 で同時に実行できる Kubernetes Pod は50個までですが、{pods}個が要求されています。
advice:
  - label: lasting
    en: Put the pod tasks in a pool of 50 slots, so that the rest wait without failing, or run them on a GKE cluster of your own.
    ja: Pod を使うタスクを50枠のプールに入れて失敗せずに待機させるか、独自の GKE クラスタで実行してください。
examples:
  - {name: over the ceiling, facts: {pods: 58, pods_pending: 8, pods_of_subject: 3}, binding: true}
  - {name: on it, facts: {pods: 50}, binding: false}
  - {name: under it, facts: {pods: 49}, fires: false}
