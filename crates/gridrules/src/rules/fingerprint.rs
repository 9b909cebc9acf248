//! A short, portable hash of data.

use serde::Serialize;
use std::io;

/// FNV-1a over the JSON of a value. It tells positions apart and catches edits; it is no signature.
pub(crate) fn fingerprint(value: &impl Serialize) -> u64 {
    struct Fnv(u64);
    impl io::Write for Fnv {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut hash = Fnv(0xcbf2_9ce4_8422_2325);
    serde_json::to_writer(&mut hash, value).expect("the engine's own data is JSON");
    hash.0
}
