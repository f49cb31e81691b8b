//! A protocol's texts are Markdown. HTML in them stays text, and only harmless addresses become links.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, html};

const SCHEMES: [&str; 4] = ["https://", "http://", "mailto:", "tel:"];

/// Something outside a text that it names.
pub enum Reference {
    Link(String),
    Picture(String),
}

/// `pictures` has the site's address for each that may be shown. Any other gives only its description.
pub fn to_html(text: &str, pictures: &BTreeMap<String, String>) -> String {
    let (text, mut is_kept) = (unindented(text), Vec::new());
    let events = parse(&text).filter_map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        // The page has its own first heading.
        Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) => {
            Some(Event::Html("<h2>".into()))
        }
        Event::End(TagEnd::Heading(HeadingLevel::H1)) => Some(Event::Html("</h2>".into())),
        Event::Start(ref link @ Tag::Link { .. }) => {
            let address = address_of(link).filter(|it| is_harmless(it));
            is_kept.push(address.is_some());
            address.map(|it| Event::InlineHtml(anchor(&it).into()))
        }
        Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
            let address = pictures.get(&*dest_url);
            is_kept.push(address.is_some());
            address.map(|it| {
                Event::Start(Tag::Image { link_type, dest_url: it.clone().into(), title, id })
            })
        }
        Event::End(TagEnd::Link | TagEnd::Image) => is_kept.pop()?.then_some(event),
        event => Some(event),
    });
    let mut page = String::new();
    html::push_html(&mut page, events);
    page
}

pub fn references(text: &str) -> Vec<Reference> {
    let text = unindented(text);
    let references = parse(&text).filter_map(|event| match event {
        Event::Start(Tag::Image { dest_url, .. }) => {
            Some(Reference::Picture(dest_url.into_string()))
        }
        Event::Start(tag) => address_of(&tag).map(Reference::Link),
        _ => None,
    });
    references.collect()
}

pub fn is_harmless(address: &str) -> bool {
    SCHEMES.iter().any(|it| address.to_ascii_lowercase().starts_with(it))
}

/// Someone's text, as Markdown that shows it as it is, on one line.
pub fn escaped(text: &str) -> String {
    let mut shown = String::new();
    for letter in text.chars() {
        if "\\`*_[]<>&|#!~".contains(letter) {
            shown.push('\\');
        }
        shown.push(if letter.is_control() { ' ' } else { letter });
    }
    shown
}

fn parse(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES)
}

fn address_of(tag: &Tag) -> Option<String> {
    match tag {
        Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
            Some(format!("mailto:{dest_url}"))
        }
        Tag::Link { dest_url, .. } => Some(dest_url.to_string()),
        _ => None,
    }
}

/// It opens another tab, so that the study stays where it is.
fn anchor(address: &str) -> String {
    let mut tag = String::from(r#"<a target="_blank" rel="noopener noreferrer" href=""#);
    _ = pulldown_cmark_escape::escape_href(&mut tag, address);
    tag + "\">"
}

/// People indent a text to suit their TOML, which Markdown would take for code. Only a list's nesting is kept.
fn unindented(text: &str) -> String {
    let mut list_indent = None;
    let lines = text.lines().map(|line| {
        let (words, indent) = (line.trim_start(), line.len() - line.trim_start().len());
        let after_number = words.trim_start_matches(|it: char| it.is_ascii_digit());
        let markers: &[&str] =
            if after_number == words { &["- ", "* ", "+ "] } else { &[". ", ") "] };
        if markers.iter().any(|it| after_number.starts_with(it)) {
            " ".repeat(indent.saturating_sub(*list_indent.get_or_insert(indent))) + words
        } else {
            list_indent.take_if(|list| !words.is_empty() && indent <= *list);
            words.to_owned()
        }
    });
    Vec::from_iter(lines).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_and_local_pictures_work_and_all_else_stays_text() {
        let pictures = [("map.png".to_owned(), "pictures/1.png".to_owned())].into();
        let link = r#"<a target="_blank" rel="noopener noreferrer" href="#;
        for (text, shown) in [
            (
                "[a](https://a.example/?b=\"c\")",
                format!("<p>{link}\"https://a.example/?b=%22c%22\">a</a></p>"),
            ),
            ("<me@a.example>", format!("<p>{link}\"mailto:me@a.example\">me@a.example</a></p>")),
            ("[a](javascript:alert(1))", "<p>a</p>".into()),
            ("![A map](map.png)", r#"<p><img src="pictures/1.png" alt="A map" /></p>"#.into()),
            ("![far](https://a.example/b.png)", "<p>far</p>".into()),
            ("<script>x</script>", "<p>&lt;script&gt;x&lt;/script&gt;</p>".into()),
            (
                "    One\n    - a\n      - b",
                "<p>One</p><ul><li>a<ul><li>b</li></ul></li></ul>".into(),
            ),
            (&escaped("*a* [b](c) <d>"), "<p>*a* [b](c) &lt;d&gt;</p>".into()),
        ] {
            assert_eq!(to_html(text, &pictures).replace('\n', ""), shown);
        }
    }
}
