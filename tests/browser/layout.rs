//! Small touch screens, and controls that hold still.

use crate::page::ANNOTATED;
use crate::webdriver::Browser;

/// Each with the least width of its board.
const SCREENS: [(u32, u32, u64); 5] =
    [(375, 667, 330), (667, 375, 330), (390, 720, 360), (720, 390, 360), (320, 568, 230)];

#[test]
fn the_tap_that_opens_the_choice_of_promotions_leaves_it_open() {
    let browser = Browser::phone();
    browser.new_game("chess", "both");
    browser.load("8/1P6/8/7k/8/8/p6P/7K w - - 0 1");
    browser.click("b7");
    browser.click("b8");
    assert_eq!(browser.list("#choice[open] button", "textContent"), "queen rook bishop knight");
    browser.click("#choice button:nth-child(3)");
    browser.drag("a2", "a1");
    browser.click("#choice button:nth-child(2)");
    assert_eq!(browser.moves(), "b8=B a1=R+");
}

#[test]
fn board_status_and_buttons_are_in_view_together_upright_and_sideways() {
    let browser = Browser::desktop();
    for game in [ANNOTATED, "[Variant \"Crazyhouse\"]\n1. e4 d5 2. exd5 Qxd5 *"] {
        browser.load(game);
        for (width, height, board) in SCREENS {
            browser.become_phone(width, height);
            browser.evaluate("scrollTo(0, 0)");
            ["#last", "#previous", "#first"].into_iter().for_each(|button| browser.click(button));
            let hidden = browser.evaluate(&format!(
                "$$('#board .square, #play .slot, #steps button, header button, #status, #hint, #back, #castlings button').filter((part) => {{
                   const {{ left, top, right, bottom }} = part.getBoundingClientRect();
                   const isOnTop = part.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
                   return !isOnTop || left < 0 || top < 0 || right > {width} || bottom > {height};
                 }}).map((part) => part.outerHTML).join()"
            ));
            assert_eq!(hidden, "", "{width}x{height}");
            assert_eq!(
                browser.evaluate("[scrollY, document.documentElement.scrollWidth]"),
                serde_json::json!([0, width])
            );
            assert!(browser.evaluate("$('#board').clientWidth").as_u64().unwrap() >= board);
        }
    }
}

#[test]
fn a_second_tap_hits_no_other_button_and_resigning_asks_first() {
    let browser = Browser::phone();
    browser.new_game("chess", "both");
    for (width, height, _) in SCREENS {
        browser.become_phone(width, height);
        browser.load("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1");
        browser.click_twice("#castlings :enabled");
        assert_eq!(browser.movetext(), "1. O-O *");
        browser.click_twice("#back");
        browser.click_twice("#resign");
        assert_eq!(browser.movetext(), "*", "{width}x{height}");
        browser.click("#resign-done");
        assert_eq!(browser.movetext(), "0-1");
    }
}

/// Lists the controls that have moved since the last call, or that the notice covers.
const DISTURBED: &str = "$$('#table :is(button, input, select, textarea, #graph)')
    .filter((part) => !part.closest('#moves, #lines, .line, #games, #notice') && part.checkVisibility())
    .filter((part) => {
      const [before, box, notice] = [part.box, part.getBoundingClientRect(), $('#notice').getBoundingClientRect()];
      part.box = [box.x, box.y, box.width].join();
      const isCovered = box.left < notice.right && notice.left < box.right && box.top < notice.bottom && notice.top < box.bottom;
      return isCovered || (before && before != part.box);
    }).map((part) => part.outerHTML).join()";

#[test]
fn no_move_notice_or_click_moves_a_control() {
    let browser = Browser::desktop();
    for phone in [None, Some((390, 720)), Some((720, 390))] {
        phone.into_iter().for_each(|(width, height)| browser.become_phone(width, height));
        browser.reload();
        let assert_still = |step: &str| assert_eq!(browser.evaluate(DISTURBED), "", "{step} on {phone:?}");
        assert_still("the start");
        browser.load(
            "1. e4 e5 2. Bc4 Nc6 3. Nf3 Nd4 4. Nxe5 (4. O-O) Qg5 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 0-1",
        );
        assert_still("loading");
        browser.fill("#effort", "30000");
        browser.type_move("Ke3");
        assert_still("an illegal move");
        for step in "#open-games #close-games #last #back #analyse #analyse #edit-tab .variation>.move #delete #review-tab #start-review".split(' ') {
            browser.evaluate(&format!("$({step:?}).click()"));
            browser.settle();
            assert_still(step);
        }
        browser.wait_until("!$('#findings').hidden");
        assert_still("the review");
        let reviewed = browser.pgn();
        browser.click_twice("#graph");
        assert_eq!((browser.path(), browser.pgn()), ("7".into(), reviewed));
        assert_still("the graph");
    }
}
