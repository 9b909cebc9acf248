//! Working a level's weights out from its goals and from the properties of its elements.

use super::weights::{Feature, Supply, WANTED_ELEMENT, WANTED_HIT, WAY_TO_EXIT, Weights};
use crate::Cascade;
use crate::piece::Role;
use crate::tables::{Action, Aim, Content, ElementId, ElementSet, Spawner, Stamp, Target};
use gridrules_core::grid::Bits;
use gridrules_core::rules::{GoalKind, Layer, weights_of};

/// A hit point of anything that takes up a cell.
const OBSTACLE_HIT: i32 = 45;
/// Getting one more of what a goal lacks onto the board.
const ARRIVAL: i32 = 200;
/// The same where it spreads. That takes a move which destroys none, and comes more safely while there are many.
const REGROWTH: i32 = 500;
/// The moves for which an element that acts by itself is expected to go on.
const HORIZON: i32 = 4;
/// How far it follows elements that leave elements.
const DEPTH: u32 = 4;
/// No weight is larger, so that sums of them cannot overflow.
const MOST: i32 = 1 << 20;

/// What one of an element is worth, and each of its hit points.
#[derive(Clone, Copy, Default)]
struct Worth {
    each: i32,
    hit: i32,
}

/// The elements that an action puts on the board, each with how many and with its hit points.
fn products(action: Action) -> impl Iterator<Item = (ElementId, i32, i32)> {
    let product = |(content, count): (Option<Content>, u8)| {
        let content = content?;
        Some((content.element()?, count.into(), content.hit_points().into()))
    };
    [(action.becomes, 1), (action.drop, action.count)].into_iter().filter_map(product)
}

impl<B: Bits> Cascade<B> {
    pub(super) fn reason_out_weights(&self) -> Weights {
        let in_play: Vec<ElementId> = self.elements_in_play().collect();
        let mut terms = Vec::new();
        for &id in &in_play {
            let Worth { each, hit } = self.worth(id, DEPTH);
            terms.extend([(Feature::Count(id), each), (Feature::HitPoints(id), hit)]);
        }
        terms.retain(|&(_, weight)| weight != 0);
        let is_target = |id| self.goals.iter().any(|aim| aim.target == Target::Element(id));
        let has_exits =
            (0..self.words.elements.len() as ElementId).any(|id| is_target(id) && self.leaving.contains(id));
        let ways_out: Vec<_> = self.scenes.iter().filter(|_| has_exits).map(|routes| self.way_out(routes)).collect();
        let farthest = ways_out.iter().flat_map(|way_out| &way_out.steps).copied().max().unwrap_or(0);
        let supplies: Vec<Supply> = self.goals.iter().map(|aim| self.supply(aim, &in_play, farthest)).collect();
        let is_subtle = self.has_own_mechanics
            || terms.iter().any(|&(_, weight)| weight > 0)
            || supplies.iter().any(|supply| !supply.makers.is_empty());
        Weights { terms, supplies, ways_out, is_subtle }
    }

    fn has_goal(&self, id: ElementId, actions: &[GoalKind]) -> bool {
        self.goals.iter().any(|aim| aim.target == Target::Element(id) && actions.contains(&aim.action))
    }

    fn is_collected(&self, id: ElementId) -> bool {
        self.has_goal(id, &[GoalKind::Collect, GoalKind::BringDown])
    }

    /// Whether destroying an element leads back to it, as with a generator.
    fn renews(&self, id: ElementId) -> bool {
        self.can_leave(id).contains(id)
    }

    /// All that destroying an element can leave, and destroying those in turn.
    fn can_leave(&self, id: ElementId) -> ElementSet {
        let mut found = ElementSet::default();
        let mut waiting = vec![id];
        while let Some(id) = waiting.pop() {
            for (product, ..) in self.words.element(id).on_destroy.into_iter().flat_map(products) {
                waiting.extend((!found.contains(product)).then_some(product));
                found.set(product, true);
            }
        }
        found
    }

