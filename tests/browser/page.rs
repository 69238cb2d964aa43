//! What a player does on the page, and reads from it.

use crate::webdriver::{Browser, ENTER};
use std::path::Path;

/// An agreed draw with a comment on the game, one on a move, a mark and nested variations.
pub const ANNOTATED: &str = r#"[Event "Club night"]
[Site "?"]
[Date "2024.03.05"]
[Round "2"]
[White "First team"]
[Black "Second team"]
[Result "1/2-1/2"]

{A quiet game.} 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d3 d6 6. O-O O-O
7. Re1 a6 8. Bb3 Ba7 9. h3 h6 10. Nbd2 Re8 11. Nf1 Be6 12. Bc2 $6 {Too slow.}
(12. Bxe6 Rxe6 (12... fxe6) 13. Be3) 12... d5 13. exd5 Bxd5 1/2-1/2
"#;

impl Browser {
    /// The squares that match a selector, as they lie on the screen.
    pub fn squares(&self, selector: &str) -> String {
        self.list(&format!("#board {selector}"), "dataset.square")
    }

    /// The main line.
    pub fn moves(&self) -> String {
        self.list("#moves .main", "dataset.san")
    }

    pub fn path(&self) -> String {
        self.list("#moves [aria-current]", "dataset.path")
    }

    pub fn go_to(&self, path: &str) {
        self.evaluate(
            "window.tab = $('.tabs [aria-pressed=true]'), $('#moves-tab').offsetParent && $('#moves-tab').click()",
        );
        self.click(&format!("#moves [data-path='{path}']"));
        self.evaluate("tab.click()");
    }

    pub fn type_move(&self, text: &str) {
        self.type_into("#typed", &format!("{text}{ENTER}"));
    }

    pub fn new_game(&self, variant: &str, side: &str) {
        self.click("#open-new");
        self.click(&format!("[name=variant][value='{variant}']"));
        self.click(&format!("[name=side][value={side}]"));
        self.click("#start");
    }

    pub fn load(&self, text: &str) {
        self.click("#open-load");
        self.fill("#pasted", text);
        self.click("#read");
        self.finish_loading();
    }

    pub fn load_file(&self, path: &Path) {
        self.click("#open-load");
        // The driver refuses a path with `..` in it.
        self.type_into("#file", path.canonicalize().unwrap().to_str().unwrap());
        self.finish_loading();
    }

    pub fn load_bytes(&self, content: impl AsRef<[u8]>) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("club.pgn"), content).unwrap();
        self.load_file(&folder.path().join("club.pgn"));
    }

    /// The name and the text of the file that a button downloads.
    pub fn download(&self, button: &str) -> (String, String) {
        self.evaluate(
            "window.file = null, URL.createObjectURL = (blob) => ((window.blob = blob), '#'),
             HTMLAnchorElement.prototype.click = function () { file = this.download }",
        );
        self.evaluate(&format!("$({button:?}).click()"));
        self.wait_until("file");
        serde_json::from_value(self.evaluate("blob.text().then((text) => [file, text])")).unwrap()
    }

    /// Holds each request back until `release()` is called in the page, and counts them in `requests`.
    pub fn hold_requests(&self) {
        self.evaluate(
            "((fetch, gate) => { window.requests = 0; window.fetch = async (...all) => (requests++, await gate, fetch(...all)) })
             (window.fetch, new Promise((resolve) => (window.release = resolve)))",
        );
    }

    pub fn resign(&self) {
        self.click("#resign");
        self.click("#resign-done");
    }

    pub fn finish_loading(&self) {
        self.wait_until("!$('#load').open || $('#load-problem').textContent");
        self.settle();
    }

    /// Shows a list, and waits until it has `count` games.
    pub fn open_games(&self, count: &str) {
        self.click("#open-games");
        self.wait_until(&format!("$('#count').textContent == {count:?}"));
    }

    pub fn notice(&self) -> String {
        self.text("#notice-text")
    }

    pub fn fen(&self) -> String {
        self.saved("#fen")
    }

    pub fn pgn(&self) -> String {
        self.saved("#pgn")
    }

    /// The saved game without its tags, on one line.
    pub fn movetext(&self) -> String {
        self.pgn().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
    }

    fn saved(&self, field: &str) -> String {
        let text = self.evaluate(&format!("$('#open-save').click(), $('#save').close(), $({field:?}).value"));
        text.as_str().unwrap().to_string()
    }
}
