//! Named players and their histories.

use records::backgammon::{GameResult, History, NameError, Store, WinKind, Winner, Winnings};
use records::{Records, Result};

fn with_store(test: fn(&mut Store) -> Result<()>) {
    let folder = tempfile::tempdir().unwrap();
    Records::open(folder.path()).run(test).wait().unwrap();
}

fn result(uid: &str, winner: Winner, kind: WinKind, points: u32) -> GameResult {
    GameResult {
        uid: uid.into(),
        finished_at: 0,
        winner,
        kind,
        points,
        won_match: points >= 6,
    }
}

#[test]
fn names_are_tidied_and_unique_in_any_case() {
    with_store(|store| {
        let zoe = store.add_player("  Zoë \t O'Neil\n")?.unwrap();
        assert_eq!(zoe.name, "Zoë O'Neil");
        assert_eq!(store.add_player("ZOË o'neil")?, Err(NameError::Taken));
        assert_eq!(store.add_player(" ")?, Err(NameError::Empty));
        assert_eq!(store.add_player(&"é".repeat(41))?, Err(NameError::TooLong));

        let ada = store.add_player("ada")?.unwrap();
        assert_eq!(
            store.rename_player(ada.id, &zoe.name)?,
            Err(NameError::Taken)
        );
        let renamed = store.rename_player(ada.id, "Ada")?.unwrap();
        assert_eq!(renamed.id, ada.id);
        assert_eq!(store.players()?, [renamed, zoe]);
        Ok(())
    });
}

#[test]
fn each_game_counts_once_for_its_own_player() {
    with_store(|store| {
        let ada = store.add_player("Ada")?.unwrap().id;
        let bo = store.add_player("Bo")?.unwrap().id;
        let first = result("a", Winner::Player, WinKind::Single, 2);
        assert!(store.record_game(ada, &first)?);
        assert!(!store.record_game(ada, &first)?);
        store.record_game(ada, &result("b", Winner::Player, WinKind::Backgammon, 6))?;
        store.record_game(ada, &result("c", Winner::Computer, WinKind::Gammon, 4))?;

        let history = store.history(ada)?;
        let expected = Winnings {
            tournaments: 1,
            games: 2,
            plain_points: 2,
            gammon_points: 0,
            backgammon_points: 6,
        };
        assert_eq!(history.player, expected);
        assert_eq!(history.player.total_points(), 8);
        assert_eq!(
            (history.computer.games, history.computer.gammon_points),
            (1, 4)
        );
        assert_eq!(store.history(bo)?, History::default());
        Ok(())
    });
}

#[test]
fn clearing_keeps_the_settings_and_removing_does_not() {
    with_store(|store| {
        let ada = store.add_player("Ada")?.unwrap().id;
        let game = result("a", Winner::Player, WinKind::Single, 1);
        assert_eq!(store.settings(ada)?, None);
        store.set_settings(ada, "{}")?;
        store.record_game(ada, &game)?;
        store.clear_history(ada)?;
        assert_eq!(store.history(ada)?, History::default());
        assert_eq!(store.settings(ada)?.as_deref(), Some("{}"));

        store.record_game(ada, &game)?;
        store.remove_player(ada)?;
        assert_eq!(store.history(ada)?, History::default());
        assert!(!store.record_game(ada, &game)?);
        assert_ne!(store.add_player("Ada")?.unwrap().id, ada);
        Ok(())
    });
}
