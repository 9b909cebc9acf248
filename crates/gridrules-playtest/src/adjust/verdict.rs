//! Saying what a search came to, and why it fell short if it did.

use super::search::{Candidate, Search};
use crate::tune::{TOLERANCE, commonest_loss, percent};
use crate::{Fit, Summary};

pub(super) fn judge(search: &Search, found: &Candidate, check: &Summary) -> (Fit, String) {
    let gauge = &search.gauge;
    let limit = gauge.limit;
    let win_rate = check.aimed_win_rate();
    let changes = match found.variant.edited.changes.len() {
        0 => String::new(),
        1 => " and 1 other change".into(),
        count => format!(" and {count} other changes"),
    };
    let (who_wins, on_what) = match gauge.players {
        Some(_) => ("players are predicted to win".into(), ""),
        None => (format!("{} wins", check.bot), " on fresh seeds"),
    };
    let result = format!("with {}{changes}, {who_wins} {}{on_what}", limit.in_words(found.steps), percent(win_rate));
    // A model of players gives some wins even where no bot has any.
    let is_never_won = gauge.reading(&found.variant, found.steps).win_rate == 0.0 && gauge.players.is_some();
    if (win_rate - gauge.target).abs() <= TOLERANCE && !is_never_won {
        return (Fit::Reached, result);
    }
    let (verdict, reason) = match found.across {
        _ if search.is_met(found) => (Fit::Skipped, "the search came nearer, so more games would settle it".into()),
        Some(across) => {
            let rate = percent(gauge.reading(&found.variant, across).win_rate);
            (Fit::Skipped, format!("with {} it is {rate}, and no change lands between", limit.in_words(across)))
        }
        None if win_rate > gauge.target && !is_never_won => {
            let least = limit.in_words(*search.range.start());
            (Fit::TooEasy, format!("{least} is the least that is sensible, so add a goal or blockers, or allow less"))
        }
        None => (Fit::TooHard, why_lost(search, check)),
    };
    (verdict, format!("no small change gives {}: {result}; {reason}", percent(gauge.target)))
}

fn why_lost(search: &Search, check: &Summary) -> String {
    let limit = search.gauge.limit;
    if let Some(warning) = check.warnings.iter().find(|warning| warning.contains("cannot be met")) {
        return warning.clone();
    }
    let cause = commonest_loss(check);
    if cause != limit.reason().to_string() {
        return format!("{}, since games end by {cause}", limit.more_does_not_help());
    }
    let most = format!("{} is the most that is sensible", limit.in_words(*search.range.end()));
    let hardest = check.goals.iter().enumerate().rev().max_by_key(|(_, goal)| goal.missed);
    let Some((at, goal)) = hardest.filter(|(_, goal)| goal.missed > 0) else { return most };
    let share = percent(goal.missed as f64 / check.losses.max(1) as f64);
    let name = goal.goal.name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
    format!("{most}, and {share} of the losses miss goals[{at}]{name}, by {:.1} on average", goal.mean_left)
}
