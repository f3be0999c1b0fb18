module pawn::counter;

public struct Shop has key { id: UID, cash: Balance<SUI>, ore: Balance<ORE>, deals: Table<address, Deal>, worth: u64 }
public struct Deal has store { pledged: u64, owed: u64 }
public struct Jar has key { id: UID, coins: Balance<SUI>, held: u64, room: u64 }

fun init(shop: Shop, jar: Jar) {
    transfer::share_object(shop);
    transfer::share_object(jar)
}

fun assert_covered(deal: &Deal, worth: u64) { assert!(2 * deal.owed <= deal.pledged * worth) }

public fun borrow(shop: &mut Shop, n: u64, ctx: &TxContext): Balance<SUI> {
    let deal = &mut shop.deals[ctx.sender()];
    deal.owed = deal.owed + n;
    assert_covered(deal, shop.worth);
    shop.cash.split(n)
}

public fun take_back(shop: &mut Shop, n: u64, ctx: &TxContext): Balance<ORE> {
    let deal = &mut shop.deals[ctx.sender()];
    assert_covered(deal, shop.worth);
    deal.pledged = deal.pledged - n; // want high `so any amount passes`
    shop.ore.split(n)
}

public fun fill(jar: &mut Jar, coins: Balance<SUI>) {
    assert!(jar.held <= jar.room);
    jar.held = jar.held + coins.value(); // want medium `so any amount passes`
    jar.coins.join(coins);
}

public fun fill_to_brim(jar: &mut Jar, coins: Balance<SUI>) {
    assert!(jar.held + coins.value() <= jar.room);
    jar.held = jar.held + coins.value();
    jar.coins.join(coins);
}

public struct Appeal has key { id: UID, gifts: Balance<SUI>, raised: u64, goal: u64 }

// The last gift may go beyond the goal.
public fun give(appeal: &mut Appeal, gift: Balance<SUI>) {
    assert!(appeal.raised < appeal.goal);
    appeal.raised = appeal.raised + gift.value();
    appeal.gifts.join(gift);
}
