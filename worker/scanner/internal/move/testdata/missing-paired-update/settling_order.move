module coop::hens;

public struct Coop has key { id: UID, corn: Balance<SUI>, eggs: Balance<EGG>, hens: u64, yield: u64, fed: u64 }
public struct Share has key, store { id: UID, hens: u64, taken: u64 }

fun init(coop: Coop) { transfer::share_object(coop) }

fun lay(coop: &mut Coop, clock: &Clock) {
    if (coop.hens > 0) coop.yield = coop.yield + (clock.timestamp_ms() - coop.fed) * 1000 / coop.hens;
    coop.fed = clock.timestamp_ms()
}

fun due(coop: &Coop, share: &Share): u64 { share.hens * coop.yield / 1000 - share.taken }

public fun join(coop: &mut Coop, share: &mut Share, corn: Balance<SUI>, clock: &Clock): Balance<EGG> {
    coop.lay(clock);
    let eggs = coop.due(share);
    share.hens = share.hens + corn.value();
    coop.hens = coop.hens + corn.value();
    share.taken = share.hens * coop.yield / 1000;
    coop.corn.join(corn);
    coop.eggs.split(eggs)
}

public fun join_marked_early(coop: &mut Coop, share: &mut Share, corn: Balance<SUI>, clock: &Clock): Balance<EGG> {
    coop.lay(clock);
    let eggs = coop.due(share);
    share.taken = share.hens * coop.yield / 1000;
    share.hens = share.hens + corn.value(); // want high `belongs to the old amount`
    coop.hens = coop.hens + corn.value();
    coop.corn.join(corn);
    coop.eggs.split(eggs)
}

public fun join_counted_early(coop: &mut Coop, share: &mut Share, corn: Balance<SUI>, clock: &Clock): Balance<EGG> {
    coop.hens = coop.hens + corn.value(); // want `and then shares out by it`
    coop.lay(clock);
    let eggs = coop.due(share);
    share.hens = share.hens + corn.value();
    share.taken = share.hens * coop.yield / 1000;
    coop.corn.join(corn);
    coop.eggs.split(eggs)
}

public fun leave_unpaid(coop: &mut Coop, share: &mut Share, n: u64, clock: &Clock): Balance<SUI> {
    coop.lay(clock);
    share.hens = share.hens - n; // want high `what it has earned is lost`
    coop.hens = coop.hens - n;
    share.taken = share.hens * coop.yield / 1000;
    coop.corn.split(n)
}

public fun leave_unmarked(coop: &mut Coop, share: &mut Share, n: u64, clock: &Clock): (Balance<SUI>, Balance<EGG>) {
    coop.lay(clock);
    let eggs = coop.due(share);
    share.hens = share.hens - n; // want high `leaves Share.taken as it was`
    coop.hens = coop.hens - n;
    (coop.corn.split(n), coop.eggs.split(eggs))
}

fun gather(coop: &mut Coop, share: &mut Share): Balance<EGG> {
    let eggs = coop.due(share);
    share.taken = share.hens * coop.yield / 1000;
    coop.eggs.split(eggs)
}

// The mark is set twice, and the second time counts.
public fun join_after_gathering(coop: &mut Coop, share: &mut Share, corn: Balance<SUI>, clock: &Clock): Balance<EGG> {
    coop.lay(clock);
    let eggs = coop.gather(share);
    share.hens = share.hens + corn.value();
    coop.hens = coop.hens + corn.value();
    share.taken = share.hens * coop.yield / 1000;
    coop.corn.join(corn);
    eggs
}

fun hand_out(coop: &mut Coop, eggs: u64): Balance<EGG> { coop.eggs.split(eggs) }

// What is paid last was worked out first.
public fun join_paid_last(coop: &mut Coop, share: &mut Share, corn: Balance<SUI>, clock: &Clock): Balance<EGG> {
    coop.lay(clock);
    let eggs = coop.due(share);
    share.hens = share.hens + corn.value();
    coop.hens = coop.hens + corn.value();
    share.taken = share.hens * coop.yield / 1000;
    coop.corn.join(corn);
    coop.hand_out(eggs)
}

public fun join_afresh(coop: &mut Coop, share: &mut Share, corn: Balance<SUI>, clock: &Clock) {
    assert!(share.hens == 0);
    coop.lay(clock);
    share.hens = share.hens + corn.value();
    coop.hens = coop.hens + corn.value();
    share.taken = share.hens * coop.yield / 1000;
    coop.corn.join(corn);
}
