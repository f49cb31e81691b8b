//! Trains the files that `engagement`, `uct` and `uct-ann` ship with. Run it in the checkout's top folder.

use tightrope_research::survey::SHIPPED;

fn main() -> anyhow::Result<()> {
    for (file, train) in SHIPPED {
        std::fs::write(file, format!("{}\n", train()?))?;
        println!("Wrote {file}");
    }
    Ok(())
}
