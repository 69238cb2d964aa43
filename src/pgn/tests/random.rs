//! Properties that hold for any tree and for any damage.

use super::*;
use fastrand::Rng;
use logic::game::Game;
use logic::models::Move;
use logic::variants::{AnyPosition, Position};

fn random_line(position: &AnyPosition, longest: usize, random: &mut Rng) -> Line {
    let (mut game, mut line) = (Game::from_position(position.clone()), Line::default());
    let comment = |random: &mut Rng| {
        random.choice(["[%clk 0:01:00] (a; b) 1-0 %", "Réti's {idea", "12. Nf3"]).unwrap().to_string()
    };
    line.comments.extend((random.u8(..6) == 0).then(|| comment(random)));
    for _ in 0..random.usize(1..=longest) {
        let Some(mv) = random.choice(game.position().legal_moves()) else { break };
        let passes = random.u8(..40) == 0 && !game.position().in_check();
        let mut node = Node::new(if passes { Move::PASS } else { mv });
        node.glyphs.extend((random.u8(..9) == 0).then(|| random.u8(1..)));
        while random.u8(..4) == 0 {
            match random.bool() && longest >= 3 {
                true => node.notes.push(Note::Variation(random_line(game.position(), longest / 3, random))),
                false => node.add_comment(comment(random)),
            }
        }
        game.play_on(node.mv).unwrap();
        line.nodes.push(node);
    }
    line
}

pub(super) fn random_record(variant: Variant, longest: usize, random: &mut Rng) -> Record {
    let mut game = Game::new(variant);
    if random.bool() {
        game.play(random.choice(game.position().legal_moves()).unwrap()).unwrap();
    }
    let start = AnyPosition::from_fen(variant, &game.position().fen()).unwrap();
    let main_line = random_line(&start, longest, random);
    Record { main_line, result: GameResult::Draw, ..Record::new(start) }
}

pub(super) fn assert_reads_back(record: &Record) {
    let again = only_game(record.to_string());
    assert_eq!(Record { tags: record.tags.clone(), ..again }, *record, "{record}");
}

#[test]
fn any_tree_of_any_variant_reads_back_the_same() {
    let mut random = Rng::with_seed(8);
    for &variant in Variant::ALL.iter().cycle().take(120) {
        assert_reads_back(&random_record(variant, 80, &mut random));
    }
}

/// The moves, and everything else that a reader would see: glyphs and the letters of comments.
fn contents(games: &[Record]) -> (usize, usize) {
    let (mut moves, mut notes) = (0, 0);
    let mut count = |item: Item| match item {
        Item::Move { node, .. } => (moves, notes) = (moves + 1, notes + node.glyphs.len()),
        Item::Comment(text) => notes += text.len(),
        Item::Open | Item::Close => {}
    };
    games.iter().for_each(|game| game.walk(&mut count));
    (moves, notes)
}

fn damage(token: &str, random: &mut Rng) -> String {
    if random.u8(..4) == 0 {
        let strangers = ["Sf3", "Lc4", "Кf3", "e9", "oops", "*", "1-0", "0-1", "{", "}", "(", ")", "[", "$"];
        return random.choice(strangers).unwrap().to_string();
    }
    let mut letters: Vec<char> = token.chars().collect();
    let place = random.usize(..letters.len());
    let alphabet: Vec<char> = "[]{}()\";$*-+=.!?#0148/exzDNOPS½♘é→".chars().collect();
    let (removed, added) = random.choice([(1, 1), (0, 1), (1, 0)]).unwrap();
    letters.splice(place..place + removed, random.choice(&alphabet).copied().filter(|_| added == 1));
    String::from_iter(letters)
}

#[test]
fn a_game_with_one_token_damaged_is_never_silently_shorter() {
    let mut random = Rng::with_seed(10);
    let (mut refused, mut accepted) = (0, 0);
    for round in 0..600 {
        let record = random_record(Variant::Chess, 12, &mut random);
        let text = record.to_string();
        let (tags, movetext) = text.split_once("\n\n").unwrap();
        let movetext = movetext.replace('(', "( ").replace(')', " )");
        let (moves, notes) = contents(&[only_game(format!("{tags}\n\n{movetext}"))]);
        let tokens: Vec<_> = movetext.split_whitespace().collect();
        for _ in 0..20 {
            let (mut damaged, place) = (tokens.clone(), random.usize(..tokens.len()));
            let token = damage(tokens[place], &mut random);
            damaged[place] = &token;
            let text = format!("{tags}\n\n{}\n", damaged.join([" ", "\n", "\n\n"][round % 3]));
            let Ok(games) = read(&text).into_iter().collect::<Result<Vec<_>, _>>() else {
                refused += 1;
                continue;
            };
            let (moves_left, notes_now) = contents(&games);
            // A move may have turned into a glyph, moves into a comment, or one game into two, for all to see.
            assert!(moves_left >= moves || notes_now > notes, "{token} shortens {text}");
            accepted += 1;
        }
    }
    assert!(refused > 1000 && accepted > 1000, "{refused} refused, {accepted} accepted");
}

#[test]
fn damaged_games_are_refused_or_written_faithfully() {
    let mut random = Rng::with_seed(9);
    let letters: Vec<char> = "[]{}()\"\\;%$*-+=.!?\n\r 0128/exNO½♘é“".chars().collect();
    for _ in 0..3000 {
        let mut text: Vec<char> = CLEAN.chars().collect();
        for _ in 0..random.usize(1..4) {
            let place = random.usize(..text.len());
            text.splice(place..place + random.usize(..2), random.choice(&letters).copied());
        }
        for record in read(String::from_iter(text)).into_iter().flatten() {
            assert_eq!(only_game(record.to_string()).to_string(), record.to_string());
        }
    }
}
