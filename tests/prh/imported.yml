version: 1
rules:
  - expected: できる
    pattern: 出来る
  - expected: 使わない
    pattern: 保存
  - expected: サーバー
    pattern: 計算機
