//! Sorting for short lists. The standard sort adds 1.5 KB to a game's download for each use.

/// Keeps the order of items with equal keys.
pub fn sort_short<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for next in 1..items.len() {
        for at in (0..next).rev() {
            if key(&items[at]) <= key(&items[at + 1]) {
                break;
            }
            items.swap(at, at + 1);
        }
    }
}

#[test]
fn it_agrees_with_the_standard_sort() {
    let mut ours = Vec::from_iter((0..50).map(|at| (at * 37 % 11, at)));
    let mut standard = ours.clone();
    sort_short(&mut ours, |it| it.0);
    standard.sort_by_key(|it| it.0);
    assert_eq!(ours, standard);
}
