//! A small pool of engines for searches and reviews.

use super::response::{self, Client};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use logic::engine::Engine;
use logic::settings::Setting;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use tokio::sync::Semaphore;

const MAX_SEARCHES: usize = 4;
/// How long a request waits for a free engine.
const MAX_WAIT: Duration = Duration::from_secs(2);

pub struct Engines {
    /// Engines are created on demand.
    idle: Mutex<Vec<Engine>>,
    permits: Arc<Semaphore>,
}

impl Engines {
    pub fn new() -> Engines {
        Engines { idle: Mutex::default(), permits: Arc::new(Semaphore::new(MAX_SEARCHES)) }
    }

    /// Runs `job` on a thread of its own. The response streams what it sends, and then what it returns.
    pub async fn run<Message: serde::Serialize>(
        self: Arc<Engines>,
        job: impl FnOnce(&mut Engine, &Client) -> anyhow::Result<Message> + Send + 'static,
    ) -> Response {
        let Ok(Ok(permit)) = tokio::time::timeout(MAX_WAIT, self.permits.clone().acquire_owned()).await
        else {
            return (StatusCode::SERVICE_UNAVAILABLE, "the engine is busy with other tabs").into_response();
        };
        let (client, response) = response::stream();
        tokio::task::spawn_blocking(move || {
            let idle = self.idle().pop();
            let mut engine = idle.unwrap_or_default();
            let last = job(&mut engine, &client);
            self.idle().push(engine);
            drop(permit);
            match last {
                Ok(message) => client.send(&message),
                Err(error) => client.send(&serde_json::json!({ "error": error.to_string() })),
            }
        });
        response
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Engine>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Resets every setting that an earlier job may have changed.
pub fn prepare(engine: &mut Engine, level: u32, lines: u32) -> anyhow::Result<()> {
    // Without a new seed, a weak level would play the same game again.
    let settings = [Setting::Level(level), Setting::MultiPv(lines), Setting::Seed(0)];
    Ok(settings.into_iter().try_for_each(|setting| engine.set(setting))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_is_refused_while_all_engines_are_busy() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let engines = Arc::new(Engines::new());
        let status = || runtime.block_on(engines.clone().run(|_, _| Ok(()))).status();
        let others = engines.permits.try_acquire_many(MAX_SEARCHES as u32).unwrap();
        assert_eq!(status(), StatusCode::SERVICE_UNAVAILABLE);
        drop(others);
        assert_eq!(status(), StatusCode::OK);
    }
}