    fn worth(&self, id: ElementId, depth: u32) -> Worth {
        let element = self.words.element(id);
        let is_obstacle = matches!(element.is.layer, Layer::Piece | Layer::Cover) && !self.renews(id);
        let mut worth = Worth::default();
        if self.has_goal(id, &[GoalKind::Clear]) && element.is.layer != Layer::Buried && !element.is.exits {
            worth = Worth { each: -WANTED_ELEMENT, hit: -WANTED_HIT };
        } else if is_obstacle && !self.is_collected(id) && !self.has_goal(id, &[GoalKind::Spread]) {
            worth.hit = -OBSTACLE_HIT;
        }
        // What it will leave counts already, or destroying it would look like a step back.
        let remains = element.on_destroy.map_or(0, |action| self.yield_of(action, id, depth));
        worth.each += remains;
        if remains > 0 {
            // Half of the gain comes with the hits, so that each of them is a step forward.
            worth.hit -= remains / (2 * i32::from(element.is.hp.max(1)));
        }
        if let Some((moves, action)) = element.every {
            let output = self.yield_of(action, id, depth);
            let period = moves.clamp(1, 1000) as i32;
            worth.each += if action.becomes.is_some() { output / 2 } else { output * HORIZON / period };
        }
        worth
    }

    /// The worth of what an action of `owner` puts on the board.
    fn yield_of(&self, action: Action, owner: ElementId, depth: u32) -> i32 {
        let mut sum = 0;
        for (id, count, hp) in products(action).filter(|&(id, ..)| id != owner && depth > 0) {
            let Worth { each, hit } = self.worth(id, depth - 1);
            let wanted = if self.is_collected(id) { ARRIVAL } else { 0 };
            sum += count * (wanted + each + hit * hp).clamp(-MOST, MOST);
        }
        sum.clamp(-MOST, MOST)
    }

    /// `farthest` is the longest way to an exit.
    fn supply(&self, aim: &Aim, in_play: &[ElementId], farthest: u16) -> Supply {
        let Target::Element(id) = aim.target else { return Supply::default() };
        if !matches!(aim.action, GoalKind::Collect | GoalKind::BringDown) {
            return Supply::default();
        }
        let is = &self.words.element(id).is;
        let spreads = self.creeping.contains(id);
        let arrivals = self.arrivals().into_iter().filter(|content| content.element() == Some(id));
        let hp = arrivals.map(|content| content.hit_points()).fold(is.hp, u8::max);
        // A missing one stands for more work than any that is there, so that an arrival is always welcome.
        let once_there = if is.exits { i32::from(farthest) * WAY_TO_EXIT } else { i32::from(hp) * WANTED_HIT };
        let arrival = if spreads { REGROWTH } else { ARRIVAL };
        let inlet = |spawner: &Spawner| (u64::from(spawner.share_in_1000(id)) * arrival as u64 / 1000) as i32;
        let mut inlets: Vec<i32> = std::iter::once(0).chain(self.spawning.spawners.iter().map(inlet)).collect();
        if inlets.iter().all(|&worth| worth == 0) {
            inlets.clear();
        }
        let comes_anyway = self.spawning.timed.iter().any(|&(timed, rule)| timed == id && rule.max > 0)
            || self.own_products().any(|content| content.element() == Some(id))
            || !inlets.is_empty();
        let may_run_out = !comes_anyway && self.opening.count(id) < aim.count;
        let makers = in_play.iter().copied().filter(|&maker| may_run_out && self.keeps_making(maker, id)).collect();
        Supply { missing: once_there + arrival, makers, inlets }
    }

    /// Whether `maker` can add ever more of an element for as long as it stays.
    fn keeps_making(&self, maker: ElementId, id: ElementId) -> bool {
        let leads_to_it = |(product, ..): (ElementId, _, _)| product == id || self.can_leave(product).contains(id);
        let every = self.words.element(maker).every.filter(|(_, action)| action.becomes.is_none());
        maker == id && self.creeping.contains(id)
            || every.is_some_and(|(_, action)| products(action).any(leads_to_it))
            || self.renews(maker) && self.can_leave(maker).contains(id)
    }
}

impl Spawner {
    /// How many of 1,000 pieces that it draws are of an element.
    fn share_in_1000(&self, id: ElementId) -> u32 {
        let weights = weights_of(&self.totals);
        let own = self.drops.iter().zip(weights).filter(|&(&stamp, _)| Content::Piece(stamp).element() == Some(id));
        let own: u64 = own.map(|(_, weight)| u64::from(weight)).sum();
        (own * 1000).div_ceil(self.totals.last().map_or(1, |&total| total.into())) as u32
    }
}

impl Content {
    fn hit_points(&self) -> u8 {
        match *self {
            Self::Piece(Stamp { role: Role::Element(body), .. }) => body.hp,
            Self::Coat(_, coat) => coat.hp,
            _ => 0,
        }
    }
}
