//! Which sound goes with a move.

use mines_engine::{Change, Mark, Status};

/// The file, under `data/`, for a move that left the game in `status`.
pub fn of(change: Change, status: Status) -> Option<String> {
    let name = match (status, change) {
        (Status::Won, _) => "win",
        (Status::Lost, _) => "loss",
        (_, Change::Opened(_)) => "open",
        (_, Change::Marked(Mark::Flag)) => "flag",
        _ => return None,
    };
    Some(format!("mines/sounds/{name}.wav"))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::path::Path;

    use super::*;

    #[test]
    fn each_kind_of_move_has_a_file_of_its_own() {
        let moves = [
            (Change::Opened(1), Status::Playing),
            (Change::Marked(Mark::Flag), Status::Playing),
            (Change::Opened(1), Status::Won),
            (Change::Opened(1), Status::Lost),
        ];
        let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
        let read =
            |(change, status)| std::fs::read(data.join(of(change, status).unwrap())).unwrap();
        assert_eq!(HashSet::from(moves.map(read)).len(), 4);
    }
}
