module farm::plots;

public struct Farm has key { id: UID, staked: Balance<SUI>, crop: Balance<CROP>, index: u64 }
public struct Plot has key, store { id: UID, size: u64, mark: u64 }

public fun sow(farm: &mut Farm, paid: Balance<SUI>, ctx: &mut TxContext): Plot {
    let size = paid.value();
    farm.staked.join(paid);
    Plot { id: object::new(ctx), size, mark: 0 } // want high `starts Plot.mark at 0`
}

public fun sow_now(farm: &mut Farm, paid: Balance<SUI>, ctx: &mut TxContext): Plot {
    let size = paid.value();
    farm.staked.join(paid);
    Plot { id: object::new(ctx), size, mark: farm.index }
}

public fun fallow(ctx: &mut TxContext): Plot { Plot { id: object::new(ctx), size: 0, mark: 0 } }

public fun reap(farm: &mut Farm, plot: &mut Plot): Balance<CROP> {
    let due = plot.size * (farm.index - plot.mark);
    plot.mark = farm.index;
    farm.crop.split(due)
}
