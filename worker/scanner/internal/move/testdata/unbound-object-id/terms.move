module scales::pans;

public struct Scales<phantom L, phantom R> has key { id: UID, left: Balance<L>, right: Balance<R> }
public struct Chit { scales: ID, weight: u64, is_left: bool }

public fun stand<L, R>(scales: Scales<L, R>) { transfer::share_object(scales) }

public fun lift<L, R>(scales: &mut Scales<L, R>, weight: u64, is_left: bool): (Balance<L>, Balance<R>, Chit) {
    let left = if (is_left) scales.left.split(weight) else balance::zero();
    let right = if (is_left) balance::zero() else scales.right.split(weight);
    (left, right, Chit { scales: object::id(scales), weight, is_left })
}

public fun put_left<L, R>(into: &mut Scales<L, R>, load: Balance<L>, chit: Chit) { // want `never tests Chit.is_left`
    let Chit { scales, weight, is_left: _ } = chit;
    assert!(scales == object::id(into) && load.value() >= weight);
    into.left.join(load);
}

public fun put_right<L, R>(into: &mut Scales<L, R>, load: Balance<R>, chit: Chit) {
    let Chit { scales, weight, is_left } = chit;
    assert!(!is_left && scales == object::id(into) && load.value() >= weight);
    into.right.join(load);
}

public struct Jar has key, store { id: UID, jam: Balance<SUI>, set_at: u64 }

public fun eat(jar: Jar, clock: &Clock): Balance<SUI> {
    let Jar { id, jam, set_at } = jar;
    assert!(clock.timestamp_ms() >= set_at);
    id.delete();
    jam
}

public fun pour(jar: &mut Jar, other: Jar) {
    let Jar { id, jam, set_at: _ } = other;
    id.delete();
    jar.jam.join(jam); // want `funds can leave a lock early`
}

public fun pour_and_wait(jar: &mut Jar, other: Jar) {
    let Jar { id, jam, set_at } = other;
    id.delete();
    jar.set_at = jar.set_at.max(set_at);
    jar.jam.join(jam);
}
