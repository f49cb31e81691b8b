//! A director that is another program, which reads and writes lines as `direct` does.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use tightrope_log::{RoundRecord, Setup};
use tightrope_session::own_director::{self, MAX_REPLY_BYTES, OwnDirector, Respondent};

/// How long a program has to end by itself, once its input has closed.
const GRACE: Duration = Duration::from_millis(500);
const KEPT_COMPLAINT_BYTES: usize = 400;

struct Program {
    child: Child,
    /// A thread writes these, as a program that never reads would block the writer.
    reports: Option<mpsc::Sender<String>>,
    replies: Receiver<String>,
    /// The end of its standard error.
    complaints: Arc<Mutex<Vec<u8>>>,
    patience: Duration,
}

/// Starts the program in `words` for one bot's session.
pub fn start(words: &[String], patience: Duration, setup: &Setup) -> Result<OwnDirector, String> {
    let (name, context) = (&setup.director, own_director::context(setup));
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.env("TIGHTROPE_GAME", &setup.game).env("TIGHTROPE_SEED", context["seed"].to_string());
    let mut child = command.env("TIGHTROPE_TARGET", context["settings"]["target"].to_string()).spawn().map_err(|error| {
        format!("the director `{name}` could not start: {}: {error}; name a program, such as \"{name}=python3 director.py\"", words[0])
    })?;
    let (Some(mut input), Some(output), Some(errors)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        unreachable!("all three are piped")
    };

    let (reports, to_write) = mpsc::channel::<String>();
    thread::spawn(move || to_write.iter().try_for_each(|line| input.write_all(line.as_bytes())));
    // One at a time, so that a program which floods us is held up.
    let (read, replies) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut output = BufReader::new(output);
        while let Some(line) = next_line(&mut output)
            && read.send(line).is_ok()
        {}
    });
    let complaints = Arc::new(Mutex::new(Vec::new()));
    let kept = complaints.clone();
    thread::spawn(move || {
        for byte in BufReader::new(errors).bytes().map_while(Result::ok) {
            let mut kept = kept.lock().expect("no holder of the lock panics");
            let excess = kept.len().saturating_sub(KEPT_COMPLAINT_BYTES);
            kept.drain(..excess);
            kept.push(byte);
        }
    });
    Ok(OwnDirector::new(
        name,
        Box::new(Program { child, reports: Some(reports), replies, complaints, patience }),
    ))
}

fn next_line(output: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    output
        .take(MAX_REPLY_BYTES as u64 + 1)
        .read_until(b'\n', &mut line)
        .ok()
        .filter(|count| *count > 0)?;
    Some(String::from_utf8_lossy(&line).into_owned())
}

impl Respondent for Program {
    fn reply(&mut self, last: Option<&RoundRecord>) -> Result<String, String> {
        if let Some((round, reports)) = last.zip(self.reports.as_ref()) {
            // Its answers would otherwise be taken for those of later rounds.
            if let Ok(extra) = self.replies.try_recv() {
                return Err(format!(
                    "it printed `{:.120}` before it was asked; print one line for each that it reads",
                    extra.trim()
                ));
            }
            _ = reports.send(format!("{}\n", own_director::report(round)));
        }
        self.replies.recv_timeout(self.patience).map_err(|error| match error {
            RecvTimeoutError::Timeout => format!(
                "it hangs, as no line came in {} s; flush each line that it prints, or raise --patience",
                self.patience.as_secs_f64()
            ),
            RecvTimeoutError::Disconnected => self.describe_end(),
        })
    }
}

impl Program {
    fn describe_end(&mut self) -> String {
        let status =
            self.end().map_or("closed its output".to_owned(), |it| format!("ended ({it})"));
        // The last of what it wrote may still be on its way.
        let deadline = Instant::now() + GRACE;
        while Arc::strong_count(&self.complaints) > 1 && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        let complaints = self.complaints.lock().expect("no holder of the lock panics");
        let written = String::from_utf8_lossy(&complaints);
        // A traceback's carets point at nothing once it is on one line.
        let lines = written.lines().map(str::trim).filter(|it| it.contains(char::is_alphanumeric));
        match &*Vec::from_iter(lines).join(" | ") {
            "" => format!("it crashed or {status}; have it answer until its input ends"),
            said => format!("it crashed or {status}, after writing: {said}"),
        }
    }

    /// How it ended, unless it had to be stopped.
    fn end(&mut self) -> Option<std::process::ExitStatus> {
        self.reports = None;
        let deadline = Instant::now() + GRACE;
        while Instant::now() < deadline {
            if let Ok(Some(status)) = self.child.try_wait() {
                return Some(status);
            }
            thread::sleep(Duration::from_millis(1));
        }
        _ = self.child.kill().and_then(|()| self.child.wait());
        None
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.end();
    }
}
