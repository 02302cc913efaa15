//! Sessions that outlive their programs.

use std::collections::HashSet;
use std::net::SocketAddr;
use std::os::unix::fs::PermissionsExt;
use std::sync::{Arc, Mutex, mpsc};
use std::{fs, io};

use backgammon_engine::rules::{PerSide, Rules, Side};
use backgammon_net::{
    Address, DEFAULT_PORT, End, Event, FileKeeper, Invitation, JoinCode, Keeper, Reach,
    ResumeError, Session,
};

use crate::line::Line;
use crate::player::{Player, wait_until};
use crate::{ROLL, next_action, other_code, play_out};

/// A disk that can die at a chosen write. Nothing leaves a session after that, so
/// suspending it then is the same as a kill at that write.
#[derive(Clone, Default)]
struct Disk(Arc<Mutex<DiskState>>);

#[derive(Default)]
struct DiskState {
    blob: Option<Vec<u8>>,
    /// How many writes are left, and whether the fatal one still lands.
    doom: Option<(usize, bool)>,
    is_dead: bool,
    is_full: bool,
}

impl Disk {
    fn with<T>(&self, change: impl FnOnce(&mut DiskState) -> T) -> T {
        change(&mut self.0.lock().unwrap())
    }
}

impl Keeper for Disk {
    fn kept(&self) -> Option<Vec<u8>> {
        self.with(|disk| disk.blob.clone())
    }

    fn keep(&mut self, blob: &[u8]) -> io::Result<()> {
        self.with(|disk| {
            let mut lands = !disk.is_dead && !disk.is_full;
            match disk.doom.take() {
                Some((0, last_lands)) => (disk.is_dead, lands) = (true, last_lands),
                doom => disk.doom = doom.map(|(left, lands)| (left - 1, lands)),
            }
            if lands {
                disk.blob = Some(blob.into());
            }
            match disk.is_dead || disk.is_full {
                true => Err(io::ErrorKind::StorageFull.into()),
                false => Ok(()),
            }
        })
    }

    fn forget(&mut self) -> io::Result<()> {
        self.with(|disk| {
            if disk.is_dead {
                return Err(io::ErrorKind::ReadOnlyFilesystem.into());
            }
            disk.blob = None;
            Ok(())
        })
    }
}

/// Hosts on a port that no other test takes over while it is free.
fn host(keeper: &(impl Keeper + Clone)) -> (Player, Invitation) {
    let mut passed_over = Vec::new();
    loop {
        let (sender, events) = mpsc::channel();
        let report = move |event| drop(sender.send(event));
        let rules = Rules::match_to(1);
        let (session, invitation) =
            Session::host_kept(Reach::ThisMachine, "Ann", rules, keeper.clone(), report).unwrap();
        if invitation.addresses[0].port() != DEFAULT_PORT {
            return (Player::new(session, events), invitation);
        }
        drop(session);
        passed_over.push(Player::host(rules));
    }
}

fn join(address: SocketAddr, code: &JoinCode, keeper: &(impl Keeper + Clone)) -> Player {
    let (sender, events) = mpsc::channel();
    let report = move |event| drop(sender.send(event));
    let address = Address::parse(&address.to_string()).unwrap();
    let session = Session::join_kept(address, code.clone(), "Bo", keeper.clone(), report);
    Player::new(session, events)
}

fn resume(keeper: &(impl Keeper + Clone)) -> Player {
    let (sender, events) = mpsc::channel();
    let report = move |event| drop(sender.send(event));
    let (session, _) = Session::resume(&keeper.kept().unwrap(), keeper.clone(), report).unwrap();
    Player::new(session, events)
}

fn wait_for_roll(player: &mut Player) {
    while player.play.game().history().is_empty() {
        player.wait_for(|_| true);
    }
}

fn is_change(event: &Event) -> bool {
    matches!(event, Event::Changed(_))
}

#[test]
fn a_kill_at_any_write_of_a_roll_gives_the_same_roll() {
    // Either side writes twice for a roll: the host leads this one, and the guest follows.
    let moments = [(0, false), (0, true), (1, false), (1, true)];
    for (side, doom) in Side::BOTH
        .into_iter()
        .flat_map(|it| moments.map(|at| (it, at)))
    {
        let disks = PerSide::<Disk>::default();
        let (host, invitation) = host(&disks.white);
        let line = Line::to(invitation.addresses[0], |text: &str| Some(text.to_owned()));
        let mut players = [host, join(line.address, &invitation.code, &disks.black)];
        players.iter_mut().for_each(Player::wait_for_start);
        disks[side].with(|disk| disk.doom = Some(doom));
        players[0].session.act(ROLL);
        wait_until(|| disks[side].with(|disk| disk.is_dead));

        if side == Side::Black {
            players.reverse();
        }
        let [killed, mut other] = players;
        killed.session.suspend();
        disks[side].with(|disk| disk.is_dead = false);
        let mut resumed = resume(&disks[side]);
        resumed.wait_for_start();
        if (side, doom) == (Side::White, (0, false)) {
            // The click itself was lost, before anything was made of it.
            resumed.session.act(ROLL);
        }
        wait_for_roll(&mut resumed);
        wait_for_roll(&mut other);
        assert_eq!(resumed.play, other.play);
        for step in ["commit", "share", "reveal"] {
            let sent = line.transcript().into_iter().filter(|it| it.contains(step));
            assert_eq!(sent.collect::<HashSet<_>>().len(), 1, "{side:?} {doom:?}");
        }
    }
}

