//! The page and its server. The server keeps no games: each request brings its own, as PGN.

mod assets;
mod catalogue;
mod engines;
mod guard;
mod legacy;
mod line;
mod list;
mod outline;
mod place;
mod position;
mod reply;
mod reviewing;
mod study;
mod thinking;

use anyhow::Context;
use engines::Engines;
use http_body_util::{BodyExt, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use reply::{MAX_BODY, Refusal, Reply};
use serde::de::DeserializeOwned;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

const MAX_HEAD: usize = 64 << 10;
/// Further connections wait their turn.
const MAX_CONNECTIONS: usize = 128;
/// How long a request's head, and then its body, may take to arrive.
const READ_TIMEOUT: Duration = Duration::from_secs(10);

/// Answers requests until the program is ended.
pub fn serve(listener: std::net::TcpListener) -> anyhow::Result<Infallible> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .thread_stack_size(logic::search::STACK_BYTES)
        .enable_all()
        .build()?;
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
    // A file's variant and language, if they are given, are the words of the query.
    let mut query = head.uri.query().unwrap_or_default().split('&');
    let variant = query.next().and_then(|name| name.parse().ok()).unwrap_or_default();
    let language = query.next().and_then(|code| code.parse().ok()).unwrap_or_default();
    match (head.method, head.uri.path()) {
        (Method::GET | Method::HEAD, path) => assets::find(path).ok_or_else(not_found),
        (Method::POST, "/api/catalogue") => Ok(reply::json(&catalogue::answer()?)),
        (Method::POST, "/api/study") => Ok(reply::json(&study::answer(&read_json(body).await?)?)),
        (Method::POST, "/api/position") => {
            let (record, path) = read_json::<place::Place>(body).await?.read()?;
            Ok(reply::json(&position::describe(&record, &path)?))
        }
        (Method::POST, "/api/list") => {
            Ok(list::answer(read_body(body, list::MAX_FILE).await?, variant, language))
        }
        (Method::POST, "/api/think") => engines.lend(thinking::job(&read_json(body).await?)?).await,
        (Method::POST, "/api/review") => engines.lend(reviewing::job(&read_json(body).await?)?).await,
        (Method::POST, "/api/game") => Ok(reply::json(&legacy::game(&read_json(body).await?)?)),
        (Method::POST, "/api/read") => {
            Ok(reply::json(&legacy::read(&read_body(body, MAX_BODY).await?, variant)))
        }
        _ => Err(not_found()),
    }
}

fn not_found() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, "there is no such page")
}

async fn read_body(body: Incoming, limit: usize) -> Result<Bytes, Refusal> {
    let too_big = || {
        Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            &format!("a request cannot be larger than {} MiB", limit >> 20),
        )
    };
    if body.size_hint().lower() > limit as u64 {
        return Err(too_big());
    }
    match timeout(READ_TIMEOUT, Limited::new(body, limit).collect()).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes()),
        Ok(Err(error)) if error.is::<http_body_util::LengthLimitError>() => Err(too_big()),
        _ => Err(Refusal::new(StatusCode::BAD_REQUEST, "the request did not arrive whole")),
    }
}

async fn read_json<T: DeserializeOwned>(body: Incoming) -> Result<T, Refusal> {
    Ok(serde_json::from_slice(&read_body(body, MAX_BODY).await?).context("the request is not understood")?)
}
