//! Our messages as a table shows them, with `{name}` for each argument.

use std::collections::BTreeMap;

use fluent_syntax::{
    ast::{Entry, Expression, InlineExpression, Message, Pattern, PatternElement, VariantKey},
    parser::parse,
};

use crate::messages::{
    PAGES, STUDY,
    translations::{COUNT, OTHER, names, split_key},
};

/// Every message that a participant may read, in the order of its files.
pub struct English(Vec<Original>);

pub struct Original {
    pub id: String,
    /// For a translator.
    pub comment: String,
    /// By plural form. There is always one for [`OTHER`].
    texts: BTreeMap<String, String>,
    is_counted: bool,
}

impl English {
    /// That of the pages, the general directors, and these Fluent files of the games.
    pub fn with(games: &[&str]) -> Self {
        let mut all = Self(Vec::new());
        for file in [STUDY, PAGES, tightrope_adapt::directors::MESSAGES].iter().chain(games) {
            for entry in parse(*file).unwrap_or_else(|(rest, _)| rest).body {
                if let Entry::Message(message) = entry
                    && !all.has(message.id.name)
                {
                    all.0.extend(Original::of(&message));
                }
            }
        }
        all
    }

    pub fn iter(&self) -> impl Iterator<Item = &Original> {
        self.0.iter()
    }

    pub fn get(&self, id: &str) -> Option<&Original> {
        self.0.iter().find(|it| it.id == id)
    }

    /// Whether it has the message that `key` is of.
    pub fn has(&self, key: &str) -> bool {
        self.get(split_key(key).0).is_some()
    }
}

impl Original {
    fn of(message: &Message<&str>) -> Option<Self> {
        let pattern = message.value.as_ref()?;
        let texts = match &pattern.elements[..] {
            [PatternElement::Placeable { expression: Expression::Select { variants, .. } }] => {
                BTreeMap::from_iter(variants.iter().map(|variant| {
                    let (VariantKey::Identifier { name }
                    | VariantKey::NumberLiteral { value: name }) = variant.key;
                    (name.to_owned(), plain(&variant.value))
                }))
            }
            _ => [(OTHER.to_owned(), plain(pattern))].into(),
        };
        let is_counted = texts.len() > 1 || names(texts.get(OTHER)?).contains(&COUNT);
        let comment = message.comment.as_ref().map(|it| it.content.join(" ")).unwrap_or_default();
        Some(Self { id: message.id.name.to_owned(), comment, texts, is_counted })
    }

    /// Whether it may have a text for each plural form.
    pub fn is_counted(&self) -> bool {
        self.is_counted
    }

    /// What names one of its forms in a table.
    pub fn key(&self, form: &str) -> String {
        if self.is_counted { format!("{}[{form}]", self.id) } else { self.id.clone() }
    }

    /// The English that is nearest to a plural form of any language.
    pub fn text(&self, form: &str) -> &str {
        let form = if form == "1" { "one" } else { form };
        self.texts.get(form).or(self.texts.get(OTHER)).map_or("", String::as_str)
    }

    pub fn has_text(&self, text: &str) -> bool {
        self.texts.values().any(|it| it == text)
    }
}

fn plain(pattern: &Pattern<&str>) -> String {
    let part = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value } => (*value).to_owned(),
        PatternElement::Placeable {
            expression: Expression::Inline(InlineExpression::VariableReference { id }),
        } => format!("{{{}}}", id.name),
        // A table has no way to show anything else, so our files have nothing else.
        PatternElement::Placeable { .. } => String::new(),
    };
    pattern.elements.iter().map(part).collect()
}
