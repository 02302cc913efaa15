//! Backgammon's matches, and the errors in them.

use records::backgammon::{Heading, Library, Losses, MatchId, NewMatch, Showing, Slip, Store};
use records::practice::Outcome;
use records::{Records, Result};

fn with_store(test: fn(&mut Store) -> Result<()>) {
    let folder = tempfile::tempdir().unwrap();
    Records::open(folder.path()).run(test).wait().unwrap();
}

fn played(fingerprint: &str, names: [&str; 2], played_at: i64) -> NewMatch {
    NewMatch {
        heading: Heading {
            played_at,
            length: 5,
            names: names.map(Into::into),
            score: [5, 2],
            ..Heading::default()
        },
        fingerprint: fingerprint.into(),
        earlier_fingerprints: Vec::new(),
        moves: 100,
        record: fingerprint.into(),
    }
}

/// Each slip is a side, a position, a kind and a loss.
fn review(library: &Library, id: MatchId, slips: &[(usize, &str, u8, f32)]) -> Result<()> {
    let slip = |&(side, position, kind, loss): &(_, &str, _, _)| Slip {
        side,
        position: position.into(),
        kind,
        loss,
    };
    let showing = |decisions| Showing {
        checkers: Losses {
            decisions,
            equity: 0.5,
        },
        ..Showing::default()
    };
    let slips: Vec<_> = slips.iter().map(slip).collect();
    library.set_review(id, b"review", [showing(10), showing(20)], &slips)
}

fn due(library: &Library, kind: Option<u8>, now: i64) -> Vec<String> {
    let slips = library.due(kind, now, 10).unwrap();
    slips.into_iter().map(|it| it.position).collect()
}

#[test]
fn a_match_is_kept_once_in_its_longest_record() {
    with_store(|store| {
        let (library, short) = (store.library(None), played("a", ["Ada", "Bo"], 1));
        let first = library.add(&short)?.unwrap();
        review(&library, first, &[])?;
        assert_eq!(library.add(&short)?, None);
        assert_eq!(
            library.matches()?[0].showings.unwrap()[1]
                .checkers
                .decisions,
            20
        );

        let long = NewMatch {
            moves: 101,
            ..short.clone()
        };
        let second = library.add(&long)?.unwrap();
        assert_eq!(library.add(&short)?, None);
        review(&library, first, &[(0, "late", 0, 1.0)])?;
        assert_eq!(
            (library.record(first)?, library.review(first)?),
            (None, None)
        );
        assert_eq!(library.unreviewed()?, [second]);
        assert_eq!(library.remove(second)?, Some(long));
        assert_eq!(library.matches()?, []);
        Ok(())
    });
}

#[test]
fn names_say_which_side_is_the_players() {
    with_store(|store| {
        let library = store.library(None);
        library.add(&played("a", ["Bo", "ada77"], 1))?;
        library.add(&played("b", ["ada77", "Cy"], 3))?;
        let mut at_home = played("c", ["Computer", "Ada"], 2);
        at_home.heading.own_side = Some(1);
        library.add(&at_home)?;
        let sides = || -> Vec<_> {
            let matches = library.matches().unwrap();
            matches.iter().map(|it| it.heading.own_side).collect()
        };
        assert_eq!(sides(), [None, Some(1), None]);
        let names: Vec<_> = library.names()?.into_iter().map(|it| it.name).collect();
        assert_eq!(names, ["ada77", "Bo", "Cy"]);
        library.set_own_name("ada77", true)?;
        assert_eq!(sides(), [Some(0), Some(1), Some(1)]);
        library.set_own_name("ada77", false)?;
        assert_eq!(sides(), [None, Some(1), None]);
        Ok(())
    });
}

