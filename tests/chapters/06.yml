runs:
  other values: |
    data, seed = ["twitter"], 1
    sentence, paraphrase = "Taxes will rise, and taxes will hurt.", "Taxes will fall."
    unrelated, shorter = "The physician treats a patient", "Prices"
  own texts: |
    data = [own_labelled]
wrong:
  "6.1":
    - "one_word = 0.5"
    - "one_word = cost[0] * b"
    - "one_word = cost[0] * b.to_numpy()"
    - "one_word = cost[0].sum()"
    - "one_word = cost[0].min()"
  "6.2":
    - "def blind_wmd(first, second): return 2.0"
    - "def blind_wmd(first, second): return wmd_pot(first, second)"
    - "def blind_wmd(first, second): return masses(first).sub(masses(second), fill_value=0).abs().sum() / 2"
  "6.3":
    - 'short_errors = {"WMD": 0, "normalised counts": 0}'
    - 'short_errors = {"WMD": vote.error, "normalised counts": votes["normalised counts, L1"].error}'
    - "short_errors = [10.0, 20.0]"
