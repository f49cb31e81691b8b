"""Repeats the tests in tests.csv from scores.csv, and fits mixed models to rounds.csv.

    python3 analysis.py

It needs pandas, SciPy and statsmodels, and writes tests-py.csv and mixed-models-py.csv.
Tightrope will not replace a copy that you have edited.
"""

import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.duration.survfunc import survdiff
from statsmodels.genmod.bayes_mixed_glm import BinomialBayesMixedGLM
from statsmodels.stats.anova import AnovaRM, anova_lm
from statsmodels.stats.oneway import anova_oneway

FOLDER = Path(__file__).parent
Result = tuple[float, float]


def read_table(name: str) -> pd.DataFrame:
    return pd.read_csv(FOLDER / name, dtype=str, keep_default_na=False, encoding="utf-8-sig")


def parts(text: str) -> list[str]:
    return text.split("|") if text else []


def signed_ranks(differences: np.ndarray) -> Result:
    """Zeros are dropped. Up to 50 differences, every way of signing them is counted."""
    differences = differences[differences != 0]
    ranks = stats.rankdata(abs(differences))
    w = min(ranks[differences > 0].sum(), ranks[differences < 0].sum())
    if len(ranks) > 50:
        deviation = np.sqrt((ranks**2).sum()) / 2
        return w, 2 * stats.norm.sf(max(ranks.sum() / 2 - w - 0.5, 0) / deviation)
    chances = np.ones(1)
    for halves in (2 * ranks).astype(int):
        chances = (np.pad(chances, (0, halves)) + np.pad(chances, (halves, 0))) / 2
    return w, min(1, 2 * chances[: int(2 * w) + 1].sum())


def repeated_anova(wide: pd.DataFrame) -> Result:
    """With Greenhouse and Geisser's correction."""
    long = wide.stack().rename("value").reset_index()
    table = AnovaRM(long, "value", "participant", ["condition"]).fit().anova_table
    f, df1, df2, _ = table.iloc[0]
    covariance = np.cov(wide.sub(wide.mean(axis=1), axis=0), rowvar=False)
    epsilon = np.trace(covariance) ** 2 / (df1 * (covariance**2).sum())
    return f, stats.f.sf(f, epsilon * df1, epsilon * df2)


def factorial_anova(test: pd.Series, rows: pd.DataFrame) -> Result:
    data, terms = pd.DataFrame({"value": rows[test.measure].astype(float)}), {}
    factors, covariates = parts(test.factors), parts(test.covariates)
    for at, name in enumerate(factors + covariates):
        data[f"x{at}"] = rows[name] if name in factors else pd.to_numeric(rows[name])
        terms[name] = f"C(x{at}, Sum)" if name in factors else f"x{at}"
    crossed = "*".join(terms[name] for name in factors)
    formula = " + ".join([crossed, *(terms[name] for name in covariates)])
    term = terms.get(test.term) or ":".join(terms[name] for name in test.term.split(":"))
    line = anova_lm(smf.ols(f"value ~ {formula}", data).fit(), typ=3).loc[term]
    return line["F"], line["PR(>F)"]


def repeat_test(test: pd.Series, scores: pd.DataFrame) -> Result:
    rows = scores[(scores.study == test.study) & (scores[test.measure] != "")]
    value = rows[test.measure].astype(float)
    if test.test in ("mann-whitney", "kruskal-wallis", "friedman"):
        # Values that are equal on paper must tie.
        value = value.round(11)
    # Text that a spreadsheet would run as a formula has an apostrophe in front.
    names = [name.removeprefix("'") for name in parts(test.conditions)]
    condition = rows.condition.str.removeprefix("'")
    groups = [value[condition == name] for name in names]
    wide = value.groupby([rows.participant, condition]).mean().unstack()[names].dropna()
    columns = [wide[name].to_numpy() for name in names]
    is_exact = value.is_unique and max(map(len, groups)) < 50

    def log_rank(strata: np.ndarray | None) -> Result:
        stopped = (rows[test.event] == "1").to_numpy(dtype=int)
        return survdiff(value.to_numpy(), stopped, condition.to_numpy(), strata=strata)

    tests = {
        "welch-t": lambda: stats.ttest_ind(*groups, equal_var=False),
        "paired-t": lambda: stats.ttest_rel(*columns),
        "welch-anova": lambda: anova_oneway(groups, use_var="unequal"),
        "repeated-anova": lambda: repeated_anova(wide),
        "mann-whitney": lambda: stats.mannwhitneyu(
            *groups, method="exact" if is_exact else "asymptotic"
        ),
        "wilcoxon": lambda: signed_ranks(np.round(columns[0] - columns[1], 11)),
        "kruskal-wallis": lambda: stats.kruskal(*groups),
        "friedman": lambda: stats.friedmanchisquare(*columns),
        "factorial": lambda: factorial_anova(test, rows),
        "log-rank": lambda: log_rank(None),
        "stratified-log-rank": lambda: log_rank(rows.participant.to_numpy()),
    }
    statistic, p = tests[test.test]()
    return statistic, p


