version: 1
imports:
  - path: imported.yml
    ignoreRules:
      - expected: 使わない
rules:
  - Cookie
  - expected: JS
    pattern: js
    options:
      wordBoundary: true
  - expected: サーバー
    pattern: /サーバ(?!ー)/
  - expected: $1Web$2
    pattern: /(の)ウェブ(版)?/
  - expected: さらに
    pattern: /(変)?更に/
    regexpMustEmpty: $1
  - expected: $1 件
    pattern: /(\d+)件/
  - expected: ハードウェア
    patterns: [ハードウエアー, ハードウエア]
  - expected: プルリクエスト
    pattern: /\bpull request\b/i
  - expected: とき
    pattern: /(?<=する)時(?![間点])/
