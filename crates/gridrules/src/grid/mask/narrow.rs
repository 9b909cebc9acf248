//! 128 bits: boards up to about 10×11.

use super::{Bits, Plain};

pub(crate) struct Ones(u128);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let index = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(index as usize)
    }
}

impl Bits for u128 {
    type PerCell<T: Plain> = [T; 128];
    type Ones = Ones;

    fn per_cell<T: Plain>(_: usize) -> [T; 128] {
        [T::default(); 128]
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        *self == 0
    }

    #[inline(always)]
    fn count(&self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn contains(&self, index: usize) -> bool {
        debug_assert!(index < 128);
        let half = if index & 64 == 0 { *self as u64 } else { (*self >> 64) as u64 };
        half >> (index & 63) & 1 != 0
    }

    #[inline(always)]
    fn toggle_if(&mut self, index: usize, condition: bool) {
        *self ^= (1 << index) & u128::from(condition).wrapping_neg();
    }

    #[inline(always)]
    fn and(&self, other: &Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or_assign(&mut self, other: &Self) {
        *self |= other;
    }

    #[inline(always)]
    fn xor_assign(&mut self, other: &Self) {
        *self ^= other;
    }

    #[inline(always)]
    fn remove_all(&mut self, other: &Self) {
        *self &= !other;
    }

    #[inline(always)]
    fn shl(&self, by: usize) -> Self {
        debug_assert!(by < 64);
        self << (by & 63)
    }

    #[inline(always)]
    fn shr(&self, by: usize) -> Self {
        debug_assert!(by < 64);
        self >> (by & 63)
    }

    #[inline(always)]
    fn sum(&self, other: &Self) -> Self {
        self.wrapping_add(*other)
    }

    #[inline(always)]
    fn into_ones(self) -> Ones {
        Ones(self)
    }
}
