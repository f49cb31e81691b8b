//! Time and memory of `analyze`, on copies of a pilot's half-hour logs under new ids.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use serde_json::Value;

const PROTOCOL: &str = include_str!("half-hour.toml");
const PILOTED: usize = 20;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    fs::write(folder.join("study.toml"), PROTOCOL)?;
    fs::write(
        folder.join("engagement.csv"),
        include_str!("../../../studies/instruments/engagement.csv"),
    )?;
    run(folder, &format!("study pilot study.toml --participants {PILOTED} --out pilot"))?;
    let read = |number: usize| {
        let file = folder.join(format!("pilot/half-hour-{number:04}.json"));
        Ok(serde_json::from_slice(&fs::read(file)?)?)
    };
    let mut logs: Vec<Value> = (1..=PILOTED).map(read).collect::<Result<_>>()?;

    println!(
        "\nAnalysing simulated half-hour logs\n    logs        MB  replay   seconds   peak MB"
    );
    let (mut written, mut bytes) = (0, 0);
    fs::create_dir(folder.join("logs"))?;
    for (count, option) in [(1000, ""), (1000, " --no-replay"), (10_000, " --no-replay")] {
        for number in written..count {
            let log = &mut logs[number % PILOTED];
            log["id"] = format!("{number:016x}").into();
            let json = log.to_string();
            bytes += json.len();
            fs::write(folder.join(format!("logs/{number}.json")), json)?;
        }
        written = count;
        let (seconds, peak) = run(folder, &format!("analyze logs --out results{option}"))?;
        let peak = peak.map_or("unknown".into(), |kilobytes| (kilobytes / 1000).to_string());
        let replay = if option.is_empty() { "yes" } else { "no" };
        println!("{count:>8}{:>10}{replay:>8}{seconds:>10.1}{peak:>10}", bytes / 1_000_000);
    }
    Ok(())
}

/// Its seconds, and on Linux its peak memory in KB.
fn run(folder: &Path, line: &str) -> Result<(f64, Option<u64>)> {
    let (mut command, start) = (Command::new(env!("CARGO_BIN_EXE_tightrope")), Instant::now());
    let mut child =
        command.args(line.split(' ')).current_dir(folder).stdout(Stdio::null()).spawn()?;
    let mut peak = None;
    loop {
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "`{line}` failed");
            return Ok((start.elapsed().as_secs_f64(), peak));
        }
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let high_water = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1);
        peak = peak.max(high_water.and_then(|it| it.parse().ok()));
        thread::sleep(Duration::from_millis(10));
    }
}
