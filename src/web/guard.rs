//! Keeps other sites out. A browser lets any page send requests to loopback, but says which page it was.

use super::{MAX_FILE, READ_TIMEOUT};
use axum::body::HttpBody;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// Any port will do, so that the page also works through a forwarded one.
fn is_loopback(host: &str) -> bool {
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |split| split.0);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

pub async fn check(request: Request, next: Next) -> Result<Response, (StatusCode, &'static str)> {
    let headers = request.headers();
    let hosts: Vec<_> = headers.get_all(HOST).iter().map(|host| host.to_str().unwrap_or_default()).collect();
    let own_origin = match hosts[..] {
        [host] if is_loopback(host) => format!("http://{host}"),
        _ => return Err((StatusCode::FORBIDDEN, "the Host header must name 127.0.0.1 or localhost")),
    };
    if headers.get_all(ORIGIN).iter().any(|origin| *origin != own_origin) {
        return Err((StatusCode::FORBIDDEN, "the Origin header names another site"));
    }
    // A body limit applies only once that much has arrived.
    if request.body().size_hint().lower() > MAX_FILE as u64 {
        return Err((StatusCode::PAYLOAD_TOO_LARGE, "the request is too large"));
    }
    let response = tokio::time::timeout(READ_TIMEOUT, next.run(request)).await;
    response.map_err(|_| (StatusCode::REQUEST_TIMEOUT, "the request timed out"))
}

pub async fn add_headers(response: Response) -> impl IntoResponse {
    let policy = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'";
    (
        [(CONTENT_SECURITY_POLICY, policy), (X_CONTENT_TYPE_OPTIONS, "nosniff"), (CACHE_CONTROL, "no-store")],
        response,
    )
}
