//! Where C meets Rust. No panic gets past it.

use std::{
    cell::RefCell,
    ffi::{CStr, CString, c_char},
    panic::{AssertUnwindSafe, catch_unwind},
};

use tightrope_adapt::AdaptiveError;

pub const OK: i32 = 0;
const BAD_VALUE: i32 = 1;
const DAMAGED_SAVE: i32 = 2;
const LATER_FORMAT: i32 = 3;
const FAULT: i32 = 4;

thread_local! {
    /// Of this thread's latest call.
    static STATUS: RefCell<(i32, CString)> = RefCell::default();
}

/// A status and its message.
pub struct Refusal(i32, String);

impl From<AdaptiveError> for Refusal {
    fn from(error: AdaptiveError) -> Self {
        let status = match error {
            AdaptiveError::DamagedSave(_) => DAMAGED_SAVE,
            AdaptiveError::LaterFormat(_) => LATER_FORMAT,
            _ => BAD_VALUE,
        };
        Self(status, error.to_string())
    }
}

impl Refusal {
    pub fn bad_value(message: impl Into<String>) -> Self {
        Self(BAD_VALUE, message.into())
    }
}

/// What `work` gives, or else `failure`. Either way it leaves a status.
pub fn guarded<T>(failure: T, work: impl FnOnce() -> Result<T, Refusal>) -> T {
    let fault =
        || Refusal(FAULT, "this is a fault in Tightrope; load the last save, and report it".into());
    let (value, status) =
        match catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(fault())) {
            Ok(value) => (value, (OK, CString::default())),
            Err(Refusal(status, message)) => (failure, (status, c_text(&message))),
        };
    // A thread that is ending has none.
    _ = STATUS.try_with(|it| it.replace(status));
    value
}

/// The same for work that gives only a status.
pub fn status_of(work: impl FnOnce() -> Result<(), Refusal>) -> i32 {
    guarded((), work);
    tightrope_status()
}

pub unsafe fn text<'a>(pointer: *const c_char) -> Result<&'a str, Refusal> {
    if pointer.is_null() {
        return Err(Refusal::bad_value("a text is NULL; give one"));
    }
    // SAFETY: the header asks for text that ends in a zero.
    unsafe { CStr::from_ptr(pointer) }
        .to_str()
        .map_err(|_| Refusal::bad_value("a text is not UTF-8; convert it"))
}

pub unsafe fn handle<'a, T>(pointer: *mut T) -> Result<&'a mut T, Refusal> {
    // SAFETY: the header asks for a live handle that one thread uses at a time.
    unsafe { pointer.as_mut() }
        .ok_or_else(|| Refusal::bad_value("the handle is NULL or closed; make a new one"))
}

pub unsafe fn free<T>(pointer: *mut T) {
    if !pointer.is_null() {
        // SAFETY: the header asks for a handle of ours that has not been freed.
        drop(unsafe { Box::from_raw(pointer) });
    }
}

/// Keeps `text` in `slot`, where C may read it.
pub fn lend(slot: &mut CString, text: &str) -> *const c_char {
    *slot = c_text(text);
    slot.as_ptr()
}

fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

#[unsafe(no_mangle)]
pub extern "C" fn tightrope_status() -> i32 {
    STATUS.try_with(|it| it.borrow().0).unwrap_or(FAULT)
}

#[unsafe(no_mangle)]
pub extern "C" fn tightrope_error() -> *const c_char {
    STATUS.try_with(|it| it.borrow().1.as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(status_of(|| panic!("a fault")), FAULT);
        // SAFETY: it points into this thread's status.
        assert!(
            unsafe { text(tightrope_error()) }.is_ok_and(|it| it.contains("a fault in Tightrope"))
        );
        assert_eq!(status_of(|| Ok(())), OK);
    }
}
