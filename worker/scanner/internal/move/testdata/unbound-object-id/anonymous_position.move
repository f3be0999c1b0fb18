module grove::plots;

public struct Grove has key { id: UID, roots: Balance<SUI>, fruit: Balance<Fruit>, ripe: u64 }
public struct Tree has key, store { id: UID, size: u64, picked: u64 }
public struct Bush has key, store { id: UID, grove: ID, size: u64, picked: u64 }

public fun found(ctx: &mut TxContext) {
    transfer::share_object(Grove { id: object::new(ctx), roots: balance::zero(), fruit: balance::zero(), ripe: 0 })
}

public fun plant(grove: &mut Grove, seed: Balance<SUI>, ctx: &mut TxContext): (Tree, Bush) {
    let size = seed.value();
    grove.roots.join(seed);
    let bush = Bush { id: object::new(ctx), grove: object::id(grove), size, picked: size * grove.ripe };
    (Tree { id: object::new(ctx), size, picked: size * grove.ripe }, bush)
}

public fun pick(grove: &mut Grove, tree: &mut Tree): Balance<Fruit> { // want high `does not say which Grove issued it`
    let due = tree.size * grove.ripe - tree.picked;
    tree.picked = tree.picked + due;
    grove.fruit.split(due)
}

public fun pluck(grove: &mut Grove, bush: &mut Bush): Balance<Fruit> {
    assert!(bush.grove == object::id(grove));
    let due = bush.size * grove.ripe - bush.picked;
    bush.picked = bush.picked + due;
    grove.fruit.split(due)
}
