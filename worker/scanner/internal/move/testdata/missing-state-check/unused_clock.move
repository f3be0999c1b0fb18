module fund::drive;

public struct Drive has key { id: UID, pot: Balance<SUI>, closes: u64, note: u64 }
public struct Board has key { id: UID, posts: u64 }

public fun give(drive: &mut Drive, gift: Balance<SUI>, clock: &Clock) {
    assert!(clock.timestamp_ms() < drive.closes);
    drive.pot.join(gift);
}

public fun wind_up(drive: &mut Drive, clock: &Clock): Balance<SUI> { // want medium `never uses .clock.*Drive.closes`
    drive.pot.withdraw_all()
}

public fun is_over(drive: &Drive, clock: &Clock): bool { // want medium `never uses .now.`
    let now = clock.timestamp_ms();
    drive.note > 0
}

public fun annotate(drive: &mut Drive, note: u64, _clock: &Clock) { drive.note = note }

public fun post(board: &mut Board, clock: &Clock) { board.posts = board.posts + 1 }
