//! The page's files, which are part of the program.

use super::reply::{self, Reply};
use crate::svg::PieceDefinitions;

/// Each name with its file's text. `include_str!` takes only literals, hence the macro.
macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files! {
    "analysis.js" "api.js" "arrows.js" "board.css" "board.js" "database.js" "dialogs.js" "dom.js"
    "editing.js" "engine.js" "gestures.js" "grid.js" "history.js" "icon.svg" "layout.css" "library.js"
    "main.js" "memory.js" "moves.js" "notes.js" "notice.js" "opening.js" "panel.css" "playing.js"
    "pocket.js" "review.js" "setup.js" "study.js" "style.css" "tree.js"
};

pub fn find(path: &str) -> Option<Reply> {
    if matches!(path, "/" | "/index.html") {
        let page = include_str!("page/index.html").replace("<!-- pieces -->", &PieceDefinitions.to_string());
        return Some(reply::whole("text/html; charset=utf-8", page));
    }
    let &(name, content) = FILES.iter().find(|file| Some(file.0) == path.strip_prefix('/'))?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "image/svg+xml",
    };
    Some(reply::whole(kind, content))
}
