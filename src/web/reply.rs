//! The server's answers, all with the same protective headers.

use http_body_util::{Either, Full};
use hyper::body::{Body, Bytes, Frame};
use hyper::header::{self, HeaderValue};
use hyper::{Response, StatusCode};
use serde::Serialize;
use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

/// The most bytes in a request that brings one game.
pub const MAX_BODY: usize = 1 << 20;

pub type Reply = Response<Either<Full<Bytes>, Messages>>;

/// A body that is sent while it is made, a line of JSON at a time.
pub struct Messages(UnboundedReceiver<String>);

/// The sending end of [`Messages`].
pub struct Page(UnboundedSender<String>);

/// Why a request is not served, in words for the player.
pub struct Refusal {
    status: StatusCode,
    message: String,
}

pub fn whole(kind: &'static str, content: impl Into<Bytes>) -> Reply {
    with_headers(kind, Either::Left(Full::new(content.into())))
}

pub fn json(value: &impl Serialize) -> Reply {
    whole("application/json", json_line(value))
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string") + "\n"
}

pub fn stream() -> (Page, Reply) {
    let (page, messages) = unbounded_channel();
    (Page(page), with_headers("application/x-ndjson", Either::Right(Messages(messages))))
}

fn with_headers(kind: &'static str, body: Either<Full<Bytes>, Messages>) -> Reply {
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    let mut reply = Response::new(body);
    reply.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    reply
}

impl Page {
    pub fn send(&self, message: &impl Serialize) {
        // Whoever works for a page asks now and then whether it has gone.
        let _ = self.0.send(json_line(message));
    }

    pub fn has_gone(&self) -> bool {
        self.0.is_closed()
    }
}

impl Body for Messages {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.0.poll_recv(context).map(|message| Some(Ok(Frame::data(message?.into()))))
    }
}

impl Refusal {
    pub fn new(status: StatusCode, message: &str) -> Refusal {
        Refusal { status, message: message.to_string() }
    }

    pub fn into_reply(self) -> Reply {
        let mut reply = whole("text/plain; charset=utf-8", self.message);
        *reply.status_mut() = self.status;
        reply
    }
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Refusal {
        Refusal { status: StatusCode::BAD_REQUEST, message: format!("{error:#}") }
    }
}
