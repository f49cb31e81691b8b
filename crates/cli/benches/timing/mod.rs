//! Runs the command, and measures it.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};

/// Its seconds, and on Linux its peak memory in MB.
pub fn run(folder: &Path, line: &str) -> Result<(f64, String)> {
    let (mut command, start) = (Command::new(env!("CARGO_BIN_EXE_tightrope")), Instant::now());
    let mut child =
        command.args(line.split(' ')).current_dir(folder).stdout(Stdio::null()).spawn()?;
    let mut peak: Option<u64> = None;
    loop {
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "`{line}` failed");
            let peak = peak.map_or("unknown".into(), |kilobytes| (kilobytes / 1000).to_string());
            return Ok((start.elapsed().as_secs_f64(), peak));
        }
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let high_water = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1);
        peak = peak.max(high_water.and_then(|it| it.parse().ok()));
        thread::sleep(Duration::from_millis(10));
    }
}
