id: environment-updating
cause: environment_updating
about: composer_environment
when: state in ("UPDATING", "CREATING")
binding: false
verdict: clear
rank: 10
headline:
  - when: state == "CREATING"
    en: The Composer environment is still being created.
    ja: Composer 環境はまだ作成中です。
  - en: The Composer environment is being updated. Workers may restart, and it takes no other change until that ends.
    ja: Composer 環境は更新中です。ワーカーが再起動する場合があり、完了するまで他の変更はできません。
examples:
  - {name: updating, facts: {state: UPDATING}, says: [no other change]}
  - {name: running, fires: false}
