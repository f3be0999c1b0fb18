module yard::berth {
    public struct Berth has key { id: UID, cargo: Balance<SUI>, tons: u64, tips: Balance<SUI>, tipped: u64 }

    fun init(berth: Berth) { transfer::share_object(berth) }

    public fun load(berth: &mut Berth, cargo: Balance<SUI>) { // want high `leave Harbour.tons as it is`
        berth.tons = berth.tons + cargo.value();
        berth.cargo.join(cargo);
    }

    public fun tip(berth: &mut Berth, tip: Balance<SUI>) {
        berth.tipped = berth.tipped + tip.value();
        berth.tips.join(tip);
    }
}

module yard::harbour {
    use yard::berth::Berth;

    public struct Harbour has key { id: UID, tons: u64 }

    fun init(harbour: Harbour) { transfer::share_object(harbour) }

    public fun unload_ship(harbour: &mut Harbour, berth: &mut Berth, cargo: Coin<SUI>) {
        harbour.tons = harbour.tons + cargo.value();
        berth.load(cargo.into_balance())
    }

    // This wrapper adds nothing, so going round it harms nobody.
    public fun tip_with_coin(berth: &mut Berth, tip: Coin<SUI>) { berth.tip(tip.into_balance()) }
}
