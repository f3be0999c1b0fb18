module pawn::shop;

public struct Shop has key { id: UID, goods: Balance<ORE>, cash: Balance<SUI>, deals: Table<address, Deal> }
public struct Deal has store { pledged: u64, owed: u64 }

public fun pledge(shop: &mut Shop, goods: Balance<ORE>, ctx: &TxContext) {
    let deal = &mut shop.deals[ctx.sender()];
    deal.pledged = deal.pledged + goods.value();
    shop.goods.join(goods);
}

public fun borrow(shop: &mut Shop, n: u64, ctx: &TxContext): Balance<SUI> {
    let deal = &mut shop.deals[ctx.sender()];
    deal.owed = deal.owed + n;
    assert!(deal.owed <= deal.pledged / 2);
    shop.cash.split(n)
}

public fun seize(shop: &mut Shop, who: address, paid: Balance<SUI>): Balance<ORE> {
    let (deal, n) = (&mut shop.deals[who], paid.value());
    deal.owed = deal.owed - n;
    deal.pledged = deal.pledged - 2 * n; // want high `without testing whether it still covers`
    shop.cash.join(paid);
    shop.goods.split(2 * n)
}

public fun seize_if_short(shop: &mut Shop, who: address, paid: Balance<SUI>): Balance<ORE> {
    let (deal, n) = (&mut shop.deals[who], paid.value());
    assert!(deal.owed > deal.pledged / 2);
    deal.owed = deal.owed - n;
    deal.pledged = deal.pledged - 2 * n;
    shop.cash.join(paid);
    shop.goods.split(2 * n)
}
