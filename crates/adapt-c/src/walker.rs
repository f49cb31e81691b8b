use std::{
    ffi::{CString, c_char},
    ptr::{null, null_mut},
};

use serde_json::json;
use tightrope_adapt::mdp::{WalkOptions, WalkReport, Walker};

use crate::boundary::{Refusal, free, guarded, handle, lend, status_of, text};

/// With the texts that C has been lent.
pub struct Handle {
    walker: Walker,
    rows: CString,
    level: CString,
    save: CString,
}

fn make(work: impl FnOnce() -> Result<Walker, Refusal>) -> *mut Handle {
    guarded(null_mut(), || {
        let (rows, level, save) = Default::default();
        Ok(Box::into_raw(Box::new(Handle { walker: work()?, rows, level, save })))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_walker_new(
    graph: *const c_char,
    options: *const c_char,
) -> *mut Handle {
    make(|| {
        Ok(Walker::new(
            unsafe { text(graph) }?,
            WalkOptions::from_json(unsafe { text(options) }?)?,
        )?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_walker_load(
    graph: *const c_char,
    save: *const c_char,
) -> *mut Handle {
    make(|| Ok(Walker::load(unsafe { text(graph) }?, unsafe { text(save) }?)?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_walker_free(it: *mut Handle) {
    unsafe { free(it) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_walker_rows(it: *mut Handle) -> *const c_char {
    guarded(null(), || {
        unsafe { handle(it) }.map(|it| lend(&mut it.rows, &it.walker.level().rows.join("\n")))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_walker_level(it: *mut Handle) -> *const c_char {
    guarded(null(), || {
        unsafe { handle(it) }.map(|it| lend(&mut it.level, &json!(it.walker.level()).to_string()))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_walker_report(it: *mut Handle, report: *const c_char) -> i32 {
    status_of(|| {
        Ok(unsafe { handle(it) }?
            .walker
            .report(WalkReport::from_json(unsafe { text(report) }?)?)?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_walker_save(it: *mut Handle) -> *const c_char {
    guarded(null(), || unsafe { handle(it) }.map(|it| lend(&mut it.save, &it.walker.save())))
}
