module jar::points;

public struct Jar has key { id: UID, staked: u64, rate: u64, points: u64, drip: u64, last: u64 }

public fun stake(jar: &mut Jar, n: u64, clock: &Clock) {
    let elapsed = clock.timestamp_ms() - jar.last;
    jar.points = jar.points + jar.staked * elapsed; // want medium `funds by a time`
    jar.drip = jar.drip + jar.rate * elapsed;
    jar.staked = jar.staked + n;
    jar.last = clock.timestamp_ms();
}

public fun first_shares(a: &Balance<A>, b: &Balance<B>): u64 {
    (a.value() * b.value()).sqrt() // want medium `two balances`
}
