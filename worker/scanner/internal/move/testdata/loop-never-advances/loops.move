module batch::work;

public fun stuck(items: &vector<u64>): u64 {
    let (i, mut sum, n) = (0, 0, items.length());
    while (i < n) { sum = sum + items[i] }; // want `Nothing in the loop changes .i.`
    sum
}

public fun skips(items: &vector<u64>): u64 {
    let (mut i, mut sum) = (0, 0);
    while (i < items.length()) {
        if (items[i] == 0) { continue }; // want `comes before .i. is moved on`
        sum = sum + items[i];
        i = i + 1;
    };
    sum
}

public fun moves_first(items: &vector<u64>) {
    let mut i = 0;
    while (i < items.length()) {
        let item = items[i];
        i = i + 1;
        if (item == 0) continue;
    }
}

public fun shrinks(items: &mut vector<u64>) {
    let mut i = 0;
    while (i < items.length()) {
        if (items[i] == 0) { items.swap_remove(i); continue };
        i = i + 1;
    }
}

public fun limit_comes_down(low: u64, mut high: u64): u64 {
    while (low < high) { high = high / 2 };
    high
}

public fun inner_loop(n: u64) {
    let mut i = 0;
    while (i < n) {
        let mut j = 0;
        while (j < n) { j = j + 1; if (j == 2) continue; };
        i = i + 1;
    }
}
