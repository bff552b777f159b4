runs:
  other values: |
    kept, n_topics, size, seed = 1, 3, 60, 1
  own texts: |
    data, size = [own_a, own_b], 100
wrong:
  "19.1":
    - "def smallest(q, tests): return 18"
    - "def smallest(q, tests): return np.ceil(np.log(1 / 0.05) / evidence(1, 1, q))"
    - "def smallest(q, tests): return np.log(tests / 0.05) // evidence(1, 1, q)"
  "19.2":
    - "precision = 0.123"
    - "precision = status == truth"
