"""Prints the values that statistics.rs expects. The tests do not run it.

pip install scipy pingouin
python expected_statistics.py > fixtures/expected-statistics.json
"""

import itertools
import json
import math
import random
from collections.abc import Callable
from importlib.metadata import version

import numpy as np
import pandas as pd
import pingouin as pg
from scipy import stats

Sample = list[float]
Fields = dict[str, object]
Draw = Callable[[int], float]

RANDOM = random.Random(15)
# The most participants for whom every pattern of signs is tried.
MOST_PERMUTED = 12


def tails() -> Fields:
    return {
        "f": [
            {"x": x, "df1": df1, "df2": df2, "sf": stats.f.sf(x, df1, df2)}
            for x in (0.2, 3.0, 400.0)
            for df1, df2 in ((1, 4), (2.5, 17.3), (6, 300))
        ],
        "t": [
            {"x": x, "df": df, "sf": stats.t.sf(x, df)}
            for x in (0.1, 2.0, 35.0)
            for df in (1, 7.5, 500)
        ],
        # SciPy's integral loses its digits further out.
        "studentized_range": [
            {"q": q, "k": k, "df": df, "sf": stats.studentized_range.sf(q, k, df)}
            for q in (0.5, 3.5, 6.0)
            for k, df in ((2, 3), (4, 12.5), (9, 200))
        ],
    }


def long_table(groups: list[Sample]) -> pd.DataFrame:
    rows = [(g, s, v) for g, group in enumerate(groups) for s, v in enumerate(group)]
    return pd.DataFrame(rows, columns=["group", "subject", "value"])


def capping(group: Sample) -> Fields:
    q1, q3 = np.percentile(group, [25, 75])
    lower, upper = q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1)
    capped = np.clip(group, lower, upper).tolist()
    return {"q1": q1, "q3": q3, "lower": lower, "upper": upper, "capped": capped}


def t_test(a: Sample, b: Sample, *, paired: bool) -> Fields:
    result = stats.ttest_rel(a, b) if paired else stats.ttest_ind(a, b, equal_var=False)
    interval = list(result.confidence_interval())
    return {"t": result.statistic, "df": float(result.df), "p": result.pvalue, "ci95": interval}


def holm(tests: list[Fields]) -> Fields:
    return {"p_adjusted": pg.multicomp([test["p"] for test in tests], method="holm")[1].tolist()}


def levene(groups: list[Sample], centre: str) -> Fields:
    result = stats.levene(*groups, center=centre)
    return {"statistic": result.statistic, "p": result.pvalue}


def anova(table: pd.DataFrame) -> Fields:
    row = table.iloc[0]
    degrees = {"df1": float(row["ddof1"]), "df2": float(row["ddof2"])}
    return {"pingouin": {"F": row["F"], **degrees, "p": row["p_unc"], "eta2": row["np2"]}}


def between(groups: list[Sample]) -> Fields:
    columns = {"data": long_table(groups), "dv": "value", "between": "group"}
    pairs = list(itertools.combinations(groups, 2))
    tests = [t_test(a, b, paired=False) for a, b in pairs]
    return {
        "iqr_capping": [capping(group) for group in groups],
        "levene_median": levene(groups, "median"),
        "levene_mean": levene(groups, "mean"),
        "anova": anova(pg.anova(**columns)),
        "welch_anova": anova(pg.welch_anova(**columns)),
        "games_howell": [{"p_quadrature": p} for p in pg.pairwise_gameshowell(**columns)["pval"]],
        "pairs": [
            {"welch_t": test, "hedges_g": pg.compute_effsize(a, b, eftype="hedges")}
            for test, (a, b) in zip(tests, pairs, strict=True)
        ],
        "holm_welch_t": holm(tests),
    }


def wilcoxon(a: Sample, b: Sample) -> Fields:
    # Rounding keeps differences that are equal on paper tied.
    differences = [round(x - y, 9) for x, y in zip(a, b, strict=True) if x != y]
    normal = stats.wilcoxon(differences, correction=True, method="asymptotic")
    found: Fields = {"normal_continuity": {"statistic": normal.statistic, "p": normal.pvalue}}
    if len(differences) <= MOST_PERMUTED:
        exact = stats.wilcoxon(differences, method=stats.PermutationMethod(n_resamples=math.inf))
        found["exact_permutation"] = {"p": exact.pvalue}
    return found


def within(matrix: list[Sample]) -> Fields:
    conditions = [list(column) for column in zip(*matrix, strict=True)]
    table = long_table(conditions)
    columns = {"data": table, "dv": "value", "within": "group", "subject": "subject"}
    repeated = pg.rm_anova(**columns, correction=True, effsize="ng2").iloc[0]
    ranked = pg.friedman(**columns).iloc[0]
    pairs = list(itertools.combinations(conditions, 2))
    tests = [t_test(a, b, paired=True) for a, b in pairs]
    return {
        "rm_anova": {
            "pingouin": {
                "F": repeated["F"],
                "df2": float(repeated["ddof2"]),
                "p": repeated["p_unc"],
                "gg_epsilon": repeated["eps"],
                "p_gg": repeated["p_GG_corr"],
                "generalized_eta2": repeated["ng2"],
            }
        },
        "friedman": {
            "pingouin": {"statistic": ranked["Q"], "p": ranked["p_unc"], "kendall_w": ranked["W"]}
        },
        "cronbach_alpha": pg.cronbach_alpha(pd.DataFrame(matrix))[0],
        "pairs": [
            {
                "paired_t": test,
                "hedges_g_av": pg.compute_effsize(a, b, paired=True, eftype="hedges"),
                "wilcoxon": wilcoxon(a, b),
            }
            for test, (a, b) in zip(tests, pairs, strict=True)
        ],
        "holm_paired_t": holm(tests),
    }


def dataset(name: str, sizes: list[int], draw: Draw, offset: Callable[[], float]) -> Fields:
    """`draw` gives a value for a condition, and `offset` what one participant adds to each."""
    groups = [[draw(group) for _ in range(size)] for group, size in enumerate(sizes)]
    offsets = [offset() for _ in range(sizes[0])]
    matrix = [[round(draw(group) + own, 3) for group in range(len(sizes))] for own in offsets]
    return {
        "name": name,
        "input": {"groups": groups, "matrix": matrix},
        "between": between(groups),
        "within": within(matrix),
    }


def spreading(group: int) -> float:
    return round(RANDOM.gauss(10 + group, 1 + group), 3)


def skewed(group: int) -> float:
    return round(RANDOM.lognormvariate(0.4 * group, 1), 3)


def points(group: int) -> float:
    return RANDOM.randint(1, 4) + group


def main() -> None:
    values = {
        "versions": {name: version(name) for name in ("numpy", "scipy", "pingouin")},
        "tails": tails(),
        "datasets": [
            dataset("unequal spreads", [9, 14, 6], spreading, lambda: RANDOM.gauss(0, 2)),
            dataset("outliers", [60, 25, 31, 40], skewed, RANDOM.random),
            dataset("ties", [11, 13, 8], points, lambda: RANDOM.randint(0, 2)),
        ],
    }
    print(json.dumps(values, allow_nan=False, separators=(",", ":")))


if __name__ == "__main__":
    main()
