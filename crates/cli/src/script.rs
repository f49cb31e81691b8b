//! Runs a director that is a JavaScript module. It can reach no file and no network.

use std::{
    cell::Cell,
    rc::Rc,
    time::{Duration, Instant},
};

use rquickjs::{CatchResultExt, CaughtError, Context, Ctx, Function, Module, Object, Runtime};
use tightrope_log::{RoundRecord, Setup};
use tightrope_session::own_director::{self, HOST_SCRIPT, OwnDirector, Respondent};
use tightrope_study::protocol::Script;

use crate::output::warn;

const PATIENCE: Duration = Duration::from_secs(5);
const MAX_MEMORY_BYTES: usize = 256 << 20;
const MAX_STACK_BYTES: usize = 512 << 10;
/// The global that holds the function which is asked for decisions.
const ASK: &str = "tightropeAsk";
const CONSOLE: &str = "(say) => { const log = (...parts) => say(parts.map((it) => typeof it === 'string' ? it : JSON.stringify(it)).join(' ')); \
    globalThis.console = { log, info: log, warn: log, error: log, debug: log }; }";

struct Engine {
    context: Context,
    deadline: Rc<Cell<Instant>>,
}

/// Loads `script`, and makes its director for one session.
pub fn start(script: &Script, setup: &Setup) -> Result<OwnDirector, String> {
    let name = &setup.director;
    let refusal = |problem: String| format!("the director `{name}` could not start: {problem}");
    let engine = Engine::new().map_err(|error| refusal(error.to_string()))?;
    let load = |ctx: &Ctx| -> rquickjs::Result<()> {
        let speaker = name.clone();
        let say = Function::new(ctx.clone(), move |line: String| {
            warn(&format!("{speaker} says: {line:.500}"))
        })?;
        ctx.eval::<Function, _>(CONSOLE)?.call::<_, ()>((say,))?;
        let start: Function = exports(ctx, "host", HOST_SCRIPT)?.get("start")?;
        let context = own_director::context(setup).to_string();
        ctx.globals()
            .set(ASK, start.call::<_, Function>((exports(ctx, name, &script.source)?, context))?)
    };
    engine.run(load).map_err(refusal)?;
    Ok(OwnDirector::new(name, Box::new(engine)))
}

fn exports<'js>(ctx: &Ctx<'js>, name: &str, source: &str) -> rquickjs::Result<Object<'js>> {
    let (module, evaluated) = Module::declare(ctx.clone(), name, source)?.eval()?;
    evaluated.finish::<()>()?;
    module.namespace()
}

impl Engine {
    fn new() -> rquickjs::Result<Self> {
        let (runtime, deadline) = (Runtime::new()?, Rc::new(Cell::new(Instant::now() + PATIENCE)));
        runtime.set_memory_limit(MAX_MEMORY_BYTES);
        runtime.set_max_stack_size(MAX_STACK_BYTES);
        let watched = deadline.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || Instant::now() > watched.get())));
        Ok(Self { context: Context::full(&runtime)?, deadline })
    }

    fn run<T>(&self, work: impl FnOnce(&Ctx) -> rquickjs::Result<T>) -> Result<T, String> {
        self.deadline.set(Instant::now() + PATIENCE);
        self.context.with(|ctx| {
            work(&ctx).catch(&ctx).map_err(|error| match Instant::now() > self.deadline.get() {
                true => format!(
                    "it hangs, as it was still running after {} s; look for a loop with no end",
                    PATIENCE.as_secs()
                ),
                false => describe(&error),
            })
        })
    }
}

impl Respondent for Engine {
    fn reply(&mut self, last: Option<&RoundRecord>) -> Result<String, String> {
        let report = last.map(own_director::report_for_module);
        self.run(|ctx| ctx.globals().get::<_, Function>(ASK)?.call((report,)))
    }
}

/// With the place in the researcher's file, if the error has one.
fn describe(error: &CaughtError) -> String {
    let CaughtError::Exception(exception) = error else {
        return format!("it threw {:.300}", error.to_string().trim());
    };
    let (message, stack) =
        (exception.message().unwrap_or_default(), exception.stack().unwrap_or_default());
    let is_theirs = |line: &&str| !line.contains("(host:") && !line.contains("(native)");
    let place = stack.lines().find(is_theirs).map(|line| format!(", {}", line.trim()));
    let cure =
        if message.contains("load module") { "; put all of its code in the one file" } else { "" };
    format!("{message:.300}{}{cure}", place.unwrap_or_default())
}
