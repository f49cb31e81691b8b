//! The `tightrope` command.

mod analyze;
mod anfis;
mod approve;
mod arena;
mod calibrate;
mod decimal;
mod direct;
mod files;
mod forge;
mod guard;
mod hash;
mod logs;
mod output;
mod personas;
mod picture;
mod power;
mod prefer;
mod publish;
mod rate;
mod replay;
mod script;
mod serve;
mod simulate;
mod site;
mod spar;
mod stats;
mod study;
mod train;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::output::{Output, Verdict};

/// Games that adapt to their player, and the tools to study them.
///
/// Exits with 0 on success, 1 when a check fails, and 2 on bad usage or input.
#[derive(Parser)]
#[command(version, after_help = "Example: tightrope serve")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print the result as one JSON value
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the arcade, or a study with its assignment and collection
    #[command(after_help = "Example: tightrope serve --bind 127.0.0.1:9000")]
    Serve(serve::Options),
    /// Let a bot play, and write its log
    #[command(after_help = "Example: tightrope simulate --game maze --director fla --skill 0.8 \
                            --rounds 10 --seed 1 --out log.json")]
    Simulate(simulate::Options),
    /// Run logs' inputs again, and check every outcome, decision and checksum
    #[command(after_help = "Example: tightrope replay log.json")]
    Replay(replay::Options),
    /// Train the maze's six classifiers, on simulated players or on your own table
    #[command(after_help = "Example: tightrope train --table players.csv --out settings.json")]
    Train(train::Options),
    /// Train the shooter's ANFIS and its comparison, on the paper's rules or on your own table
    #[command(after_help = "Example: tightrope anfis --table stages.csv --out settings.json")]
    Anfis(anfis::Options),
    /// Train the fighter's opponents by sparring
    #[command(after_help = "Example: tightrope spar --seed 2 --out settings.json")]
    Spar(spar::Options),
    /// Learn what people prefer in the platformer's levels, from their comparisons of pairs
    #[command(after_help = "Example: tightrope prefer logs/ --out settings.json")]
    Prefer(prefer::Options),
    /// Grow level segments from text levels, and link them into a graph
    #[command(after_help = "Example: tightrope forge --corpus levels/ --rules mario \
                            --iterations 80000 --seed 1 --out graph.json")]
    Forge(forge::Options),
    /// Run simulated players against the directors that assemble levels from a graph
    #[command(after_help = "Example: tightrope personas --graph graph.json --runs 20")]
    Personas(personas::Options),
    /// Fit a model of difficulty to rated levels, and say which heuristics matter
    #[command(after_help = "Example: tightrope rate ratings.json --out model.json")]
    Rate(rate::Options),
    /// Compare directors on simulated players
    #[command(
        after_help = "Example: tightrope arena --game platformer --directors flow,mdp-adaptive"
    )]
    Arena(arena::Options),
    /// Learn a game from its players' attempts, and write a profile for `flow`
    #[command(after_help = "Example: tightrope calibrate attempts.csv --out profile.json")]
    Calibrate(calibrate::Options),
    /// Pick levels for a game in any engine, in JSON lines on standard input and output
    #[command(after_help = r#"Example: echo '{"won": true}' | tightrope direct --levels 20"#)]
    Direct(direct::Options),
    /// Check, pilot and build studies
    #[command(subcommand, after_help = "Example: tightrope study check studies/flow-yoked.toml")]
    Study(study::Command),
    /// Turn logs into a report and tidy tables
    #[command(after_help = "Example: tightrope analyze pilot/ --out results")]
    Analyze(analyze::Options),
    /// Make a copy of the logs and their results that is fit to publish
    #[command(after_help = "Example: tightrope publish logs/ --out open-data")]
    Publish(publish::Options),
    /// List the recruiters' ids to approve for payment, with the reason for each of the rest
    #[command(after_help = "Example: tightrope approve logs/")]
    Approve(approve::Options),
    /// Say how many participants a comparison of two conditions needs
    #[command(after_help = "Example: tightrope power --design between --effect 0.5")]
    Power(power::Options),
    /// Test whether groups differ, from a table with one value a row
    #[command(after_help = "Example: tightrope stats results/scores.csv --value success_rate \
                            --group condition --subject participant")]
    Stats(stats::Options),
    /// Print the JSON Schema of a log
    #[command(after_help = "Example: tightrope schema > log.schema.json")]
    Schema,
    /// Print a script that completes this command's words in your shell
    #[command(
        after_help = "Example: tightrope completions bash > ~/.local/share/bash-completion/completions/tightrope"
    )]
    Completions {
        /// Your shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let output = Output { json };
    let result = match command {
        Command::Serve(options) => serve::run(options, output),
        Command::Simulate(options) => simulate::run(options, output),
        Command::Replay(options) => replay::run(options, output),
        Command::Train(options) => train::run(options, output),
        Command::Anfis(options) => anfis::run(options, output),
        Command::Spar(options) => spar::run(options, output),
        Command::Prefer(options) => prefer::run(options, output),
        Command::Forge(options) => forge::run(options, output),
        Command::Personas(options) => personas::run(options, output),
        Command::Rate(options) => rate::run(options, output),
        Command::Arena(options) => arena::run(options, output),
        Command::Calibrate(options) => calibrate::run(options, output),
        Command::Direct(options) => direct::run(options),
        Command::Study(command) => study::run(command, output),
        Command::Analyze(options) => analyze::run(options, output),
        Command::Publish(options) => publish::run(options, output),
        Command::Approve(options) => approve::run(options, output),
        Command::Power(options) => power::run(options, output),
        Command::Stats(options) => stats::run(options, output),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tightrope", &mut script);
            let script = String::from_utf8_lossy(&script);
            output.print(script.trim_end(), &script.as_ref().into()).map(|()| Verdict::Passed)
        }
        Command::Schema => {
            let schema = tightrope_log::schema();
            output.print(&format!("{schema:#}"), &schema).map(|()| Verdict::Passed)
        }
    };
    let verdict = result.unwrap_or_else(|error| {
        output::complain(&format!("{error:#}"));
        Verdict::BadInput
    });
    ExitCode::from(verdict as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_examples(command: &clap::Command) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let (_, line) =
            help.split_once("tightrope ").unwrap_or_else(|| panic!("{command} has no example"));
        let words = line.split_whitespace().take_while(|word| *word != ">");
        let parsed = Arguments::try_parse_from(["tightrope"].into_iter().chain(words));
        assert!(parsed.is_ok() && help.contains(command.get_name()), "{help}");
        command.get_subcommands().for_each(check_examples);
    }

    #[test]
    fn every_command_has_an_example_that_parses() {
        check_examples(&Arguments::command());
    }
}
