//! Figures and users' text as the report writes them.

use crate::{GoalSummary, Summary};
use gridrules_core::rules::{Goal, GoalKind};

/// Text that stays text, in an element or a quoted attribute.
pub(super) fn escaped(text: &str) -> String {
    let mut out = String::new();
    for letter in text.chars() {
        match letter {
            '&' | '<' | '>' | '"' | '\'' => out += &format!("&#{};", u32::from(letter)),
            _ if letter.is_control() => out.extend(letter.escape_default()),
            _ => out.push(letter),
        }
    }
    out
}

/// A whole percentage that never rounds some to none or most to all.
pub(super) fn percent(share: f64) -> String {
    match (share * 100.0).round() {
        0.0 if share > 0.0 => "under 1%".into(),
        100.0 if share < 1.0 => "over 99%".into(),
        whole => format!("{whole}%"),
    }
}

pub(super) fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// 1234567 as 1,234,567.
pub(super) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

pub(super) fn spaced(name: impl ToString) -> String {
    name.to_string().replace('_', " ")
}

pub(super) fn goal(&Goal { action, kind, ref name, left, .. }: &Goal) -> String {
    let what = name.clone().or(kind.map(|kind| format!("of kind {kind}"))).unwrap_or("pieces".into());
    match action {
        GoalKind::Score => format!("score {}", grouped(left)),
        GoalKind::Reach => format!("reach {}", kind.unwrap_or(0)),
        GoalKind::Counter => format!("count off {} {what}", grouped(left)),
        GoalKind::Spread => format!("spread {what} to {} cells", grouped(left)),
        action => format!("{} {} {what}", spaced(action), grouped(left)),
    }
}

/// The goal that most lost games missed.
pub(super) fn hardest_goal(summary: &Summary) -> Option<&GoalSummary> {
    summary.goals.iter().rev().filter(|goal| goal.missed > 0).max_by_key(|goal| goal.missed)
}

pub(super) fn players(summary: &Summary) -> String {
    let against = summary.opponent.map_or(String::new(), |opponent| format!(" against {opponent}"));
    format!("{}{against}{}", summary.bot, at_ease(summary.ease))
}

pub(super) fn at_ease(ease: Option<i32>) -> String {
    ease.map_or(String::new(), |ease| format!(" at ease {ease}"))
}
