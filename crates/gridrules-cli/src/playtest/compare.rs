//! The flag `--compare`, and what is said of targets and moves when a playtest ends.

use crate::{input, text};
use anyhow::{Context, Result};
use gridrules::files::{self, Encoding};
use gridrules::{EarlierRun, Summary};
use std::path::Path;

pub fn read(path: &Path, encoding: Encoding) -> Result<EarlierRun> {
    let bytes = input::read_argument(path)?;
    let text = files::decode_printed(&bytes, encoding);
    text.and_then(|text| EarlierRun::from_json(&text)).with_context(|| path.display().to_string())
}

pub fn say_what_moved(summaries: &[Summary]) {
    let compared = summaries.iter().filter(|own| own.moved.is_some()).count();
    let moved: Vec<_> = summaries.iter().filter(|own| own.moved == Some(true)).collect();
    let end = if moved.is_empty() { "." } else { ":" };
    text::note(&format!("{} of {compared} win rates moved beyond their intervals{end}", moved.len()));
    for own in moved {
        let [before, now] = [own.earlier_win_rate.unwrap_or_default(), own.win_rate].map(|rate| rate * 100.0);
        let ease = own.ease.map_or(String::new(), |ease| format!(" at ease {ease}"));
        text::note(&format!("  {}: {}{ease} wins {now:.1}%, and won {before:.1}%", own.level, own.bot));
    }
    let mut new = summaries.iter().filter(|own| own.winnable && own.moved.is_none());
    if let Some(first) = new.next() {
        let others =
            Some(new.count()).filter(|&count| count > 0).map_or(String::new(), |count| format!(" and {count} more"));
        text::note(&format!(
            "The earlier run lacks {}{others}; it must have the same name, bot and ease.",
            first.level
        ));
    }
}
