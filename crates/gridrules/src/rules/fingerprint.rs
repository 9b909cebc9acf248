//! A short, portable hash. Saves hold its results, so it never changes.

/// It tells positions apart and catches edits; it is no signature.
pub(crate) struct Fingerprint(pub u64);

impl Fingerprint {
    pub fn new() -> Self {
        Self(0x9e37_79b9_7f4a_7c15)
    }

    #[inline]
    pub fn add(&mut self, number: u64) -> &mut Self {
        let mixed = (self.0 ^ number).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        self.0 = (mixed ^ mixed >> 29).wrapping_add(1);
        self
    }

    pub fn add_text(&mut self, text: &str) -> &mut Self {
        text.bytes().fold(self.add(text.len() as u64), |hash, byte| hash.add(byte.into()))
    }
}
