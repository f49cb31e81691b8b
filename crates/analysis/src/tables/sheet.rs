//! CSV that opens as it should in Excel, R and pandas.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use crate::results::{Cohort, Member};

/// Without it, Excel reads UTF-8 as a legacy encoding.
pub(super) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A table whose columns are each defined once, for it and for the codebook.
pub struct Sheet<'a, Row> {
    rows: Box<dyn Iterator<Item = Row> + 'a>,
    cells: Vec<Fill<'a, Row>>,
    /// Each column's name and meaning.
    pub columns: Vec<[String; 2]>,
}

type Fill<'a, Row> = Box<dyn Fn(&Row) -> Cell<'a> + 'a>;

/// Whose row it is.
pub type Owner<'a> = (&'a Cohort<'a>, &'a Member<'a>);

pub enum Cell<'a> {
    Empty,
    Flag(bool),
    Number(f64),
    Text(Cow<'a, str>),
}

impl<'a, Row: 'a> Sheet<'a, Row> {
    pub fn new(rows: impl Iterator<Item = Row> + 'a) -> Self {
        Self { rows: Box::new(rows), cells: Vec::new(), columns: Vec::new() }
    }

    /// With the columns that say whose row it is.
    pub fn of_participants(
        rows: impl Iterator<Item = Row> + 'a,
        owner: fn(&Row) -> Owner<'a>,
    ) -> Self {
        Self::new(rows)
            .column(
                "participant",
                "`p-` and the log's id, which says nothing of the person.",
                move |it| owner(it).1.record.name(),
            )
            .column("study", "The protocol's name, or `free-play-` and the game.", move |it| {
                &*owner(it).0.name
            })
            .column("simulated", "TRUE if a bot played.", move |it| owner(it).1.record.simulated)
            .column("included", "TRUE if the report counts this participant.", move |it| {
                owner(it).1.excluded.is_none()
            })
    }

    pub fn column<C: Into<Cell<'a>>>(
        mut self,
        name: &str,
        meaning: &str,
        fill: impl Fn(&Row) -> C + 'a,
    ) -> Self {
        self.columns.push([name, meaning].map(str::to_owned));
        self.cells.push(Box::new(move |row| fill(row).into()));
        self
    }

    pub fn write(self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(BYTE_ORDER_MARK.as_bytes())?;
        let mut header = writer(out);
        header.write_record(
            self.columns.iter().map(|[name, _]| Cell::from(&**name).spell().into_owned()),
        )?;
        header.flush()?;
        drop(header);
        self.write_rows(out)
    }

    pub fn write_rows(self, out: &mut dyn Write) -> io::Result<()> {
        let mut csv = writer(out);
        for row in self.rows {
            for fill in &self.cells {
                csv.write_field(fill(&row).spell().as_bytes())?;
            }
            csv.write_record(None::<&[u8]>)?;
        }
        csv.flush()
    }
}

fn writer(out: &mut dyn Write) -> csv::Writer<&mut dyn Write> {
    csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out)
}

impl<'a> Cell<'a> {
    /// Text that a spreadsheet would run as a formula gets an apostrophe in front. So does such text
    /// that already has apostrophes in front, so that taking one off always gives it back.
    fn spell(self) -> Cow<'a, str> {
        match self {
            Self::Empty => "".into(),
            Self::Flag(flag) => if flag { "TRUE" } else { "FALSE" }.into(),
            Self::Number(number) => number.to_string().into(),
            Self::Text(text) => {
                // R's reader stops at a NUL, and on Windows at a Ctrl-Z.
                const STRAY: [char; 2] = ['\0', '\u{1a}'];
                let text = if text.contains(STRAY) {
                    text.replace(STRAY, "\u{fffd}").into()
                } else {
                    text
                };
                let bare = text.trim_start_matches('\'');
                let is_formula = bare.trim_start().starts_with(['=', '+', '-', '@'])
                    || bare.starts_with(['\t', '\r']);
                if is_formula { format!("'{text}").into() } else { text }
            }
        }
    }
}

macro_rules! cells {
    ($($kind:ty => $cell:expr),+ $(,)?) => {
        $(impl<'a> From<$kind> for Cell<'a> {
            fn from(value: $kind) -> Self {
                $cell(value)
            }
        })+
    };
}

cells! {
    bool => Self::Flag,
    f64 => Self::Number,
    u32 => |it: u32| Self::Number(it.into()),
    usize => |it: usize| Self::Number(it as f64),
    &'a str => |it: &'a str| Self::Text(it.into()),
    Cow<'a, str> => Self::Text,
    String => |it: String| Self::Text(it.into()),
}

impl<'a, C: Into<Self>> From<Option<C>> for Cell<'a> {
    fn from(value: Option<C>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}
