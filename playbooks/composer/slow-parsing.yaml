id: slow-parsing
cause: slow_dag_parsing
about: composer_part
# Google's mark is 10 s. A question about one DAG hears of it only once it is a delay worth knowing.
when: parse_seconds > (30 if subject else 10)
binding: false
verdict: clear
rank: 72
headline:
  en: Parsing all DAG files takes {parse_seconds:duration}; Google advises about 10 s. Changes to DAGs take that much longer to arrive.
  ja: すべての DAG ファイルの解析に{parse_seconds:duration}かかっています（Google の目安は約10秒）。DAG の変更の反映もその分遅れます。
advice:
  - label: lasting
    en: Find the slow files, and move imports and calls out of their top level.
    ja: 遅いファイルを特定し、インポートや呼び出しをトップレベルから移してください。
    airflow: dags report
  - label: or
    when: part == "dag_processor" and cpu > 0.8
    changes: [{setting: dag_processor_cpu, from: cores, to: 2 * cores}]
    en: Give the DAG processor {to} vCPU in place of {from}, as it uses {cpu:percent}.
    ja: DAG プロセッサの CPU 使用率は{cpu:percent}のため、{from} vCPU から{to} vCPU に増やします。
examples:
  - {name: slow, facts: {parse_seconds: 11}, binding: false}
  - {name: short of CPU, facts: {part: dag_processor, parse_seconds: 90, cores: 1, cpu: 0.9}, says: [2 vCPU]}
  - {name: on the mark, facts: {parse_seconds: 10}, fires: false}
  - {name: beside the question, facts: {parse_seconds: 30, subject: d}, fires: false}
