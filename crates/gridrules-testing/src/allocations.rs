//! The rule that silent play allocates nothing. It needs a counting allocator, so only these tests have it.

use gridrules_core::error::Result;
use gridrules_core::rules::Visitor;
use gridrules_core::rules::{Position, Rng, Rules, Silent};
use gridrules_play::bots::{Bot, Player};
use gridrules_playtest::conformance::PLIES;

/// Counts the allocations in the moves of some games, the second time that they are played.
pub(super) struct Allocations;

impl Visitor for Allocations {
    type Output = u64;

    fn visit<R: Rules>(self, rules: R) -> Result<u64> {
        let mut total = 0;
        for bot in [Bot::Random, Bot::Casual, Bot::Greedy] {
            let (mut player, mut history) = (Player::new(&rules, bot, 500)?, Vec::with_capacity(PLIES));
            for (is_warm, seed) in [false, true].into_iter().flat_map(|is_warm| (0..3).map(move |seed| (is_warm, seed)))
            {
                let mut position = Position { history, ..Position::start(&rules, seed)? };
                let (mut dice, mut plies) = (Rng::new(seed), 0..PLIES);
                let counted = allocation_counter::measure(|| {
                    while position.outcome(&rules).is_none() && plies.next().is_some() {
                        let mv = player.choose(&rules, &position, &mut dice).unwrap();
                        position.apply(&rules, mv, &mut Silent::default());
                        if position.outcome(&rules).is_none() {
                            position.advance(&rules, 500, &mut Silent::default());
                        }
                    }
                });
                total += if is_warm { counted.count_total } else { 0 };
                history = position.history;
                history.clear();
            }
        }
        Ok(total)
    }
}
