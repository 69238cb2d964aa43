//! Small screens that are worked by finger.

use crate::chromium::Browser;
use crate::page::ANNOTATED;

const SCREENS: [(u32, u32); 2] = [(375, 667), (667, 375)];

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
fn board_pockets_and_steps_are_in_view_together_upright_and_sideways() {
    let browser = Browser::desktop();
    for game in [ANNOTATED, "[Variant \"Crazyhouse\"]\n1. e4 d5 2. exd5 Qxd5 *"] {
        browser.load(game);
        for (width, height) in SCREENS {
            browser.become_phone(width, height);
            browser.evaluate("scrollTo(0, 0)");
            ["#last", "#previous", "#first"].into_iter().for_each(|button| browser.click(button));
            let hidden = browser.evaluate(&format!(
                "$$('#board .square, #play .slot, #steps button, header button').filter((part) => {{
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
            assert!(browser.evaluate("$('#board').clientWidth").as_u64().unwrap() >= 330);
        }
    }
}
