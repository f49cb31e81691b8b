//! Every track.

use crate::{
    instruments::{BASS, BELL, BRASS, FLUTE, HARP, REED, STRINGS},
    score::Track,
};

/// The track called `name`.
pub fn find(name: &str) -> Option<&'static Track> {
    TRACKS.iter().find(|track| track.name == name)
}

/// The platformer's, the roguelike's, and one each for the maze, the shooter and the fighter.
pub const TRACKS: &[Track] = &[
    // A walk in the sun, in C major.
    Track {
        name: "meadow",
        steps_a_minute: 264.0,
        melody: (
            FLUTE,
            "e5 - g5 - c6 - g5 e5 | d5 - g5 - b5 - a5 g5 | a5 - e5 - c5 d5 e5 - | f5 - a5 g5 f5 - . . |
             e5 - g5 - c6 - d6 e6 | c6 - a5 - f5 - a5 c6 | b5 - g5 - d5 e5 f5 d5 | c5 - - - . . e5 g5 |
             a5 - - g5 a5 - c6 - | g5 - - e5 g5 - . . | f5 - - e5 d5 - f5 a5 | g5 - - - d5 - . . |
             a5 - - g5 a5 - c6 - | e6 - d6 c6 g5 - e5 - | f5 - a5 - d6 - c6 - | b5 - a5 - g5 - . .",
        ),
        chords: "c g am f c f g c f c dm g f c dm g",
        bass: (BASS, "1 - . 1 5 - . 5"),
        harmony: (HARP, ". 3 5 3 . 3 5 8"),
        drums: "k . h . s . h . | k . h k s . h h",
    },
    // A trot through red rock, in D dorian.
    Track {
        name: "canyon",
        steps_a_minute: 280.0,
        melody: (
            REED,
            "d5 - . d5 f5 g5 a5 - | g5 - e5 - c5 - . . | d5 - . d5 g5 a5 b5 - | a5 - - - . . a5 c6 |
             d6 - c6 a5 c6 - a5 f5 | g5 - e5 g5 e5 - c5 - | d5 - b4 d5 g5 - e5 - | d5 - - - . . . . |
             f5 - - a5 c6 - a5 - | e5 - - g5 c6 - g5 - | b5 - - a5 g5 - d5 - | a5 - f5 - d5 - . . |
             f5 g5 a5 - c6 - d6 - | e6 - c6 - g5 - e5 - | d5 - g5 - b5 - g5 - | a5 - - - e5 - . .",
        ),
        chords: "dm c g dm dm c g dm f c g dm f c g am",
        bass: (BASS, "1 - 5 1 . 1 5 ."),
        harmony: (HARP, ". 5 . 3 . 5 8 5"),
        drums: "k h h k s h h h",
    },
    // A slow waltz under stars, in A major.
    Track {
        name: "snowfield",
        steps_a_minute: 220.0,
        melody: (
            BELL,
            "e5 - a5 - c#6 - | b5 - g#5 - e5 - | a5 - f#5 - c#6 - | a5 - - - f#5 - |
             e5 - a5 - e6 - | d6 - c#6 b5 a5 - | b5 - g#5 - b5 - | a5 - - - . . |
             f#5 - a5 - d6 - | c#6 - - b5 a5 - | b5 - d6 - f#6 - | e6 - - - b5 - |
             c#6 - a5 - f#5 - | d6 - a5 - f#5 - | d5 - f#5 - b5 - | g#5 - - - . .",
        ),
        chords: "a e f#m d a d e a d a bm e f#m d bm e",
        bass: (STRINGS, "1 - - - - -"),
        harmony: (HARP, ". . 3 5 3 5"),
        drums: ". . h . h .",
    },
    // A run from the heat, in E minor.
    Track {
        name: "volcano",
        steps_a_minute: 316.0,
        melody: (
            BRASS,
            "e5 - e5 g5 b5 - a5 g5 | e5 - - - c5 - e5 - | f#5 - f#5 a5 d6 - c6 a5 | b5 - - - d#5 - f#5 - |
             e5 - e5 g5 b5 - e6 - | c6 - b5 - g5 - e5 - | a5 - c6 - b5 a5 g5 e5 | f#5 - - - b4 - . . |
             g5 - - g5 e5 - g5 - | a5 - - a5 f#5 - a5 - | b5 - - b5 d6 - b5 - | e6 - - - b5 - g5 - |
             c6 - - b5 a5 - e5 - | g5 - - a5 g5 - e5 - | f#5 - d#5 - f#5 - a5 - | b5 - - - . . . .",
        ),
        chords: "em c d b em c am b c d g em am c b b",
        bass: (BASS, "1 1 8 1 1 8 1 5"),
        harmony: (REED, ". . 5 . . 3 . ."),
        drums: "k h s h k k s h",
    },
    // Looking out over the island, in G major.
    Track {
        name: "island",
        steps_a_minute: 200.0,
        melody: (
            HARP,
            "g5 - b5 - d6 - | e6 - d6 c6 g5 - | b5 - g5 - e5 - | a5 - - - d5 - |
             g5 - b5 - d6 - | e6 - c6 - a5 - | f#5 - a5 - c6 a5 | g5 - - - . .",
        ),
        chords: "g c em d g am d g",
        bass: (STRINGS, "1 - - - - -"),
        harmony: (FLUTE, ". . 3 - 5 -"),
        drums: ". . . . h .",
    },
    // A guardian stamps about, in A minor.
    Track {
        name: "guardian",
        steps_a_minute: 296.0,
        melody: (
            REED,
            "a4 . a4 c5 e5 - d#5 e5 | f5 - e5 - c5 - a4 - | a4 . a4 c5 e5 - a5 - | g#5 - e5 - b4 - . . |
             d5 . d5 f5 a5 - g#5 a5 | c6 - a5 - e5 - c5 - | b4 - e5 - g#5 - b5 - | a5 - - - . . e5 g5 |
             a5 - f5 - c6 - a5 - | b5 - g5 - d6 - b5 - | c6 - b5 a5 f5 - a5 - | g#5 - - - e5 - . .",
        ),
        chords: "am f am e dm am e am f g f e",
        bass: (BASS, "1 . 1 . 5 . 1 8"),
        harmony: (BRASS, ". 3 . . . 5 . ."),
        drums: "k . s . k k s . | k . s . k s s s",
    },
    // Downhill, with no brakes, in F sharp minor.
    Track {
        name: "avalanche",
        steps_a_minute: 368.0,
        melody: (
            FLUTE,
            "f#6 - c#6 - a5 - f#5 - | d6 - a5 - f#5 - d5 - | e6 - b5 - g#5 - e5 - | c#6 - - - g#5 - f5 - |
             f#5 g#5 a5 b5 c#6 - a5 - | d6 c#6 b5 a5 f#5 - a5 - | b5 - d6 - f#6 - d6 - | c#6 - - - . . . . |
             a5 - c#6 - e6 - c#6 - | b5 - g#5 - e5 - g#5 - | d6 - b5 - f#5 - b5 - | g#5 - f5 - c#5 - . .",
        ),
        chords: "f#m d e c# f#m d bm c# a e bm c#",
        bass: (BASS, "1 1 5 1 1 5 8 5"),
        harmony: (BELL, "8 . 3 . 5 . 1 ."),
        drums: "k h s h k h s s",
    },
    // The meadow's tune turned to C minor, for the last fight.
    Track {
        name: "drake",
        steps_a_minute: 344.0,
        melody: (
            BRASS,
            "eb5 - g5 - c6 - g5 eb5 | d5 - g5 - b5 - ab5 g5 | ab5 - eb5 - c5 d5 eb5 - | f5 - ab5 g5 f5 - . . |
             eb5 - g5 - c6 - d6 eb6 | c6 - ab5 - f5 - ab5 c6 | b5 - g5 - d5 eb5 f5 d5 | c5 - - - . . eb5 g5 |
             ab5 - - ab5 c6 - eb6 - | bb5 - - bb5 d6 - f6 - | eb6 - d6 c6 g5 - c6 - | db6 - ab5 - f5 - ab5 - |
             c6 - - c6 ab5 - f5 - | eb6 - - eb6 c6 - ab5 - | d6 - b5 - g5 - b5 - | d6 - - - g5 - . .",
        ),
        chords: "cm g ab fm cm fm g cm ab bb cm db fm ab g g",
        bass: (BASS, "1 1 8 1 1 8 1 8"),
        harmony: (STRINGS, "5 - - 3 - - 8 -"),
        drums: "k h s k k h s h | k h s k k s s s",
    },
    // A foxtrot, slow, slow, quick, quick, in C major.
    Track {
        name: "dance",
        steps_a_minute: 300.0,
        melody: (
            REED,
            "e5 - - g5 c6 - - . | c#6 - a5 . e5 - g5 . | f5 - - a5 d6 - - . | b5 - a5 . g5 - f5 . |
             e5 - - g5 c6 - e6 - | c6 - a5 . f5 - a5 . | g5 - b5 . d6 - b5 . | c6 - - - . . g5 g#5 |
             a5 - - c6 f6 - - . | ab5 - c6 . f5 - ab5 . | g5 - - c6 e6 - - . | e6 - c#6 . a5 - g5 . |
             f#5 - a5 . d6 - c6 . | b5 - g5 . d6 - b5 . | c6 - g5 . e5 - g5 . | d5 - g5 . b5 - . .",
        ),
        chords: "c a dm g c f g c f fm c a d g c g",
        bass: (BASS, "1 - . . 5 - . ."),
        harmony: (BELL, ". . 3 . . . 5 8"),
        drums: "k . s h k . s h",
    },
    // Tiptoeing, in D minor.
    Track {
        name: "cellars",
        steps_a_minute: 200.0,
        melody: (
            HARP,
            "d5 . f5 . a5 - g#5 a5 | f5 . d5 . a4 - . . | g5 . bb5 . d6 - bb5 g5 | e5 . c#5 . a4 - . . |
             d5 . f5 . a5 - d6 . | d6 c6 bb5 . f5 - . . | e5 . g5 f5 e5 . c#5 . | d5 - - - . . . . |
             a5 - . g5 f5 . c5 . | g5 - . f5 e5 . c5 . | bb4 . d5 . g5 - bb5 . | a5 - - - e5 - . . |
             f5 . bb5 . d6 - c6 bb5 | bb5 . g5 . d5 - . . | c#5 . e5 . a5 . g5 . | e5 - c#5 - . . . .",
        ),
        chords: "dm dm gm a dm bb a dm f c gm a bb gm a a",
        bass: (BASS, "1 - . . 5 - . ."),
        harmony: (STRINGS, "3 - - - - - - - | 5 - - - - - - -"),
        drums: ". . h . . . h . | . . h . . . h h",
    },
    // Dripping vaults, in B minor.
    Track {
        name: "crypts",
        steps_a_minute: 168.0,
        melody: (
            BELL,
            "f#5 - - - b5 - a5 f#5 | g5 - - - d5 - . . | e5 - g5 - b5 - g5 e5 | f#5 - - - c#5 - . . |
             d5 - f#5 - b5 - d6 - | b5 - - a5 g5 - d5 - | c#5 - e5 - a#5 - c#6 - | b5 - - - . . . . |
             a5 - - - f#5 - d5 - | e5 - - - a5 - c#6 - | b5 - g5 - e5 - g5 - | f#5 - - - a#4 - . .",
        ),
        chords: "bm g em f# bm g f# bm d a em f#",
        bass: (STRINGS, "1 - - - - - - -"),
        harmony: (HARP, "1 . 5 . 3 . 5 ."),
        drums: "k . . . . . h .",
    },
    // Something large is awake, in C minor.
    Track {
        name: "depths",
        steps_a_minute: 216.0,
        melody: (
            REED,
            "c5 - - eb5 d5 - c5 - | f5 - - - db5 - . . | eb5 - - g5 f5 - eb5 - | d5 - - - b4 - . . |
             c5 - eb5 - g5 - c6 - | c6 - bb5 ab5 eb5 - . . | f5 - ab5 - g5 f5 eb5 c5 | d5 - - - g4 - . . |
             ab5 - - g5 ab5 - c6 - | g5 - - f5 g5 - eb5 - | f5 - - eb5 f5 - ab5 - | g5 - - - d5 - b4 - |
             c5 - eb5 - ab5 - g5 - | f5 - ab5 - db6 - ab5 - | b5 - g5 - d5 - f5 - | d5 - - - . . . .",
        ),
        chords: "cm db cm g cm ab fm g ab eb fm g ab db g g",
        bass: (BASS, "1 - . 1 1 - . ."),
        harmony: (STRINGS, "5 - - - 3 - - -"),
        drums: "k . . k . . h . | k . . k . . s .",
    },
    // Stone footsteps, closing in, in F minor.
    Track {
        name: "warden",
        steps_a_minute: 300.0,
        melody: (
            BRASS,
            "f4 - - ab4 c5 - b4 c5 | db5 - - - bb4 - gb4 - | f4 - - ab4 c5 - f5 - | e5 - - - c5 - . . |
             f5 - f5 eb5 c5 - ab4 - | db5 - f5 - ab5 - f5 - | bb4 - db5 f5 gb5 - f5 db5 | c5 - e5 - g5 - . . |
             ab5 - - g5 f5 - c5 - | bb5 - - ab5 gb5 - db5 - | ab5 - f5 - db5 - f5 - | g5 - eb5 - bb4 - eb5 - |
             f5 - - c5 ab5 - g5 f5 | gb5 - - db5 bb5 - ab5 gb5 | g5 - e5 - c5 - e5 - | c5 - db5 - c5 - . .",
        ),
        chords: "fm gb fm c fm db bbm c fm gb db eb fm gb c c",
        bass: (BASS, "1 1 . 1 8 . 1 5"),
        harmony: (STRINGS, "1 - - 5 - - 3 -"),
        drums: "k . h k s . h . | k . h k s . s s",
    },
    // The cellars' tune come home, in D major.
    Track {
        name: "lamplight",
        steps_a_minute: 208.0,
        melody: (
            FLUTE,
            "d5 - f#5 - a5 - g#5 a5 | f#5 - d5 - a4 - - - | g5 - b5 - d6 - b5 g5 | e5 - c#5 - a4 - . . |
             d5 - f#5 - a5 - d6 - | d6 c#6 b5 - f#5 - - - | e5 - g5 f#5 e5 - c#5 - | d5 - - - - - . . |
             b5 - - a5 g5 - d5 - | a5 - - g5 f#5 - d5 - | g5 - b5 - e5 - g5 - | a5 - - - e5 - . .",
        ),
        chords: "d d g a d bm a d g d em a",
        bass: (BASS, "1 - - - 5 - - -"),
        harmony: (HARP, "1 3 5 8 5 3 5 3"),
        drums: "k . h . . . h .",
    },
    // A stately march with a Pig in it, in G minor.
    Track {
        name: "castle",
        steps_a_minute: 240.0,
        melody: (
            BRASS,
            "g4 - bb4 d5 g5 - d5 - | f5 - c5 - a4 - c5 - | eb5 - g5 eb5 bb4 - eb5 - | d5 - f#5 - a5 - . . |
             bb5 - a5 g5 d5 - g5 - | eb5 - d5 c5 g5 - eb5 - | d5 - a4 d5 f#5 - a5 - | g5 - - - . . d5 eb5 |
             f5 - - f5 bb5 - f5 - | a5 - g5 f5 c5 - . . | eb5 - - eb5 g5 - c6 - | bb5 - a5 g5 d5 - . . |
             g5 - bb5 - g5 - eb5 - | c5 - eb5 - g5 - eb5 - | d5 - f#5 - a5 - c6 - | a5 - f#5 - d5 - . .",
        ),
        chords: "gm f eb d gm cm d gm bb f cm gm eb cm d d",
        bass: (BASS, "1 - . . 5 - 1 ."),
        harmony: (HARP, "1 3 5 3 8 5 3 5"),
        drums: "k . s . k . s s | k . s . k k s .",
    },
    // Wings over a wood at night, in A minor.
    Track {
        name: "moonlight",
        steps_a_minute: 304.0,
        melody: (
            FLUTE,
            "a5 - - e5 a5 - b5 - | c6 - - - a5 - f5 - | g5 - - e5 g5 - c6 - | b5 - - - d6 - b5 - |
             e6 - - c6 a5 - c6 - | c6 - a5 - f5 - a5 - | f5 - a5 - d6 - c6 - | b5 - - - g#5 - . . |
             a5 - c6 - f6 - e6 - | d6 - - - b5 - g5 - | g5 - b5 - e6 - d6 - | c6 - - - a5 - e5 - |
             f5 - - a5 d6 - a5 - | c6 - - a5 f5 - a5 - | g#5 - b5 - e6 - d6 - | b5 - - - . . . .",
        ),
        chords: "am f c g am f dm e f g em am dm f e e",
        bass: (BASS, "1 . 1 8 . 1 5 8"),
        harmony: (BELL, "1 5 8 5 3 5 8 5"),
        drums: "k h s h k h s h",
    },
    // A circus galop, in F major.
    Track {
        name: "big-top",
        steps_a_minute: 332.0,
        melody: (
            BRASS,
            "c5 . f5 . a5 g#5 a5 . | c6 - a5 . f5 . c5 . | e5 . g5 . bb5 a5 bb5 . | g5 - e5 . c5 . . . |
             c5 . e5 . g5 f#5 g5 . | c6 - bb5 . g5 . e5 . | f5 . a5 . c6 b5 c6 . | a5 - f5 . . . . . |
             d6 - . d6 bb5 . f5 . | d5 e5 f5 g5 a5 . bb5 . | c6 - . c6 a5 . f5 . | f#5 . a5 . d6 - c6 . |
             bb5 . g5 . d5 . g5 . | e5 f5 g5 a5 bb5 . e5 . | f5 . a5 . f5 . c5 . | e5 . g5 . c5 . . .",
        ),
        chords: "f f c c c c f f bb bb f d gm c f c",
        bass: (BASS, "1 - . . 5 - . ."),
        harmony: (REED, ". . 3 . . . 5 ."),
        drums: "k . s . k . s . | k . s . k s s .",
    },
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::{bar, marks, pitch};

    #[test]
    fn every_bar_is_whole_and_has_a_chord_that_its_melody_begins_in() {
        for track in TRACKS {
            assert_eq!(track.chords.split(' ').count(), track.bars(), "{}", track.name);
            for number in 0..track.bars() {
                let place = format!("bar {} of {}", number + 1, track.name);
                for line in [track.melody.1, track.bass.1, track.harmony.1, track.drums] {
                    let steps = bar(line, number).split_whitespace().count();
                    assert_eq!(steps, track.steps_a_bar(), "{place}");
                }
                let first = pitch(marks(bar(track.melody.1, number))[0].text).unwrap();
                let chord = ["1", "3", "5"].map(|it| track.chord_note(number, it).unwrap() % 12);
                assert!(chord.contains(&(first % 12)), "{place}");
            }
        }
    }
}
