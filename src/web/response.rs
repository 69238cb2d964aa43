//! Error responses, and responses that stream a line of JSON at a time.

use axum::body::Body;
use axum::http::{StatusCode, header::CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream::poll_fn};
use std::convert::Infallible;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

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

pub fn stream() -> (Client, Response) {
    let (client, mut receiver) = unbounded_channel();
    let lines = poll_fn(move |context| receiver.poll_recv(context)).map(Ok::<_, Infallible>);
    (Client(client), ([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response())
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
