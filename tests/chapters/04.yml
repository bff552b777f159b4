runs:
  other values: |
    n_topics, seed, mass, n_queries, n_library = 10, 1, 0.625, 200, 1500
  own texts: |
    data, n_topics = [own_a, own_b], 10
wrong:
  "4.1":
    - "def unbeatable(topic): return np.array([1, 0, 0, 0, 0])"
    - "def unbeatable(topic): return 0.5"
    - "def unbeatable(topic): return topic"
    - "def unbeatable(topic): return topic**2 / (topic**2).sum()"
  "4.2":
    - "def disloyal(beta): return 0"
    - "def disloyal(beta): return (inner(beta, beta).argmax(axis=1) == np.arange(len(beta))).sum()"
    - "def disloyal(beta): return inner(beta, beta).argmax(axis=1) != np.arange(len(beta))"
  "4.3":
    - "by_tfidf = np.zeros(len(queries), int)"
    - "by_tfidf = nearest['cosine']"
    - "by_tfidf = cosine_similarity(counts_a, counts_b).max(axis=1)"
    - "by_tfidf = 19.5"
