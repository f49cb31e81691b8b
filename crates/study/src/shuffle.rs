//! The order in which one participant sees a page's items and their options.

use tightrope_determinism::Seed;

use crate::protocol::{Item, Step};

/// That of one page, which a reload leaves as it was.
#[derive(Clone, Copy)]
pub struct Shuffle(pub(crate) Seed);

impl Shuffle {
    pub fn items(self, step: &Step) -> Vec<&Item> {
        let mut items = Vec::from_iter(&step.items);
        if step.shuffles {
            self.0.stream("items", 0).shuffle(&mut items);
        }
        items
    }

    /// As [`Item::options`] gives them.
    pub fn options(self, item: &Item, conditions: &[String]) -> Vec<(String, String)> {
        let mut options = item.options(conditions);
        if item.shuffles {
            self.0.derive("options", 0).stream(&item.id, 0).shuffle(&mut options);
        }
        options
    }

    /// The items' ids for the log, which has none unless they were shuffled.
    pub(crate) fn logged_items(self, step: &Step) -> Vec<String> {
        self.items(step).into_iter().filter(|_| step.shuffles).map(|it| it.id.clone()).collect()
    }

    /// The same for an item's options.
    pub(crate) fn logged_options(self, item: &Item) -> Vec<String> {
        let options = item.shuffles.then(|| self.options(item, &[]));
        options.into_iter().flatten().map(|(value, _)| value).collect()
    }
}
