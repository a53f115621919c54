"""The figures of pandas_sklearn.py, tuned by an expert. Usage: polars_numpy.py FILE"""

import json
import sys

import numpy as np
import polars as pl
from scipy.optimize import isotonic_regression

RESAMPLES = 1000
BINS = 10


def bin_of(p):
    return np.minimum((p * BINS).astype(int), BINS - 1)


def sort_together(p, y):
    """One sort, with the label carried in the lowest bit."""
    keys = (p.view(np.uint64) << np.uint64(1)) | y.astype(np.uint64)
    keys.sort()
    return (keys >> np.uint64(1)).view(float), (keys & np.uint64(1)).astype(float)


def resample_cells(scores, yes, no, random):
    """For heavy ties: draw counts of each score and label."""
    rows = int(yes.sum() + no.sum())
    gaps = np.r_[scores - 1, scores]
    drawn = random.multinomial(rows, np.r_[yes, no] / rows, RESAMPLES)
    by_bin = np.zeros((len(gaps), BINS))
    by_bin[np.arange(len(gaps)), np.tile(bin_of(scores), 2)] = gaps
    return np.c_[np.abs(drawn @ by_bin).sum(1), drawn @ (gaps * gaps)] / rows


def resample_at_once(p, y, random):
    """For few rows: every resample in one array."""
    drawn = random.integers(0, len(p), (RESAMPLES, len(p)))
    gaps = (p - y)[drawn]
    bins = bin_of(p)[drawn] + BINS * np.arange(RESAMPLES)[:, None]
    sums = np.bincount(bins.ravel(), gaps.ravel(), BINS * RESAMPLES).reshape(RESAMPLES, BINS)
    return np.c_[np.abs(sums).sum(1), (gaps * gaps).sum(1)] / len(p)


def resample_by_bin(p, y, random):
    """Otherwise: draw each bin's size, then its rows, which lie together in memory."""
    gaps = p - y
    starts = np.searchsorted(bin_of(p), np.arange(BINS + 1))
    rows, drawn = np.empty(len(p), int), np.empty(len(p))
    results = []
    for sizes in random.multinomial(len(p), np.diff(starts) / len(p), RESAMPLES):
        used = np.flatnonzero(sizes)
        np.concatenate([random.integers(starts[b], starts[b + 1], sizes[b]) for b in used], out=rows)
        gaps.take(rows, out=drawn, mode="clip")
        sums = np.add.reduceat(drawn, np.cumsum(sizes[used]) - sizes[used])
        results.append((np.abs(sums).sum(), np.einsum("i,i", drawn, drawn)))
    return np.array(results) / len(p)


def measure(p, y, random):
    p, y = sort_together(p, y)
    starts = np.flatnonzero(np.r_[True, p[1:] != p[:-1]])
    scores, sizes, yes = p[starts], np.diff(np.r_[starts, len(p)]), np.add.reduceat(y, starts)
    no = sizes - yes
    if len(scores) * 16 < len(p):
        resampled = resample_cells(scores, yes, no, random)
    else:
        resampled = (resample_at_once if len(p) < 2000 else resample_by_bin)(p, y, random)
    clipped = np.clip(scores, 1e-15, 1 - 1e-15)
    return {
        "ece": np.abs(np.bincount(bin_of(scores), sizes * scores - yes, BINS)).sum() / len(p),
        "brier": (yes * (1 - scores) ** 2 + no * scores**2).sum() / len(p),
        "logLoss": -(yes * np.log(clipped) + no * np.log1p(-clipped)).sum() / len(p),
        "auroc": (yes * (np.cumsum(no) - no / 2)).sum() / yes.sum() / no.sum(),
        "isotonicLevels": len(isotonic_regression(yes / sizes, weights=sizes).weights),
        "intervals": np.quantile(resampled, [0.025, 0.975], axis=0).tolist(),
    }


path = sys.argv[1]
if path.endswith(".parquet"):
    query = pl.scan_parquet(path)
else:
    query = pl.scan_csv(path, schema_overrides={"check": pl.Categorical, "label": pl.Int8})
checks = query.select("check", "probability", "label").collect().partition_by("check", as_dict=True)
random = np.random.Generator(np.random.SFC64(1))
results = {
    check: measure(rows["probability"].to_numpy(), rows["label"].to_numpy(), random)
    for (check,), rows in sorted(checks.items())
}
print(json.dumps(results))
