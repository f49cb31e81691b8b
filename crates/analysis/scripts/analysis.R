# Repeats the tests in tests.csv from scores.csv, and fits mixed models to rounds.csv.
#
#   Rscript analysis.R
#
# It needs the packages lme4, car and survival, and writes tests-r.csv and mixed-models-r.csv.
# Tightrope will not replace a copy that you have edited.

suppressPackageStartupMessages(library(survival))
options(width = 160)
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
if (length(script) == 1) setwd(dirname(gsub("~+~", " ", script, fixed = TRUE)))

read_table <- function(name) {
  table <- read.csv(name, colClasses = "character", check.names = FALSE, na.strings = character(), encoding = "UTF-8")
  names(table)[1] <- sub("^[^a-z]+", "", names(table)[1], useBytes = TRUE)
  table
}
parts <- function(text) strsplit(text, "|", fixed = TRUE)[[1]]
result <- function(statistic, p) c(statistic = unname(statistic), p = unname(p))
of <- function(test) result(test$statistic, test$p.value)

# Zeros are dropped. Up to 50 differences every way of signing them is counted, which wilcox.test cannot do with ties.
signed_ranks <- function(differences) {
  differences <- differences[differences != 0]
  ranks <- rank(abs(differences))
  w <- min(sum(ranks[differences > 0]), sum(ranks[differences < 0]))
  if (length(ranks) > 50) return(result(w, wilcox.test(differences, exact = FALSE)$p.value))
  chances <- 1
  for (halves in 2 * ranks) chances <- (c(chances, rep(0, halves)) + c(rep(0, halves), chances)) / 2
  result(w, min(1, 2 * sum(chances[seq_len(2 * w + 1)])))
}

repeated_anova <- function(wide) {
  within <- data.frame(condition = factor(seq_len(ncol(wide))))
  tests <- suppressWarnings(summary(car::Anova(lm(wide ~ 1), idata = within, idesign = ~condition, type = 3), multivariate = FALSE))
  result(tests$univariate.tests["condition", "F value"], tests$pval.adjustments["condition", "Pr(>F[GG])"])
}

factorial_anova <- function(row, rows, value) {
  names <- c(parts(row$factors), parts(row$covariates))
  is_factor <- names %in% parts(row$factors)
  data <- data.frame(value, lapply(seq_along(names), function(at) (if (is_factor[at]) factor else as.numeric)(rows[[names[at]]])))
  columns <- paste0("x", seq_along(names))
  names(data) <- c("value", columns)
  formula <- reformulate(c(paste(columns[is_factor], collapse = "*"), columns[!is_factor]), "value")
  model <- lm(formula, data, contrasts = sapply(columns[is_factor], function(column) "contr.sum", simplify = FALSE))
  term <- if (row$term %in% names) row$term else strsplit(row$term, ":", fixed = TRUE)[[1]]
  line <- car::Anova(model, type = 3)[paste(columns[match(term, names)], collapse = ":"), ]
  result(line[["F value"]], line[["Pr(>F)"]])
}

repeat_test <- function(row, scores) {
  rows <- scores[scores$study == row$study & scores[[row$measure]] != "", ]
  value <- as.numeric(rows[[row$measure]])
  # Values that are equal on paper must tie.
  if (row$test %in% c("mann-whitney", "kruskal-wallis", "friedman")) value <- round(value, 11)
  # Text that a spreadsheet would run as a formula has an apostrophe in front.
  condition <- factor(sub("^'", "", rows$condition), sub("^'", "", parts(row$conditions)))
  participant <- rows$participant
  wide <- na.omit(tapply(value, list(participant, condition), mean))
  groups <- split(value, condition)
  log_rank <- function(formula) {
    test <- survdiff(formula)
    result(test$chisq, pchisq(test$chisq, sum(rowSums(as.matrix(test$exp)) > 0) - 1, lower.tail = FALSE))
  }
  if (row$event != "") time <- Surv(value, rows[[row$event]] == "1")
  switch(row$test,
    "welch-t" = of(t.test(groups[[1]], groups[[2]])),
    "paired-t" = of(t.test(wide[, 1], wide[, 2], paired = TRUE)),
    "welch-anova" = of(oneway.test(value ~ condition)),
    "repeated-anova" = repeated_anova(wide),
    "mann-whitney" = of(wilcox.test(groups[[1]], groups[[2]], exact = !anyDuplicated(value) && max(lengths(groups)) < 50)),
    "wilcoxon" = signed_ranks(round(wide[, 1] - wide[, 2], 11)),
    "kruskal-wallis" = of(kruskal.test(value, condition)),
    "friedman" = of(friedman.test(wide)),
    "factorial" = factorial_anova(row, rows, value),
    "log-rank" = log_rank(time ~ condition),
    "stratified-log-rank" = log_rank(time ~ condition + strata(participant))
  )
}

# Each participant has an intercept of their own. The first condition of the protocol is the baseline.
mixed_models <- function(rounds, study, conditions) {
  rounds <- rounds[rounds$study == study & rounds$included == "TRUE" & rounds$role == "block", ]
  data <- data.frame(
    participant = rounds$participant,
    condition = factor(rounds$condition, unique(c(intersect(conditions, rounds$condition), rounds$condition))),
    tens_of_rounds = (as.numeric(rounds$round) - 1) / 10,
    won = rounds$won == "TRUE",
    margin = as.numeric(rounds$margin),
    difficulty = as.numeric(rounds$difficulty)
  )
  terms <- c(if (nlevels(data$condition) > 1) "condition", "tens_of_rounds", "(1 | participant)")
  fit <- function(outcome) {
    formula <- reformulate(terms, outcome)
    model <- if (outcome == "won") lme4::glmer(formula, data, binomial) else lme4::lmer(formula, data)
    fixed <- coef(summary(model))
    data.frame(study, outcome, term = sub("^condition", "condition: ", rownames(fixed)), estimate = fixed[, 1], se = fixed[, 2])
  }
  explain <- function(outcome) function(error) message(study, ": no model of ", outcome, ": ", conditionMessage(error))
  do.call(rbind, lapply(c("won", "margin", "difficulty"), function(outcome) tryCatch(fit(outcome), error = explain(outcome))))
}

for (package in c("lme4", "car")) loadNamespace(package)
scores <- read_table("scores.csv")
tests <- read_table("tests.csv")
if (any(scores$simulated == "TRUE")) cat("These results are simulated: bots played.\n")

defined <- tests[tests$undefined == "", ]
own <- vapply(seq_len(nrow(defined)), function(at) {
  tryCatch(repeat_test(defined[at, ], scores), error = function(error) {
    message(defined$measure[at], ", ", defined$test[at], ": ", conditionMessage(error))
    result(NA, NA)
  })
}, result(0, 0))
repeated <- data.frame(defined[c("study", "measure", "primary", "test", "term")],
  statistic = own["statistic", ], p = own["p", ],
  tightrope_statistic = as.numeric(defined$statistic), tightrope_p = as.numeric(defined$p)
)
print(repeated, digits = 4, row.names = FALSE)
write.csv(repeated, "tests-r.csv", row.names = FALSE, na = "")

rounds <- read_table("rounds.csv")
models <- do.call(rbind, lapply(unique(scores$study), function(study) {
  mixed_models(rounds, study, unlist(lapply(tests$conditions[tests$study == study], parts)))
}))
cat("\nMixed models over rounds. Estimates for `won` are log odds.\n")
print(models, digits = 4, row.names = FALSE)
write.csv(models, "mixed-models-r.csv", row.names = FALSE)
