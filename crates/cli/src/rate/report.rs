//! What `rate` prints.

use serde_json::{Value, json};
use tightrope_analysis::rating::Validation;
use tightrope_research::rating::{RatingFit, Row};

pub fn json(fit: &RatingFit) -> Value {
    let RatingFit { ids, examples, left_out, model, validation, .. } = fit;
    let predictions = ids.iter().zip(examples).zip(&validation.predictions);
    let predictions = predictions.map(|((id, example), predicted)| {
        json!({"id": id, "rating": example.rating, "predicted": predicted, "heuristics": example.heuristics})
    });
    json!({
        "levels": examples.len(), "left_out": left_out, "notes": fit.notes(),
        "cv_correlation": validation.correlation,
        "pooled_correlation": validation.pooled_correlation,
        "cv_mse": validation.mse, "baseline_mse": validation.baseline_mse,
        "penalty": model.penalty(), "heuristics": fit.rows(),
        "predictions": predictions.collect::<Value>(),
    })
}

pub fn text(fit: &RatingFit) -> String {
    let Validation { correlation, mse, baseline_mse, .. } = fit.validation;
    let mut text = format!(
        "Leave-one-out on {} levels\ncv_correlation  {correlation:.3}\ncv_mse          {mse:.3}\n\
         baseline_mse    {baseline_mse:.3}\n\n{:<18}{:>12}{:>9}{:>12}{:>13}\n",
        fit.examples.len(),
        "heuristic",
        "importance",
        "weight",
        "folds kept",
        "correlation"
    );
    for Row { heuristic, importance, weight, folds_kept, correlation } in fit.rows() {
        let [importance, folds_kept] = [importance, folds_kept].map(|share| 100.0 * share);
        let alone = correlation.map_or("constant".into(), |it| format!("{it:.2}"));
        text += &format!(
            "{heuristic:<18}{importance:>11.0}%{weight:>9.3}{folds_kept:>11.0}%{alone:>13}\n"
        );
    }
    let notes = fit.what_was_left_out().into_iter().chain(fit.notes());
    notes.fold(text + "\nThe bots are simulated players.", |text, note| text + "\n" + &note)
}
