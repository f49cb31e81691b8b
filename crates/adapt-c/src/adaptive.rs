use std::{
    ffi::{CString, c_char},
    ptr::{null, null_mut},
};

use tightrope_adapt::{Adaptive, AdaptiveError, LevelName, Options, Report, Terms};

use crate::boundary::{Refusal, free, guarded, handle, lend, status_of, text};

/// With the texts that C has been lent.
pub struct Handle {
    adaptive: Adaptive,
    id: CString,
    reason: CString,
    decision: CString,
    save: CString,
}

fn make(work: impl FnOnce() -> Result<Adaptive, Refusal>) -> *mut Handle {
    guarded(null_mut(), || {
        let (id, reason, decision, save) = Default::default();
        Ok(Box::into_raw(Box::new(Handle { adaptive: work()?, id, reason, decision, save })))
    })
}

/// A negative number is refused like any other level that does not exist.
fn level(number: i32) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_new(options: *const c_char) -> *mut Handle {
    make(|| Ok(Adaptive::with(Options::from_json(unsafe { text(options) }?)?)?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_load(save: *const c_char) -> *mut Handle {
    make(|| Ok(Adaptive::load(unsafe { text(save) }?)?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_resume(
    save: *const c_char,
    options: *const c_char,
) -> *mut Handle {
    make(|| {
        Ok(Adaptive::resume(
            unsafe { text(save) }?,
            Options::from_json(unsafe { text(options) }?)?,
        )?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_free(it: *mut Handle) {
    unsafe { free(it) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_level(it: *mut Handle) -> i32 {
    guarded(-1, || Ok(unsafe { handle(it) }?.adaptive.level() as i32))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_id(it: *mut Handle) -> *const c_char {
    guarded(null(), || {
        let Handle { adaptive, id, .. } = unsafe { handle(it) }?;
        Ok(adaptive.id().map_or(null(), |text| lend(id, text)))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_find(it: *mut Handle, id: *const c_char) -> i32 {
    guarded(-1, || {
        let (ids, id) = (unsafe { handle(it) }?.adaptive.ids(), unsafe { text(id) }?);
        Ok(ids
            .iter()
            .position(|it| it == id)
            .ok_or_else(|| AdaptiveError::NoSuchId(id.to_owned()))? as i32)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_is_done(it: *mut Handle) -> i32 {
    guarded(0, || Ok(unsafe { handle(it) }?.adaptive.is_done().into()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_reason(it: *mut Handle) -> *const c_char {
    guarded(null(), || {
        unsafe { handle(it) }.map(|it| lend(&mut it.reason, &it.adaptive.decision().reason))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_decision(it: *mut Handle) -> *const c_char {
    guarded(null(), || {
        unsafe { handle(it) }
            .map(|it| lend(&mut it.decision, &it.adaptive.decision_json().to_string()))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_save(it: *mut Handle) -> *const c_char {
    guarded(null(), || unsafe { handle(it) }.map(|it| lend(&mut it.save, &it.adaptive.save())))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_chance(it: *mut Handle, number: i32) -> f64 {
    guarded(-1.0, || Ok(unsafe { handle(it) }?.adaptive.chance(LevelName::from(level(number)))?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_report(it: *mut Handle, won: i32, margin: f64) -> i32 {
    status_of(|| {
        Ok(unsafe { handle(it) }?.adaptive.report(Report::new(won != 0).margin(margin))?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_report_json(it: *mut Handle, report: *const c_char) -> i32 {
    status_of(|| {
        Ok(unsafe { handle(it) }?.adaptive.report(Report::from_json(unsafe { text(report) }?)?)?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_decide_again(it: *mut Handle, terms: *const c_char) -> i32 {
    status_of(|| {
        Ok(unsafe { handle(it) }?
            .adaptive
            .decide_again(Terms::from_json(unsafe { text(terms) }?)?)?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_force(it: *mut Handle, number: i32) -> i32 {
    status_of(|| Ok(unsafe { handle(it) }?.adaptive.force(level(number))?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_choose(it: *mut Handle, number: i32) -> i32 {
    status_of(|| Ok(unsafe { handle(it) }?.adaptive.choose(level(number))?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tightrope_freeze(it: *mut Handle, is_frozen: i32) -> i32 {
    status_of(|| unsafe { handle(it) }.map(|it| it.adaptive.freeze(is_frozen != 0)))
}
