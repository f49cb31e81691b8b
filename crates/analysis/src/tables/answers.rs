use tightrope_study::{
    Answer, Page,
    protocol::{Item, Scale},
};

use super::sheet::{Owner, Sheet};
use crate::results::{Results, score};

pub const NAME: &str = "answers.csv";

pub struct Row<'a> {
    owner: Owner<'a>,
    page: &'a Page,
    item: Option<&'a Item>,
    answer: &'a Answer,
}

pub fn table<'a>(results: &'a Results) -> Sheet<'a, Row<'a>> {
    let rows = results.members().flat_map(|owner| {
        owner.1.record.pages.iter().flat_map(move |page| {
            let item = move |answer: &Answer| owner.1.item(&page.step, &answer.item);
            page.answers.iter().map(move |answer| Row { owner, page, item: item(answer), answer })
        })
    });
    Sheet::of_participants(rows, |it| it.owner)
        .column("condition", "Empty for a step that belongs to none.", |it| it.owner.1.condition_of(&it.page.condition))
        .column("step", "The id of the protocol's step.", |it| it.owner.1.step_name(&it.page.step))
        .column("order", "For a rating, the `order` in rounds.csv of the round rated.", |it| it.page.round.map(|it| f64::from(it) + 1.0))
        .column("item", "The item's id. The codebook has its wording.", |it| it.item.map_or(&*it.answer.item, |item| &item.id))
        .column("factor", "What it is scored with.", |it| it.item.and_then(|it| it.factor.as_deref()))
        .column("reversed", "TRUE if it is turned round for scoring.", |it| it.item.map(|it| it.reversed))
        .column("value", "A point or number as given, or 1 for a ticked box and 0 for an empty one. Empty, with `text`, if skipped.", |it| {
            it.answer.value.as_f64().or(it.answer.value.as_bool().map(f64::from))
        })
        .column("score", "The value, turned round if the item is reversed.", |it| score(it.item?, &it.answer.value))
        .column("text", "A choice, several with | between them, a condition or free text. Text that begins with =, +, - or @, after any apostrophes, has one more apostrophe put in front.", |it| {
            if let Some(ticked) = it.answer.value.as_array() {
                return Some(Vec::from_iter(ticked.iter().filter_map(|it| it.as_str())).join("|").into());
            }
            let text = it.answer.value.as_str()?;
            Some(match it.item.map(|item| &item.scale) {
                Some(Scale::Conditions) => it.owner.1.condition(text).into(),
                _ => results.mask.answer(text, it.owner.1.personal_ids()),
            })
        })
        .column("passed", "Whether an attention check was passed.", |it| it.answer.passed)
        .column("at_seconds", "When the page was left, counted from consent.", |it| it.page.at_ms as f64 / 1000.0)
        .column("position", "Where the item came on its page, from 1, if the items were shuffled.", |it| {
            it.page.order.iter().position(|id| *id == it.answer.item).map(|at| at + 1)
        })
        .column("options_shown", "Its options in the order shown, with | between them, if they were shuffled.", |it| it.answer.order.join("|"))
}