def logistic_errors(
    model: BinomialBayesMixedGLM, fixed: np.ndarray, own: np.ndarray, deviation: float
) -> np.ndarray:
    """The variational errors are too small, as they take each participant's intercept as known."""
    x, z = model.exog, model.exog_vc
    chances = stats.logistic.cdf(x @ fixed + z @ own)
    weights = chances * (1 - chances)
    shared = z.T @ (weights[:, None] * x)
    certainty = z.T @ weights + deviation**-2
    information = x.T @ (weights[:, None] * x) - shared.T @ (shared / certainty[:, None])
    return np.sqrt(np.diag(np.linalg.inv(information)))


def fit(data: pd.DataFrame, outcome: str) -> pd.DataFrame:
    """Each participant has an intercept of their own."""
    fixed = "condition + tens_of_rounds" if data.condition.nunique() > 1 else "tens_of_rounds"
    if outcome == "won":
        # statsmodels has no maximum likelihood for this, so it is near to lme4's and not the same.
        random = {"participant": "0 + C(participant)"}
        # Its usual prior, with a deviation of 2, would halve large effects.
        model = BinomialBayesMixedGLM.from_formula(f"won ~ {fixed}", random, data, fe_p=100)
        start = np.zeros(model.k_fep + model.k_vcp + model.k_vc)
        fitted = model.fit_vb(mean=start, sd=start + 0.5)
        names, estimates = model.exog_names, fitted.fe_mean
        errors = logistic_errors(model, estimates, fitted.vc_mean, np.exp(fitted.vcp_mean[0]))
    else:
        fitted = smf.mixedlm(f"{outcome} ~ {fixed}", data, groups="participant").fit(
            method="powell"
        )
        names, estimates, errors = fitted.fe_params.index, fitted.fe_params, fitted.bse_fe
    terms = [
        "(Intercept)" if name == "Intercept" else name.replace("[T.", ": ").removesuffix("]")
        for name in names
    ]
    figures = {"estimate": list(estimates), "se": list(errors)}
    return pd.DataFrame({"outcome": outcome, "term": terms, **figures})


def mixed_models(rounds: pd.DataFrame, study: str, conditions: list[str]) -> list[pd.DataFrame]:
    """The first condition of the protocol is the baseline."""
    rows = rounds[(rounds.study == study) & (rounds.included == "TRUE") & (rounds.role == "block")]
    played = set(rows.condition)
    order = [name for name in dict.fromkeys([*conditions, *rows.condition]) if name in played]
    data = rows[["margin", "difficulty"]].astype(float)
    data["participant"], data["won"] = rows.participant, (rows.won == "TRUE").astype(int)
    data["condition"] = pd.Categorical(rows.condition, order)
    data["tens_of_rounds"] = (rows["round"].astype(float) - 1) / 10
    models = []
    for outcome in ["won", "margin", "difficulty"]:
        try:
            models.append(fit(data, outcome).assign(study=study))
        except Exception as error:
            print(f"{study}: no model of {outcome}: {error}", file=sys.stderr)
    return models


def main() -> None:
    warnings.simplefilter("once")
    scores, tests, rounds = (read_table(f"{name}.csv") for name in ["scores", "tests", "rounds"])
    if (scores.simulated == "TRUE").any():
        print("These results are simulated: bots played.")

    lines = []
    for _, test in tests[tests.undefined == ""].iterrows():
        try:
            own = repeat_test(test, scores)
        except Exception as error:
            print(f"{test.measure}, {test.test}: {error}", file=sys.stderr)
            own = (np.nan, np.nan)
        names = test[["study", "measure", "primary", "test", "term"]]
        lines.append([*names, *own, float(test.statistic), float(test.p)])
    columns = "study measure primary test term statistic p tightrope_statistic tightrope_p"
    repeated = pd.DataFrame(lines, columns=columns.split())
    print(repeated.to_string(index=False))
    repeated.to_csv(FOLDER / "tests-py.csv", index=False)

    models = [pd.DataFrame(columns=["study", "outcome", "term", "estimate", "se"])]
    for study in scores.study.unique():
        planned = parts("|".join(tests.conditions[tests.study == study]))
        models += mixed_models(rounds, study, planned)
    print("\nMixed models over rounds. Estimates for `won` are log odds.")
    print(pd.concat(models).to_string(index=False))
    pd.concat(models).to_csv(FOLDER / "mixed-models-py.csv", index=False)


if __name__ == "__main__":
    main()
