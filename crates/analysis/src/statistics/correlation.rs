/// Pearson's correlation of pairs, or `None` if either side never varies or is not finite.
///
/// ```
/// use tightrope_analysis::statistics::correlation;
///
/// assert_eq!(correlation([(1.0, 1.0), (2.0, 3.0), (3.0, 2.0)]), Some(0.5));
/// assert_eq!(correlation([(0.1, 1.0), (0.1, 3.0), (0.1, 2.0)]), None);
/// ```
pub fn correlation(pairs: impl IntoIterator<Item = (f64, f64)>) -> Option<f64> {
    // Welford's updates leave exactly no spread in a constant.
    let [mut count, mut mean_x, mut mean_y, mut xx, mut yy, mut xy] = [0.0_f64; 6];
    for (x, y) in pairs {
        let (dx, dy) = (x - mean_x, y - mean_y);
        count += 1.0;
        mean_x += dx / count;
        mean_y += dy / count;
        xx += dx * (x - mean_x);
        yy += dy * (y - mean_y);
        xy += dx * (y - mean_y);
    }
    Some(xy / (xx * yy).sqrt()).filter(|it| it.is_finite()).map(|it| it.clamp(-1.0, 1.0))
}
