"""What most users would write instead of Calibrant. Usage: pandas_sklearn.py FILE

Per check: ECE, Brier, log loss, AUROC, an isotonic fit, and bootstrap intervals for ECE and Brier.
"""

import json
import sys

import numpy as np
import pandas as pd
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

RESAMPLES = 1000
COLUMNS = ["check", "probability", "label"]


def ece(p, y):
    bins = np.minimum((p * 10).astype(int), 9)
    return np.abs(np.bincount(bins, p - y, 10)).sum() / len(p)


def measure(p, y, random):
    resampled = []
    for _ in range(RESAMPLES):
        rows = random.integers(0, len(p), len(p))
        some_p, some_y = p[rows], y[rows]
        resampled.append((ece(some_p, some_y), np.mean((some_p - some_y) ** 2)))
    return {
        "ece": ece(p, y),
        "brier": brier_score_loss(y, p),
        "logLoss": log_loss(y, np.clip(p, 1e-15, 1 - 1e-15)),
        "auroc": roc_auc_score(y, p),
        "isotonicLevels": len(set(IsotonicRegression().fit(p, y).y_thresholds_)),
        "intervals": np.quantile(resampled, [0.025, 0.975], axis=0).tolist(),
    }


path = sys.argv[1]
if path.endswith(".parquet"):
    table = pd.read_parquet(path, columns=COLUMNS)
else:
    table = pd.read_csv(path, usecols=COLUMNS)
random = np.random.default_rng(1)
results = {
    check: measure(rows.probability.to_numpy(float), rows.label.to_numpy(int), random)
    for check, rows in table.groupby("check")
}
print(json.dumps(results))
