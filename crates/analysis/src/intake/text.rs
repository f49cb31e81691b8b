//! Turns a file's bytes into UTF-8 as they are read, and refuses any that are not text.

use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, DecoderResult, UTF_8};

const CHUNK_BYTES: usize = 1 << 14;

/// Reads UTF-8, or whatever a byte-order mark names.
pub struct Text<R> {
    bytes: R,
    decoder: Decoder,
    decoded: io::Cursor<Vec<u8>>,
    state: State,
}

enum State {
    Reading,
    Ended,
    Malformed,
}

impl<R: BufRead> Text<R> {
    pub fn new(bytes: R) -> Self {
        let decoder = UTF_8.new_decoder();
        Self { bytes, decoder, decoded: io::Cursor::default(), state: State::Reading }
    }

    fn decode_more(&mut self) -> io::Result<()> {
        let (input, output) = (self.bytes.fill_buf()?, self.decoded.get_mut());
        let is_last = input.is_empty();
        output.resize(CHUNK_BYTES, 0);
        let (result, read, written) =
            self.decoder.decode_to_utf8_without_replacement(input, output, is_last);
        output.truncate(written);
        self.decoded.set_position(0);
        self.bytes.consume(read);
        self.state = match result {
            // A file that ends inside a letter is cut off, which the reader of JSON will say.
            _ if is_last => State::Ended,
            DecoderResult::Malformed(..) => State::Malformed,
            _ => State::Reading,
        };
        Ok(())
    }
}

impl<R: BufRead> Read for Text<R> {
    /// All the text before a fault is given first, so that whole logs are not lost to it.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty() {
            match self.state {
                State::Reading => self.decode_more()?,
                State::Ended => break,
                State::Malformed => {
                    return Err(io::Error::other(format!(
                        "it is not {} text; use the file as it was downloaded, or leave it out",
                        self.decoder.encoding().name()
                    )));
                }
            }
        }
        self.decoded.read(buffer)
    }
}
