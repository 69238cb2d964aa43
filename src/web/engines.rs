//! Lends each search or review one of a few engines, and streams what it finds.

use super::reply::{self, Page, Refusal, Reply};
use hyper::StatusCode;
use logic::engine::Engine;
use logic::settings::Setting;
use serde::Serialize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use tokio::sync::Semaphore;

const MAX_SEARCHES: usize = 4;
/// How long a request waits for an engine to become free.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// Work for an engine. It may send the page news as it goes, and returns the last message.
pub trait Job<Last>: FnOnce(&mut Engine, &Page) -> anyhow::Result<Last> + Send + 'static {}

impl<Last, F: FnOnce(&mut Engine, &Page) -> anyhow::Result<Last> + Send + 'static> Job<Last> for F {}

pub struct Engines {
    /// Engines are started when they are first needed.
    idle: Mutex<Vec<Engine>>,
    turns: Arc<Semaphore>,
}

impl Engines {
    pub fn new() -> Engines {
        Engines { idle: Mutex::default(), turns: Arc::new(Semaphore::new(MAX_SEARCHES)) }
    }

    pub async fn lend<Last: Serialize>(self: &Arc<Engines>, job: impl Job<Last>) -> Result<Reply, Refusal> {
        let Ok(Ok(turn)) = tokio::time::timeout(LONGEST_WAIT, self.turns.clone().acquire_owned()).await
        else {
            return Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the engine is busy with other tabs"));
        };
        let (engines, (page, reply)) = (self.clone(), reply::stream());
        tokio::task::spawn_blocking(move || {
            let idle = engines.idle().pop();
            let mut engine = idle.unwrap_or_default();
            let last = job(&mut engine, &page);
            engines.idle().push(engine);
            drop(turn);
            match last {
                Ok(message) => page.send(&message),
                Err(error) => page.send(&serde_json::json!({ "error": error.to_string() })),
            }
        });
        Ok(reply)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Engine>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Sets all that the job before may have changed.
pub fn prepare(engine: &mut Engine, level: u32, lines: u32) -> anyhow::Result<()> {
    // A new seed, without which a weak level would play the same game again.
    let settings = [Setting::Level(level), Setting::MultiPv(lines), Setting::Seed(0)];
    Ok(settings.into_iter().try_for_each(|setting| engine.set(setting))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_waits_for_its_turn_and_is_refused_if_none_comes() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let engines = Arc::new(Engines::new());
        let lend = || runtime.block_on(engines.lend(|_: &mut Engine, _: &Page| Ok(())));
        let status = || lend().unwrap_or_else(Refusal::into_reply).status();
        let others = engines.turns.try_acquire_many(MAX_SEARCHES as u32).unwrap();
        assert_eq!(status(), StatusCode::SERVICE_UNAVAILABLE);
        drop(others);
        assert_eq!(status(), StatusCode::OK);
    }
}
