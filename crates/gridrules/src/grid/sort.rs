//! Putting results in order.

use std::collections::BinaryHeap;

/// The items in rising order. Equal ones may change places.
pub(crate) fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    // WebAssembly is downloaded, and a heap sort is a fraction of the code of the usual one.
    if cfg!(target_family = "wasm") {
        return BinaryHeap::from(items).into_sorted_vec();
    }
    items.sort_unstable();
    items
}
