module mill::tolls;

public struct Tolls has key { id: UID, wheat: u64, rye: u64 }

public fun clear(tolls: &mut Tolls) {
    tolls.wheat = 0;
    tolls.wheat = 0; // want `repeats the statement before it`
}

public fun clear_both(tolls: &mut Tolls) {
    tolls.wheat = 0;
    tolls.rye = 0;
}

public fun add_twice(tolls: &mut Tolls) {
    tolls.rye = tolls.rye + 1;
    tolls.rye = tolls.rye + 1;
}

public fun clear_either_way(tolls: &mut Tolls, is_wet: bool) { if (is_wet) tolls.rye = 0 else tolls.rye = 0 }