#[test]
fn own_errors_come_back_costliest_first_and_on_schedule() {
    with_store(|store| {
        let library = store.library(None);
        let first = library.add(&played("a", ["Ada", "Bo"], 1))?.unwrap();
        let second = library.add(&played("b", ["Bo", "Ada"], 2))?.unwrap();
        review(
            &library,
            first,
            &[(0, "small", 1, 0.1), (1, "theirs", 1, 0.9)],
        )?;
        review(
            &library,
            second,
            &[(1, "small", 1, 0.1), (1, "large", 2, 0.4)],
        )?;
        assert!(due(&library, None, 5).is_empty());
        library.set_own_name("Ada", true)?;
        assert_eq!(due(&library, None, 5), ["large", "small"]);
        assert_eq!(due(&library, Some(1), 5), ["small"]);

        let mut now = 5;
        for _ in 0..3 {
            let slip = library.due(Some(2), now, 1)?.remove(0);
            let standing = slip.standing.after(Outcome::Quick, now);
            library.record_try(&slip.position, standing)?;
            assert_eq!(due(&library, None, now), ["small"]);
            assert_eq!(library.tallies(now)?[1].1.next_due, standing.due);
            now = standing.due.unwrap_or(i64::MAX);
        }
        let counts = library.tallies(now)?.into_iter();
        let counts: Vec<_> = counts.map(|(kind, it)| (kind, it.due, it.learnt)).collect();
        assert_eq!(counts, [(1, 1, 0), (2, 0, 1)]);
        Ok(())
    });
}

#[test]
fn each_player_has_a_library_that_goes_with_them() {
    with_store(|store| {
        let ids = ["Ada", "Bo"].map(|name| store.add_player(name).unwrap().unwrap().id);
        let [ada, bo] = ids.map(|id| store.library(Some(id)));
        let shared = played("a", ["Ada", "Bo"], 1);
        for library in [&ada, &bo] {
            review(library, library.add(&shared)?.unwrap(), &[(0, "p", 0, 0.2)])?;
            library.set_own_name("Ada", true)?;
        }
        ada.record_try(
            "p",
            ada.due(None, 1, 1)?[0].standing.after(Outcome::Slow, 1),
        )?;
        assert_eq!((due(&ada, None, 2).len(), due(&bo, None, 2).len()), (0, 1));
        store.remove_player(ids[0])?;
        assert_eq!(ada.add(&shared)?, None);
        assert_eq!((ada.matches()?.len(), bo.matches()?.len()), (0, 1));
        Ok(())
    });
}

#[test]
fn the_first_releases_file_keeps_its_players_and_gains_a_library() {
    let released = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../tests/releases/1/data/parlour/backgammon.sqlite"
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("backgammon.sqlite");
    std::fs::write(&path, std::fs::read(released).unwrap()).unwrap();
    let counts = || -> (u32, u32, u32) {
        let sql =
            "SELECT (SELECT count(*) FROM players), (SELECT count(*) FROM games), user_version
                   FROM pragma_user_version";
        let file = rusqlite::Connection::open(&path).unwrap();
        file.query_row(sql, [], |row| row.try_into()).unwrap()
    };
    let (players, games, version) = counts();
    assert!(players > 0 && games > 0 && version == 1);

    let records = Records::<Store>::open(folder.path());
    let added = records.run(|store| {
        let player = store.players()?[0].id;
        store
            .library(Some(player))
            .add(&played("a", ["Ada", "Bo"], 1))
    });
    assert!(added.wait().unwrap().is_some());
    records.flush();
    assert_eq!(
        (counts(), records.try_notice()),
        ((players, games, 3), None)
    );
}

#[test]
fn a_longer_record_inherits_the_help_and_the_players_side() {
    with_store(|store| {
        let library = store.library(None);
        let mut short = played("a", ["Ann", "Bo"], 1);
        (short.heading.helped, short.heading.own_side) = (true, Some(0));
        library.add(&short)?;
        library.add(&NewMatch {
            moves: 101,
            ..played("a", ["Bo", "Ann"], 1)
        })?;
        let kept = library.matches()?;
        let heading = &kept[0].heading;
        assert_eq!(
            (kept.len(), heading.helped, heading.own_side),
            (1, true, Some(1))
        );
        Ok(())
    });
}
