use tightrope_games::Buttons;

/// The directions of a stick that is pushed to (`x`, `y`), where 1 is the edge of its dead zone.
pub fn tilt(x: f64, y: f64) -> Buttons {
    // Diagonals are narrower than the axes, so that a rough push still goes straight.
    let axis = |along: f64, across: f64, negative: Buttons, positive: Buttons| match along {
        _ if along.abs() < 1.0_f64.max(0.7 * across.abs()) => Buttons::NONE,
        ..0.0 => negative,
        _ => positive,
    };
    axis(x, y, Buttons::LEFT, Buttons::RIGHT) | axis(y, x, Buttons::UP, Buttons::DOWN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_has_a_dead_zone_and_narrow_diagonals() {
        assert_eq!(tilt(0.9, -0.9), Buttons::NONE);
        assert_eq!(tilt(3.0, -1.8), Buttons::RIGHT);
        assert_eq!(tilt(-2.0, 2.0), Buttons::LEFT | Buttons::DOWN);
    }
}
