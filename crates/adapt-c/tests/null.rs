//! Having a test here also makes `cargo test` build the libraries that tests/bindings.test.js links.
#![expect(unsafe_code, reason = "it calls as C does")]

use std::ptr::{null, null_mut};

use tightrope_adapt_c::{
    adaptive::{tightrope_level, tightrope_new, tightrope_report},
    boundary::{OK, tightrope_status},
};

#[test]
fn null_is_refused() {
    // SAFETY: the header allows NULL everywhere.
    unsafe {
        assert!(tightrope_new(null()).is_null() && tightrope_status() != OK);
        assert!(tightrope_level(null_mut()) < 0);
        assert_ne!(tightrope_report(null_mut(), 1, 0.0), OK);
    }
}
