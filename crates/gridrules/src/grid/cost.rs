//! Estimates of the [work](crate::work) that finding matches and swaps takes.

use super::{Bits, Kinds, Matcher, Mode};

impl<B: Bits> Matcher<B> {
    /// Of [`Self::find`].
    #[inline(always)]
    pub fn find_cost(&self, kinds: &Kinds<B>) -> u64 {
        if self.usual && kinds.is_simple() { 30 * self.geometry.mask_cost } else { self.any_find_cost(kinds) }
    }

    #[inline(never)]
    fn any_find_cost(&self, kinds: &Kinds<B>) -> u64 {
        // With wild pieces it looks at each kind by itself.
        let passes = if kinds.wild.any() { kinds.highest.into() } else { 1 };
        let floods_each_group = self.mode == Mode::Connected && (self.min > 3 || kinds.wild.any());
        let floods =
            if floods_each_group { self.geometry.layout.bits() as u64 * self.geometry.group_cost / 2 } else { 0 };
        passes * ((40 + 12 * self.min as u64) * self.geometry.mask_cost + floods)
    }

    /// Of [`Self::swaps`].
    #[inline(always)]
    pub fn swaps_cost(&self, kinds: &Kinds<B>) -> u64 {
        if self.usual && kinds.is_simple() { 100 * self.geometry.mask_cost } else { self.any_swaps_cost(kinds) }
    }

    #[inline(never)]
    fn any_swaps_cost(&self, kinds: &Kinds<B>) -> u64 {
        let wild = u64::from(kinds.wild.count());
        let is_exact = self.mode == Mode::Lines && wild == 0 && !self.squares;
        let run = if is_exact { self.min as u64 } else { 2 };
        let by_masks = u64::from(kinds.highest) * (20 + 16 * run) * self.geometry.mask_cost;
        if is_exact {
            return by_masks;
        }
        let swaps = 2 * self.geometry.layout.bits() as u64;
        by_masks + swaps * self.plain_probe_cost() + (4 * wild).min(swaps / 2) * self.sea_cost(kinds)
    }

    /// Of [`Self::in_group`].
    #[inline]
    pub fn probe_cost(&self, kinds: &Kinds<B>, index: usize) -> u64 {
        self.plain_probe_cost() + if kinds.wild.contains(index) { self.sea_cost(kinds) } else { 0 }
    }

    fn plain_probe_cost(&self) -> u64 {
        if self.mode == Mode::Connected { 30 * self.min as u64 } else { 75 }
    }

    /// Of finding the kinds that border on the wild pieces around one. The more there are, the more of them touch.
    fn sea_cost(&self, kinds: &Kinds<B>) -> u64 {
        let bits = self.geometry.layout.bits() as u64;
        let wild = u64::from(kinds.wild.count());
        (20 + wild * wild / (4 * bits)) * self.geometry.mask_cost
    }
}
