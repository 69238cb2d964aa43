//! The page's files, embedded in the binary.

use crate::svg::piece_definitions;
use axum::extract::Path;
use axum::http::{StatusCode, header::CONTENT_TYPE};
use axum::response::{Html, IntoResponse};

/// Each name with its file's text. `include_str!` takes only literals, hence the macro.
macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files! {
    "analysis.js" "api.js" "arrows.js" "board.css" "board.js" "comments.js" "database.js" "dialogs.js"
    "dom.js" "editing.js" "engine.js" "games.js" "gestures.js" "grid.js" "history.js" "icon.svg"
    "layout.css" "library.js" "main.js" "moves.js" "notes.js" "notice.js" "panel.css" "pgn.js" "playing.js"
    "pocket.js" "review.js" "saving.js" "setup.js" "state.js" "storage.js" "study.js" "style.css" "tree.js"
};

pub async fn index() -> Html<String> {
    Html(include_str!("page/index.html").replace("<!-- pieces -->", &piece_definitions().0))
}

pub async fn file(Path(name): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    let &(_, content) = FILES.iter().find(|file| file.0 == name).ok_or(StatusCode::NOT_FOUND)?;
    let mime_type = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "image/svg+xml",
    };
    Ok(([(CONTENT_TYPE, mime_type)], content))
}
