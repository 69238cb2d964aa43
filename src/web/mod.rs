//! The page and its server. The server is stateless: each request carries its game as PGN.

mod assets;
mod catalogue;
mod engines;
mod guard;
mod line;
mod list;
mod outline;
mod place;
mod playing;
mod position;
mod response;
mod review;
mod search;
pub mod study;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use engines::Engines;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use response::ApiError;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

const MAX_HEADERS: usize = 64 << 10;
/// The body limit of a request that carries one game.
const MAX_BODY: usize = 4 << 20;
/// The body limit of a request that carries a file.
const MAX_FILE: usize = 64 << 20;
/// Further connections wait in the listen queue.
const MAX_CONNECTIONS: usize = 128;
/// How long a request's headers, and then its body, may take to arrive.
const READ_TIMEOUT: Duration = Duration::from_secs(10);

fn routes(busy_port: Option<u16>) -> Router {
    let study = async |Json(request)| Ok::<_, ApiError>(Json(study::answer(&request)?));
    Router::new()
        .route("/", get(assets::index))
        .route("/{name}", get(assets::file))
        .route("/api/catalogue", post(async move || catalogue::answer(busy_port)))
        .route("/api/study", post(study))
        .route("/api/position", post(position::answer))
        .route("/api/list", post(list::answer).layer(DefaultBodyLimit::max(MAX_FILE)))
        .route("/api/think", post(search::answer))
        .route("/api/review", post(review::answer))
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(middleware::from_fn(guard::check))
        .layer(middleware::map_response(guard::add_headers))
        .with_state(Arc::new(Engines::new()))
}

/// Serves until the process ends. `axum::serve` has neither a header timeout nor a connection limit.
///
/// `busy_port` is the default port, if it could not be had.
pub fn serve(listener: std::net::TcpListener, busy_port: Option<u16>) -> anyhow::Result<Infallible> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .thread_stack_size(logic::search::STACK_BYTES)
        .enable_all()
        .build()?;
    let (routes, slots) = (routes(busy_port), Arc::new(Semaphore::new(MAX_CONNECTIONS)));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(READ_TIMEOUT).max_buf_size(MAX_HEADERS);
    runtime.block_on(async {
        let mut listener = TcpListener::from_std(listener)?;
        loop {
            let slot = slots.clone().acquire_owned().await?;
            let (stream, _) = axum::serve::Listener::accept(&mut listener).await;
            let _ = stream.set_nodelay(true);
            let connection =
                http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes.clone()));
            tokio::spawn(async move { drop((connection.await, slot)) });
        }
    })
}
