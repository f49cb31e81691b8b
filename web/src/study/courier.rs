//! Sends what is due, one request at a time, until the collector has it or refuses it.

use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;

use super::{
    collector::{Placement, Receipt, fresh_secret},
    desk::{Desk, Shared},
    pages,
};

const FIRST_WAIT_MS: u32 = 500;
const LONGEST_WAIT_MS: u32 = 15_000;
/// After this many failures in a row, the participant is offered their file.
const PATIENCE: u32 = 4;

#[derive(Default)]
pub struct Courier {
    is_out: bool,
    failures: u32,
    is_refused: bool,
    /// The last page has waited long enough.
    pub is_late: bool,
}

impl Courier {
    pub fn is_in_trouble(&self) -> bool {
        self.is_refused || self.is_late || self.failures >= PATIENCE
    }
}

pub fn dispatch(shared: &Shared) {
    let courier = &mut shared.borrow_mut().courier;
    if courier.is_refused || std::mem::replace(&mut courier.is_out, true) {
        return;
    }
    let shared = shared.clone();
    spawn_local(async move {
        while let Some(receipt) = try_once(&shared).await {
            let failures = note(&mut shared.borrow_mut(), &receipt);
            Desk::refresh_ending(&shared);
            if failures > 0 {
                TimeoutFuture::new(wait_after(failures)).await;
            }
        }
        shared.borrow_mut().courier.is_out = false;
    });
}

/// Keeps asking until the server confirms.
pub async fn withdraw(shared: Shared) {
    pages::withdrawn(false);
    for failures in 1.. {
        let (collector, label) = (shared.borrow().collector.clone(), shared.borrow().label.clone());
        // A request that is under way may yet join again, so the last word must come after it.
        let mut is_done = !shared.borrow().courier.is_out;
        for secret in label.former_secrets.iter().chain([&label.secret]) {
            is_done &= collector.withdraw(secret).await;
        }
        if is_done {
            break;
        }
        TimeoutFuture::new(wait_after(failures)).await;
    }
    shared.borrow_mut().forget();
    pages::withdrawn(true);
}

async fn try_once(shared: &Shared) -> Option<Receipt> {
    let (collector, parcel) = {
        let desk = shared.borrow();
        let run = desk.run.as_ref().filter(|_| !desk.courier.is_refused)?;
        (desk.collector.clone(), desk.collector.parcel(run, &desk.label)?)
    };
    let receipt = collector.send(parcel).await;
    if !matches!(receipt, Receipt::Estranged) {
        return Some(receipt);
    }
    // The whole log goes again under a new secret, and whatever the server has is left alone.
    let (label, simulated, place) = {
        let desk = &mut *shared.borrow_mut();
        let log = desk.run.as_ref()?.log();
        let (simulated, place) = (log.simulated, log.assignment.place);
        let former = std::mem::replace(&mut desk.label.secret, fresh_secret());
        desk.label.former_secrets.push(former);
        desk.label.delivered = 0;
        desk.store();
        (desk.label.clone(), simulated, place)
    };
    Some(match collector.place(&label, simulated, 0, Some(place)).await {
        Placement::Place(..) => Receipt::Holds(0),
        _ => Receipt::TryAgain,
    })
}

/// Returns the failures in a row.
fn note(desk: &mut Desk, receipt: &Receipt) -> u32 {
    match receipt {
        Receipt::Holds(count) => (desk.label.delivered, desk.courier.failures) = (*count, 0),
        Receipt::Refused => desk.courier.is_refused = true,
        Receipt::TryAgain | Receipt::Estranged => desk.courier.failures += 1,
    }
    desk.store();
    desk.courier.failures
}

/// It doubles, and is spread out so that a crowd does not come back at once.
fn wait_after(failures: u32) -> u32 {
    let longest = (FIRST_WAIT_MS << (failures - 1).min(8)).min(LONGEST_WAIT_MS);
    longest / 2 + crate::address::fresh_number() as u32 % (longest / 2)
}
