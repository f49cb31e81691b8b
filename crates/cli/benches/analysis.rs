//! Time and memory of `analyze`, on copies of a pilot's half-hour logs under new ids.

mod timing;

use std::fs;

use anyhow::Result;
use serde_json::Value;

use self::timing::run;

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
        let replay = if option.is_empty() { "yes" } else { "no" };
        println!("{count:>8}{:>10}{replay:>8}{seconds:>10.1}{peak:>10}", bytes / 1_000_000);
    }
    Ok(())
}
