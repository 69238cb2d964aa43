//! The page and its server. The server keeps no games: each request brings its own, as PGN.

mod assets;
mod game;
mod guard;
mod import;
mod reply;
mod thinking;
mod view;

use anyhow::Context;
use http_body_util::{BodyExt, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use reply::{Refusal, Reply};
use serde::de::DeserializeOwned;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;
use thinking::Engines;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

const MAX_BODY: usize = 1 << 20;
const MAX_HEAD: usize = 64 << 10;
/// Further connections wait their turn.
const MAX_CONNECTIONS: usize = 128;
/// How long a request's head, and then its body, may take to arrive.
const READ_TIMEOUT: Duration = Duration::from_secs(10);
const SEARCH_STACK: usize = 16 << 20;

/// Answers requests until the program is ended.
pub fn serve(listener: std::net::TcpListener) -> anyhow::Result<Infallible> {
    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().thread_stack_size(SEARCH_STACK).enable_all().build()?;
    runtime.block_on(async {
        let listener = TcpListener::from_std(listener)?;
        let (engines, slots) = (Arc::new(Engines::new()), Arc::new(Semaphore::new(MAX_CONNECTIONS)));
        loop {
            let (slot, engines) = (slots.clone().acquire_owned().await?, engines.clone());
            let Ok((stream, _)) = listener.accept().await else {
                // Most likely there is no file descriptor to spare just now.
                sleep(Duration::from_millis(100)).await;
                continue;
            };
            tokio::spawn(async move {
                converse(stream, engines).await;
                drop(slot);
            });
        }
    })
}

async fn converse(stream: TcpStream, engines: Arc<Engines>) {
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| async {
        Ok::<_, Infallible>(answer(request, &engines).await.unwrap_or_else(Refusal::into_reply))
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(READ_TIMEOUT).max_buf_size(MAX_HEAD);
    if let Err(error) = http.serve_connection(TokioIo::new(stream), service).await {
        log::debug!("a connection ended: {error}");
    }
}

async fn answer(request: Request<Incoming>, engines: &Arc<Engines>) -> Result<Reply, Refusal> {
    guard::admit(request.headers())?;
    let (head, body) = request.into_parts();
    match (head.method, head.uri.path()) {
        (Method::GET | Method::HEAD, path) => assets::find(path).ok_or_else(not_found),
        (Method::POST, "/api/game") => Ok(reply::json(&game::answer(&read_json(body).await?)?)),
        (Method::POST, "/api/read") => {
            let variant = head.uri.query().and_then(|name| name.parse().ok()).unwrap_or_default();
            Ok(reply::json(&import::answer(&read_body(body).await?, variant)))
        }
        (Method::POST, "/api/think") => engines.answer(&read_json(body).await?).await,
        _ => Err(not_found()),
    }
}

fn not_found() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, "there is no such page")
}

async fn read_body(body: Incoming) -> Result<Bytes, Refusal> {
    let too_big = || Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "a request cannot be larger than 1 MiB");
    if body.size_hint().lower() > MAX_BODY as u64 {
        return Err(too_big());
    }
    match timeout(READ_TIMEOUT, Limited::new(body, MAX_BODY).collect()).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes()),
        Ok(Err(error)) if error.is::<http_body_util::LengthLimitError>() => Err(too_big()),
        _ => Err(Refusal::new(StatusCode::BAD_REQUEST, "the request did not arrive whole")),
    }
}

async fn read_json<T: DeserializeOwned>(body: Incoming) -> Result<T, Refusal> {
    Ok(serde_json::from_slice(&read_body(body).await?).context("the request is not understood")?)
}
