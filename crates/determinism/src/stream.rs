use rand_pcg::{Pcg32, rand_core::Rng};

/// A reproducible sequence of random numbers, made by [`Seed::stream`](crate::Seed::stream).
///
/// The sampling is spelt out here because `rand` may change its own between releases, which
/// would stop stored logs from replaying.
#[derive(Clone, Debug)]
pub struct Stream(Pcg32);

impl Stream {
    pub(crate) fn new(state: u64) -> Self {
        Self(Pcg32::new(state, 0))
    }

    /// A whole number from 0 up to but excluding `bound`; 0 when `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// A position in a list of `length` items.
    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u32) as usize
    }

    /// A number from `low` up to but excluding `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        crate::maths::lerp(low, high, f64::from(self.0.next_u32()) / 4_294_967_296.0)
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.between(0.0, 1.0) < probability
    }

    /// Bell-shaped noise with mean 0 and standard deviation 1, never beyond ±3.
    pub fn noise(&mut self) -> f64 {
        self.between(-1.0, 1.0) + self.between(-1.0, 1.0) + self.between(-1.0, 1.0)
    }

    /// One of `items`, or `None` if there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.index(items.len())).copied()
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Seed;

    #[test]
    fn below_is_even_and_in_range() {
        let mut stream = Seed::new(1).stream("test", 0);
        let mut counts = [0; 6];
        for _ in 0..60_000 {
            counts[stream.index(6)] += 1;
        }
        assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
    }

    #[test]
    fn noise_has_unit_variance() {
        let mut stream = Seed::new(2).stream("test", 0);
        let squares: f64 = (0..20_000).map(|_| stream.noise()).map(|x| x * x).sum();
        assert!((squares / 20_000.0 - 1.0).abs() < 0.03);
    }

    #[test]
    fn shuffle_reaches_every_order() {
        let mut stream = Seed::new(3).stream("test", 0);
        let shuffled = |_| {
            let mut items = [1, 2, 3];
            stream.shuffle(&mut items);
            items
        };
        assert_eq!((0..100).map(shuffled).collect::<std::collections::BTreeSet<_>>().len(), 6);
    }
}
