//! Sends what is due, one request at a time, until the collector has it or refuses it.

use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;

use super::{
    collector::{Placement, Reply, fresh_secret},
    desk::{Desk, Shared},
};

const FIRST_WAIT_MS: u32 = 500;
const LONGEST_WAIT_MS: u32 = 15_000;
/// After this many failures in a row, the participant is offered their file.
const PATIENCE: u32 = 4;

#[derive(Default)]
pub struct Courier {
    /// Whether it is sending, or waiting to try again.
    pub is_out: bool,
    failures: u32,
    is_refused: bool,
    /// What the collector called the last failure.
    pub problem: Option<String>,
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
        while let Some(reply) = try_once(&shared).await {
            if matches!(reply, Reply::WithdrawnElsewhere) {
                Desk::withdraw(&shared);
                break;
            }
            let failures = note(&mut shared.borrow_mut(), reply);
            Desk::refresh_ending(&shared);
            if failures > 0 {
                TimeoutFuture::new(wait_after(failures)).await;
            }
        }
        shared.borrow_mut().courier.is_out = false;
    });
}

/// For a page that is closing, and cannot wait its turn. Sending an entry twice does no harm.
pub fn send_at_once(desk: &Desk) {
    let collector = desk.collector.clone();
    let run = desk.run.as_ref().filter(|_| desk.courier.is_out && !desk.courier.is_refused);
    if let Some(parcel) = run.and_then(|run| collector.parcel(run, &desk.label)) {
        spawn_local(async move { _ = collector.send(parcel).await });
    }
}

/// It doubles, and is spread out so that a crowd does not come back at once.
pub fn wait_after(failures: u32) -> u32 {
    let longest = (FIRST_WAIT_MS << (failures - 1).min(8)).min(LONGEST_WAIT_MS);
    longest / 2 + crate::address::fresh_number() as u32 % (longest / 2)
}

async fn try_once(shared: &Shared) -> Option<Reply> {
    let (collector, parcel) = {
        let desk = shared.borrow();
        let run = desk.run.as_ref().filter(|_| !desk.courier.is_refused)?;
        (desk.collector.clone(), desk.collector.parcel(run, &desk.label)?)
    };
    let reply = collector.send(parcel).await;
    if !matches!(reply, Reply::Estranged) {
        return Some(reply);
    }
    // The whole log goes again under a new secret, and whatever the server has is left alone.
    let (label, simulated, protocol) = {
        let desk = &mut *shared.borrow_mut();
        let log = desk.run.as_ref()?.log();
        let (simulated, protocol) = (log.simulated, log.protocol.clone());
        let former = std::mem::replace(&mut desk.label.secret, fresh_secret());
        desk.label.former_secrets.push(former);
        desk.label.delivered = 0;
        desk.store();
        (desk.label.clone(), simulated, protocol)
    };
    Some(match collector.place(&label, simulated, &protocol).await {
        Placement::Place { .. } => Reply::Holds(0),
        Placement::Unreachable | Placement::Erased => Reply::TryAgain(None),
        Placement::HasTakenPart(_) | Placement::Outdated | Placement::Full => Reply::Refused(None),
    })
}

/// Returns the failures in a row.
fn note(desk: &mut Desk, reply: Reply) -> u32 {
    let courier = &mut desk.courier;
    match reply {
        Reply::Holds(count) => {
            (desk.label.delivered, courier.failures, courier.problem) = (count, 0, None)
        }
        Reply::DeletedByResearcher => desk.label.is_deleted = true,
        Reply::Refused(problem) => (courier.is_refused, courier.problem) = (true, problem),
        Reply::TryAgain(problem) => {
            (courier.failures, courier.problem) = (courier.failures + 1, problem)
        }
        Reply::Estranged | Reply::WithdrawnElsewhere => courier.failures += 1,
    }
    desk.store();
    desk.courier.failures
}
