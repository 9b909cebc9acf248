//! The commands in which bots play many games, and the flags that they share.

pub mod calibrate;
mod calibration;
mod compare;
mod curve;
pub mod generate;
mod listing;
mod outputs;
mod players;
mod proposals;
mod rewrite;
pub mod seeds;
pub mod simulate;
mod table;
pub mod tune;
mod watch;

use crate::input::EncodingFlag;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use gridrules::{Bot, Level, Playtest};

#[derive(clap::Args)]
struct Terms {
    /// The number that the games' seeds are made from
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Threads; the result does not depend on them [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Stop a game after this many moves, and count it as unfinished
    #[arg(long, default_value_t = 100_000, value_parser = count_parser())]
    max_moves: u64,
    /// The time that each move costs in a timed game; in link, the least that a pair takes
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    think_ms: u64,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl Terms {
    fn playtest(&self) -> Playtest {
        let playtest = Playtest::default().seed(self.seed).max_moves(self.max_moves).think_ms(self.think_ms);
        self.threads.map(usize::from).into_iter().fold(playtest, Playtest::threads)
    }
}

fn bot_parser() -> impl TypedValueParser<Value = Bot> {
    PossibleValuesParser::new(Bot::EVERY.iter().map(|bot| bot.name())).try_map(|name| name.parse::<Bot>())
}

fn count_parser() -> impl TypedValueParser<Value = u64> {
    value_parser!(u64).range(1..1 << 53)
}

/// A share between 0 and 1, written as 0.4 or as 40%.
fn share(text: &str) -> Result<f64, String> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse::<f64>().map(|number| number / whole);
    share
        .ok()
        .filter(|&share| share > 0.0 && share < 1.0)
        .ok_or("write a share between 0 and 1, as 0.05 or as 5%".into())
}

fn name(level: &Level) -> String {
    level.name().unwrap_or(level.game()).into()
}