#[test]
fn both_sides_restart_in_turn_and_at_once_and_finish_the_match() {
    let folder = tempfile::tempdir().unwrap();
    let path = |side: Side| folder.path().join(format!("new/{side:?}"));
    let keepers = PerSide::from_fn(|side| FileKeeper::new(path(side)));
    let (mut host, invitation) = host(&keepers.white);
    let mut guest = join(invitation.addresses[0], &invitation.code, &keepers.black);
    host.wait_for_start();
    guest.wait_for_start();
    for (restart_host, restart_guest) in [(true, false), (false, true), (true, true)] {
        for _ in 0..3 {
            let (side, action) = next_action(&host.play);
            PerSide::new(&host, &guest)[side].session.act(action);
            host.wait_for(is_change);
            guest.wait_for(is_change);
        }
        let before = host.play.clone();
        let stop = |player: Player, stops: bool| match stops {
            true => {
                player.session.suspend();
                None
            }
            false => Some(player),
        };
        let running = (stop(host, restart_host), stop(guest, restart_guest));
        guest = running.1.unwrap_or_else(|| resume(&keepers.black));
        host = running.0.unwrap_or_else(|| resume(&keepers.white));
        for player in [&mut host, &mut guest] {
            player.wait_for(|event| *event == Event::Resumed);
            assert_eq!(player.play, before);
        }
    }
    let mode = fs::metadata(path(Side::White))
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o077, 0);
    assert!(play_out(host, guest).winner().is_some());
    wait_until(|| keepers.white.kept().is_none() && keepers.black.kept().is_none());
}

#[test]
fn a_guest_who_joins_again_gets_the_match_back_even_after_a_typo() {
    let ((mut host, invitation), disk) = (Player::host(Rules::MONEY), Disk::default());
    let (address, code) = (invitation.addresses[0], invitation.code);
    let mut guest = join(address, &code, &disk);
    guest.wait_for_start();
    guest.session.act(ROLL);
    wait_for_roll(&mut guest);
    guest.session.suspend();
    host.wait_for(|event| *event == Event::Interrupted);

    assert_eq!(
        join(address, &other_code(&code), &disk).wait_for_end(),
        End::Busy
    );
    let mut guest = join(address, &code, &disk);
    guest.wait_for(|event| *event == Event::Resumed);
    assert_eq!(guest.play, host.play);
}

#[test]
fn a_restarted_host_keeps_its_code_and_then_its_one_guest() {
    let disk = Disk::default();
    let (waiting, invitation) = host(&disk);
    let (address, code) = (invitation.addresses[0], invitation.code);
    waiting.session.suspend();
    let mut host = resume(&disk);
    let mut guest = Player::join(address, &code);
    host.wait_for_start();
    guest.wait_for_start();

    host.session.suspend();
    let mut host = resume(&disk);
    assert_eq!(Player::join(address, &code).wait_for_end(), End::Busy);
    guest.session.act(ROLL);
    wait_for_roll(&mut host);
}

#[test]
fn on_a_full_disk_play_goes_on_and_nothing_stale_is_left() {
    let disk = Disk::default();
    let (mut host, invitation) = host(&disk);
    let guest = Player::join(invitation.addresses[0], &invitation.code);
    host.wait_for_start();
    disk.with(|disk| disk.is_full = true);
    host.session.act(ROLL);
    wait_for_roll(&mut host);
    assert_eq!(disk.kept(), None);

    disk.with(|disk| disk.is_full = false);
    guest.session.say("Still there?");
    host.wait_for(|event| matches!(event, Event::Chat { .. }));
    assert!(disk.kept().is_some());
}

/// A change to what this reads needs a new version beside the old.
#[test]
fn a_blob_of_version_1_is_read_and_others_are_refused() {
    let (id, secret) = ("1".repeat(64), "2".repeat(64));
    let rules = r#"{"length":5,"crawford":true,"jacoby":false,"automatic_doubles":false}"#;
    let blob = format!(
        r#"{{"version":1,
        "seat":{{"host":{{"address":"127.0.0.1:0","code":"K7QM2X","name":"Ann","rules":{rules},"guest":"{id}"}}}},
        "replica":{{"rules":{rules},"names":{{"white":"Ann","black":"Bo"}},
          "actions":[["black","forfeit"],["white","next_game"]],"roll":{{"leading":{{"secret":"{secret}"}}}},
          "my_wish":null,"their_wish":null,"sent":["grant",{{"act":"next_game"}},{{"commit":"{id}"}}],"received":1}}}}"#
    );
    let disk = Disk::default();
    disk.with(|disk| disk.blob = Some(blob.clone().into()));
    let mut host = resume(&disk);
    host.wait_for_start();
    assert_eq!(host.play.score(), PerSide::new(3, 0));

    let refusal = |blob: &str| Session::resume(blob.as_bytes(), Disk::default(), drop).err();
    let newer = blob.replace(r#""version":1"#, r#""version":2"#);
    assert!(matches!(refusal(&newer), Some(ResumeError::Newer)));
    for damaged in ["", &blob[..200], &blob.replace("forfeit", "take")] {
        assert!(matches!(refusal(damaged), Some(ResumeError::Damaged)));
    }
}
