//! Reads sprites from text.
//!
//! ```text
//! @ name outline ab>cd *>w
//! .a. .b.
//! aaa bbb
//! ```
//!
//! Each letter is a colour of the palette, and a dot is clear. Frames stand side by side.
//! `outline` rings every frame in ink. Each `from>to` adds a *skin*: a copy with those colours
//! swapped, where `*` is every colour. Lines that start with `#` are comments.

const CLEAR: u8 = b'.';
const INK: u8 = b'k';

/// Rows of palette letters.
pub type Frame = Vec<Vec<u8>>;

pub struct Drawing<'a> {
    pub name: &'a str,
    /// The frames of each skin, the original first.
    pub skins: Vec<Vec<Frame>>,
}

pub fn parse(text: &str) -> Result<Vec<Drawing<'_>>, String> {
    text.split("\n@ ").skip(1).map(drawing).collect()
}

fn drawing(block: &str) -> Result<Drawing<'_>, String> {
    let mut lines = block.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let mut words = lines.next().unwrap_or_default().split(' ');
    let name = words.next().unwrap_or_default();
    let rows: Vec<Vec<&str>> = lines.map(|line| line.split(' ').collect()).collect();
    let first = rows.first().ok_or(format!("sprite {name} is empty"))?;
    let is_ragged = |row: &Vec<&str>| {
        row.len() != first.len() || row.iter().any(|it| it.len() != first[0].len())
    };
    if let Some(row) = rows.iter().position(is_ragged) {
        return Err(format!("row {} of sprite {name} is not as wide as its first", row + 1));
    }
    let frame = |index: usize| rows.iter().map(|row| row[index].as_bytes().to_vec()).collect();
    let mut skins: Vec<Vec<Frame>> = vec![(0..first.len()).map(frame).collect()];
    for word in words {
        match word.split_once('>') {
            Some((from, to)) if from.len() == to.len() => {
                skins.push(skins[0].iter().map(|frame| recoloured(frame, from, to)).collect());
            }
            None if word == "outline" => skins[0] = skins[0].iter().map(outlined).collect(),
            _ => return Err(format!("sprite {name} has an unknown option, {word}")),
        }
    }
    Ok(Drawing { name, skins })
}

fn recoloured(frame: &Frame, from: &str, to: &str) -> Frame {
    let swap = |letter: &u8| {
        let matches = |(old, _): &(u8, u8)| old == letter || *old == b'*' && *letter != CLEAR;
        from.bytes().zip(to.bytes()).find(matches).map_or(*letter, |(_, new)| new)
    };
    frame.iter().map(|row| row.iter().map(swap).collect()).collect()
}

fn outlined(frame: &Frame) -> Frame {
    // Coordinates are those of the result, which is one pixel larger on every side.
    let at = |x: usize, y: usize| {
        let letter = *frame.get(y.wrapping_sub(1))?.get(x.wrapping_sub(1))?;
        (letter != CLEAR).then_some(letter)
    };
    let pixel = |x: usize, y: usize| {
        let beside = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
        at(x, y).unwrap_or(if beside.iter().any(|(x, y)| at(*x, *y).is_some()) {
            INK
        } else {
            CLEAR
        })
    };
    (0..frame.len() + 2).map(|y| (0..frame[0].len() + 2).map(|x| pixel(x, y)).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_are_outlined_and_skinned() {
        let drawings = parse("\n@ dot outline a>c\na b\n").unwrap();
        assert_eq!(drawings[0].skins[0][1], [b".k.", b"kbk", b".k."]);
        assert_eq!(drawings[0].skins[1][0], [b".k.", b"kck", b".k."]);
    }

    #[test]
    fn a_ragged_row_is_named() {
        let error = parse("\n@ dot\naa\na\n").err().unwrap();
        assert_eq!(error, "row 2 of sprite dot is not as wide as its first");
    }
}
