//! The C ABI. The comments on the exported items become those of `include/gridrules.h`.

#![allow(unsafe_code, reason = "a C ABI takes raw pointers and fixes its symbols' names")]
#![warn(clippy::undocumented_unsafe_blocks)]

use gridrules::Engine;
use std::ffi::{CStr, c_char};
use std::panic::{UnwindSafe, catch_unwind};
use std::ptr::slice_from_raw_parts_mut;
use std::sync::{Mutex, PoisonError};

/// A table of open games. Calls on one engine take turns, so any thread may make them.
pub struct GridrulesEngine(Mutex<Engine>);

/// Opens an engine with no games. The result is never NULL; give it to `gridrules_close` when done.
#[unsafe(no_mangle)]
pub extern "C" fn gridrules_open() -> *mut GridrulesEngine {
    Box::into_raw(Box::new(GridrulesEngine(Mutex::default())))
}

/// Answers a JSON-RPC 2.0 request or batch. Both messages are NUL-terminated UTF-8.
///
/// The reply is never NULL; give it to `gridrules_free` when done. A notification gets an empty one.
/// A NULL argument, bad UTF-8 or a bug in the engine gets an error reply.
///
/// # Safety
/// `engine` is NULL or open, and `request` is NULL or NUL-terminated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridrules_call(engine: *mut GridrulesEngine, request: *const c_char) -> *mut c_char {
    // SAFETY: the caller promises that a pointer which is not null is an open engine.
    let reply = match unsafe { engine.as_ref() } {
        None => refusal(-32600, "invalid_request", "the engine is NULL; pass the result of gridrules_open"),
        Some(_) if request.is_null() => refusal(-32600, "invalid_request", "the request is NULL; pass a JSON string"),
        Some(GridrulesEngine(engine)) => {
            // SAFETY: it is not null, and the caller promises the NUL.
            let request = unsafe { CStr::from_ptr(request) }.to_bytes();
            // A panic can have hurt only the game that it was in, so the others go on.
            contain(|| engine.lock().unwrap_or_else(PoisonError::into_inner).call(request).unwrap_or_default())
        }
    };
    hand_out(reply.as_bytes())
}

/// Frees a reply. NULL is ignored.
///
/// # Safety
/// `reply` is NULL, or came from `gridrules_call` and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridrules_free(reply: *mut c_char) {
    if !reply.is_null() {
        // SAFETY: the caller promises that it came from `hand_out`, which put the size of its box in front of it.
        unsafe {
            let start = reply.cast::<u8>().sub(HEADER);
            drop(Box::from_raw(slice_from_raw_parts_mut(start, start.cast::<usize>().read_unaligned())));
        }
    }
}

/// Closes an engine and all its games. Its replies stay valid. NULL is ignored.
///
/// # Safety
/// `engine` is NULL, or is open and not used again by any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridrules_close(engine: *mut GridrulesEngine) {
    if !engine.is_null() {
        // SAFETY: the caller promises that it came from `Box::into_raw`.
        drop(unsafe { Box::from_raw(engine) });
    }
}

/// A string of `length` spaces in the module's memory, for JavaScript to write a request over and then free.
///
/// cbindgen:ignore
#[cfg(target_family = "wasm")]
#[unsafe(no_mangle)]
pub extern "C" fn gridrules_alloc(length: usize) -> *mut c_char {
    hand_out(&vec![b' '; length])
}

/// cbindgen:ignore
const HEADER: usize = size_of::<usize>();

/// A NUL-terminated copy that carries its size, so that a host may cut it up in place, as some JSON readers do.
fn hand_out(text: &[u8]) -> *mut c_char {
    let whole = [&(HEADER + text.len() + 1).to_ne_bytes(), text, &[0]].concat();
    Box::into_raw(whole.into_boxed_slice()).cast::<c_char>().wrapping_add(HEADER)
}

/// Turns a panic into an error reply, since unwinding into C would end the host's process.
fn contain(answer: impl FnOnce() -> String + UnwindSafe) -> String {
    catch_unwind(answer).unwrap_or_else(|panic| {
        let what = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let what = what.unwrap_or("a panic");
        refusal(-32603, "internal", &format!("a bug in gridrules: {what}; close that game, and report the request"))
    })
}

fn refusal(code: i32, kind: &str, message: &str) -> String {
    let message = serde_json::Value::from(message);
    format!(r#"{{"jsonrpc":"2.0","id":null,"error":{{"code":{code},"data":{{"kind":"{kind}"}},"message":{message}}}}}"#)
}

#[cfg(test)]
mod tests {
    use super::contain;
    use serde_json::Value;

    #[test]
    fn a_panic_becomes_an_error_reply() {
        let reply: Value = serde_json::from_str(&contain(|| panic!("row \"{}\"", 7))).unwrap();
        assert_eq!(reply["error"]["data"]["kind"], "internal");
        assert!(reply["error"]["message"].as_str().unwrap().contains("row \"7\""));
    }
}
