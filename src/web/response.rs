//! Error responses, and responses that stream a line of JSON at a time.

use axum::body::{Body, Bytes, HttpBody};
use axum::http::{StatusCode, header::CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use hyper::body::Frame;
use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

/// A bad request. The page shows its message.
#[derive(derive_more::From)]
pub struct ApiError(anyhow::Error);

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (StatusCode::BAD_REQUEST, format!("{:#}", self.0)).into_response()
    }
}

/// The sending end of a streamed response.
pub struct Client(UnboundedSender<String>);

struct Messages(UnboundedReceiver<String>);

pub fn stream() -> (Client, Response) {
    let (client, messages) = unbounded_channel();
    (
        Client(client),
        ([(CONTENT_TYPE, "application/x-ndjson")], Body::new(Messages(messages))).into_response(),
    )
}

impl Client {
    /// Never fails. A long job polls [`Client::has_disconnected`] instead.
    pub fn send(&self, message: &impl serde::Serialize) {
        let _ = self.0.send(serde_json::to_string(message).expect("every key is a string") + "\n");
    }

    pub fn has_disconnected(&self) -> bool {
        self.0.is_closed()
    }
}

impl HttpBody for Messages {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.0.poll_recv(context).map(|message| Some(Ok(Frame::data(message?.into()))))
    }
}
