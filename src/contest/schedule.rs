//! Who plays whom, and in what order.

/// Which engines meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Each meets all the others.
    RoundRobin,
    /// The first meets all the others.
    Gauntlet,
}

/// One game of a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId {
    /// The two engines' indices on the command line. The one listed first is White in the even games.
    pub pairing: [usize; 2],
    /// Counted from 0 within the pairing. Games 0 and 1 share an opening, and so on.
    pub index: usize,
}

impl GameId {
    /// The other game of the pair.
    pub fn partner(self) -> GameId {
        GameId { index: self.index ^ 1, ..self }
    }
}

pub struct Schedule {
    pub format: Format,
    pub pairings: Vec<[usize; 2]>,
    pub games_per_pairing: usize,
}

impl Schedule {
    pub fn new(format: Format, engines: usize, games_per_pairing: usize) -> Schedule {
        let mut pairings: Vec<_> = (0..engines).flat_map(|a| (a + 1..engines).map(move |b| [a, b])).collect();
        match format {
            Format::Gauntlet => pairings.retain(|pairing| pairing[0] == 0),
            // By the circle method's rounds, so that no engine gets far ahead in games.
            Format::RoundRobin => pairings.sort_by_key(|[a, b]| (a + b - 1) % engines),
        }
        // With an odd number of games, this shares out the extra Whites evenly.
        pairings.iter_mut().filter(|[a, b]| (a + b) % 2 == 0).for_each(|pairing| pairing.reverse());
        Schedule { format, pairings, games_per_pairing }
    }

    pub fn games(&self) -> usize {
        self.pairings.len().saturating_mul(self.games_per_pairing)
    }

    /// Every pairing plays an opening with both colours before any plays the next one.
    pub fn game_ids(&self) -> impl Iterator<Item = GameId> + Send {
        (0..self.games_per_pairing).step_by(2).flat_map(move |first| {
            let indices = first..self.games_per_pairing.min(first + 2);
            let of_pairing = move |&pairing| indices.clone().map(move |index| GameId { pairing, index });
            self.pairings.iter().flat_map(of_pairing)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn every_game_is_played_once_and_the_colours_are_shared_out() {
        for (engines, games) in (2..9).flat_map(|engines| (1..5).map(move |games| (engines, games))) {
            for (format, pairings) in
                [(Format::RoundRobin, engines * (engines - 1) / 2), (Format::Gauntlet, engines - 1)]
            {
                let schedule = Schedule::new(format, engines, games);
                let game_ids: HashSet<GameId> = schedule.game_ids().collect();
                assert_eq!([game_ids.len(), schedule.game_ids().count()], [pairings * games; 2]);
                let mut extra_whites = vec![0i32; engines];
                for GameId { pairing, index } in game_ids {
                    extra_whites[pairing[index % 2]] += 1;
                    extra_whites[pairing[1 - index % 2]] -= 1;
                }
                assert!(extra_whites.iter().all(|extra| extra.abs() <= games as i32 % 2), "{extra_whites:?}");
            }
        }
    }
}
