module shed::rack {
    public struct Rack<T> has store { items: vector<T> }

    public fun at<T>(rack: &mut Rack<T>, slot: u64): &mut T { &mut rack.items[slot] }
}

module shed::tool {
    public struct Tool has store { hire: u64 }
    public struct Ladder has store { hire: u64 }

    public fun reprice(tool: &mut Tool, hire: u64) { tool.hire = hire }
}

module shed::shed {
    use shed::{rack::Rack, tool::Tool};

    public struct Shed has key { id: UID, tools: Rack<Tool> }

    fun init(shed: Shed) { transfer::share_object(shed) }

    // The method is found by the type of the rack's elements.
    public fun set_hire(shed: &mut Shed, slot: u64, hire: u64) {
        shed.tools.at(slot).reprice(hire) // want `set Shed.tools.hire`
    }
}
